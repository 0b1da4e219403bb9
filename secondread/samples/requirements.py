"""Four extractions of one invented regulation: a thin first pass, its retry, a worse prompt and a better."""

from pathlib import Path
from typing import Any

from evaluators.errors import InputError
from evaluators.evaluator import Hints
from evaluators.files import File
from evaluators.requirements import EVALUATOR


def runs(folder: Path) -> list[tuple[str, list[dict[str, Any]]]]:
    """Return each run's pipeline version and inputs, oldest first."""
    found = []
    for bundle in EVALUATOR.gather([File.at(path) for path in sorted(folder.iterdir())], Hints()):
        if isinstance(bundle.data, InputError):
            raise bundle.data
        version, iteration = bundle.data["prompt_versions"]["atomizer"], bundle.data["extraction_iteration"]
        found.append((version if iteration == 1 else f"{version}-retry", [bundle.data]))
    return found
