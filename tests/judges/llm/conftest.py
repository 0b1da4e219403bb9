import pytest

from evaluators.judges import make_judge
from tests.model_server import ModelServer


@pytest.fixture(autouse=True)
def own_environment(monkeypatch, tmp_path):
    """No test meets the developer's key, server or cache."""
    for name in ("OPENAI_API_KEY", "OPENAI_BASE_URL", "SECONDREAD_MODEL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "home/cache"))


@pytest.fixture
def server():
    with ModelServer() as running:
        yield running


@pytest.fixture
def llm(server, tmp_path):
    """Makes a new judge, as a new run does. All share the test's server and cache."""
    return lambda **judge: make_judge(None, server.settings(tmp_path / "cache", **{"retries": 0} | judge))
