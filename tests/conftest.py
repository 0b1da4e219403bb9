import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def corpus():
    folder = os.environ.get("SECONDREAD_CORPUS")
    if not folder:
        pytest.skip("the real corpus is not part of the project; set SECONDREAD_CORPUS to its folder")
    return Path(folder).resolve()
