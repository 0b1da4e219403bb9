"""The demo's invented pipeline output.

Each kind's module puts its files in data/ together as `runs` and may spread them over a dated `history`.
A kind whose samples are more than reports has `store` instead.
"""

import time
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from datetime import timedelta
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from evaluators import evaluate
from evaluators.registry import EVALUATORS
from secondread.monitoring.alerts import raise_alerts
from secondread.paths import ROOT
from secondread.review.people import Person
from secondread.review.policy import Policy
from secondread.server.access import refuse_if_served
from secondread.store.database import Database, now
from secondread.store.reports.runs import RunName, list_runs
from secondread.store.reports.writer import Batch, Entry, save
from secondread.store.reviews.ledger import append
from secondread.store.reviews.queue import ItemFilter, find_items

Truth = dict[str, bool]
"""Whether an item, by its id, was made wrong. For one that isn't listed, its flag is right."""

# The runs are small, so the usual 2% would draw next to nothing.
_REVIEWED = Policy(spot_checks=0.5, second_opinions=0.4)
_FIRST, _SECOND = Person(name="Sample reviewer A"), Person(name="Sample reviewer B")


@dataclass(frozen=True)
class SampleRun:
    label: str
    version: str
    inputs: list[dict[str, Any]]
    days_ago: int | None = None
    truth: Truth | None = None
    """What was made wrong. When it is given, the run's queue gets sample verdicts."""


def store_samples(path: Path) -> None:
    """Evaluate the sample runs that aren't there yet, so that verdicts given in the demo stay."""
    refuse_if_served(path)
    with closing(Database(path)) as db:
        held = {run.label for run in list_runs(db)}
        for kind in EVALUATORS:
            if not (folder := ROOT / "data" / kind).is_dir():
                continue
            module = import_module(f"{__name__}.{kind}")
            if hasattr(module, "store"):
                module.store(db, folder)
                continue
            for run in _runs(kind, module, folder):
                if run.label not in held:
                    _store(db, kind, run)
        raise_alerts(db)  # Here, so that they are on the first page at once, and reach nobody's webhook.


def _runs(kind: str, module: ModuleType, folder: Path) -> Iterable[SampleRun]:
    if hasattr(module, "history"):
        return list(module.history(folder))
    return [SampleRun(f"Sample {kind} {version}", version, inputs) for version, inputs in module.runs(folder)]


def _store(db: Database, kind: str, run: SampleRun) -> None:
    entries = []
    for data in run.inputs:
        started = time.perf_counter()
        entries.append(Entry.of(evaluate(data, kind=kind), data, time.perf_counter() - started))
    day = None if run.days_ago is None else now().date() - timedelta(days=run.days_ago)
    name = RunName(label=run.label, pipeline_version=run.version, day=day)
    save(db, Batch(run=name, entries=entries, policy=_REVIEWED if day else None))
    if run.truth is not None:
        _review(db, run.label, run.truth, strict=run.version == "v1")


def _review(db: Database, label: str, truth: Truth, *, strict: bool) -> None:
    """Give a run's queue sample verdicts. A `strict` second reviewer rejects whatever was flagged."""
    firsts, seconds = [], []
    for item in find_items(db, ItemFilter(run=label), limit=1000):
        wrong = truth.get(item.id, item.status == "flagged")
        twice = _REVIEWED.wants_second_opinion(item.fingerprint)
        draft = {"item": item.key, "origin": "sample", "note": "Made up for the demo."}
        firsts.append(draft | {"verdict": "reject" if wrong else "approve", "wants_second": twice})
        if twice:
            verdict = "reject" if wrong or (strict and item.status == "flagged") else "approve"
            seconds.append(draft | {"verdict": verdict, "second_opinion": True})
    with db.write() as session:
        append(session, _FIRST, "sample verdict", firsts)
        append(session, _SECOND, "sample verdict", seconds)
