import os
import sys
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import settings

from secondread.store.database import Database
from tests.serving import Server

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("quick")


def pytest_configure(config):
    """No test may read the developer's own settings, or reach the model server that they name."""
    for name in ("DB", "CONFIG", "MODEL"):
        os.environ.pop(f"SECONDREAD_{name}", None)
    for name in ("OPENAI_API_KEY", "OPENAI_BASE_URL"):
        os.environ.pop(name, None)


def pytest_sessionfinish(session):
    skipped = session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped")
    if skipped and os.environ.get("SECONDREAD_NO_SKIPS"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def corpus():
    folder = os.environ.get("SECONDREAD_CORPUS")
    if not folder:
        pytest.skip("the real corpus is not part of the project; set SECONDREAD_CORPUS to its folder")
    return Path(folder).resolve()


@pytest.fixture
def db(tmp_path):
    with closing(Database(tmp_path / "test.duckdb")) as database:
        yield database


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One for each file, as files reach a worker in any order. Each test keeps to a run of its own."""
    folder = tmp_path_factory.mktemp("server")
    (folder / "config.yaml").write_text("review: {spot_checks: 0}")
    with Server(folder / "shared.duckdb", env={"SECONDREAD_CONFIG": str(folder / "config.yaml")}) as running:
        yield running


@pytest.fixture
def run(request):
    return request.node.name


@pytest.fixture(autouse=True)
def own_main_module(monkeypatch):
    """AppTest leaves its script as the main module, which a later test's worker process would run."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
