import pytest

from evaluators.citations import EVALUATOR
from evaluators.evaluator import Hints
from evaluators.files import File


@pytest.fixture(scope="session")
def real_runs(corpus):
    """The five real runs as inputs, by the end of their folder's name. Copy one before changing it."""
    runs = {}
    for folder in sorted((corpus / "citations" / "runs").iterdir()):
        (bundle,) = EVALUATOR.gather([File.at(path) for path in folder.iterdir()], Hints())
        court = folder.name.split("_")[2]
        runs[folder.name[-6:-3] if court == "RVSCE" else court] = bundle.data
    return runs
