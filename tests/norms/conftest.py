import pytest

from tests.model_server import ModelServer
from tests.norms.building import answering


@pytest.fixture
def model():
    with ModelServer(answering()) as running:
        yield running
