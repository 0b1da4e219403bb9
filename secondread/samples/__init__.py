"""The demo's invented pipeline output. Each kind's module puts its files in data/ together as runs."""

from importlib import import_module
from pathlib import Path

from evaluators import evaluate
from evaluators.registry import EVALUATORS
from secondread.access import call
from secondread.paths import ROOT
from secondread.store.runs import RunName
from secondread.store.saving import Batch, Entry, save


def store_samples(db: Path) -> None:
    """Evaluate every sample. Doing so again adds nothing, so verdicts given in the demo stay."""
    for kind in EVALUATORS:
        if (folder := ROOT / "data" / kind).is_dir():
            for version, inputs in import_module(f"{__name__}.{kind}").runs(folder):
                run = RunName(label=f"Sample {kind} {version}", pipeline_version=version)
                entries = [Entry.of(evaluate(data, kind=kind), data) for data in inputs]
                call(db, save, Batch(run=run, entries=entries))
