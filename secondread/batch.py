"""Evaluating many inputs and storing their reports as they come."""

import logging
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from evaluators import InputError, Report, evaluate
from evaluators.judges import Judge
from secondread.access import call
from secondread.config import Config
from secondread.intake import Input, Refusal
from secondread.store.runs import RunName
from secondread.store.saving import Batch, Entry, Saved, save

_SAVE_EVERY_SECONDS = 1.0


@dataclass
class Outcome:
    name: str
    report: Report
    saved: Saved | None = None


@dataclass(frozen=True)
class Destination:
    db: Path
    run: RunName


def run_batch(
    inputs: Iterable[Input | Refusal], judge: Judge, config: Config, destination: Destination | None
) -> Iterator[Outcome | Refusal]:
    """In input order. With a destination, an outcome is given only once its report is stored."""
    waiting: list[Outcome | Refusal] = []
    entries: list[Entry] = []
    saved_at = time.monotonic()

    def flush() -> Iterator[Outcome | Refusal]:
        if destination and entries:
            results = call(destination.db, save, Batch(run=destination.run, entries=entries))
            outcomes = (outcome for outcome in waiting if isinstance(outcome, Outcome))
            for outcome, saved in zip(outcomes, results, strict=True):
                outcome.saved = saved
        yield from waiting
        waiting.clear()
        entries.clear()

    for given in inputs:
        result = given if isinstance(given, Refusal) else _evaluate(given, judge, config)
        waiting.append(result)
        if destination and isinstance(given, Input) and isinstance(result, Outcome):
            entries.append(Entry.of(result.report, given.data))
        if destination is None or time.monotonic() - saved_at > _SAVE_EVERY_SECONDS:
            yield from flush()
            saved_at = time.monotonic()
    yield from flush()


def _evaluate(given: Input, judge: Judge, config: Config) -> Outcome | Refusal:
    try:
        report = evaluate(given.data, kind=given.kind, judge=judge, settings=config)
    except InputError as error:
        return Refusal(given.name, str(error))
    except Exception as error:  # One input that trips us up must not cost the rest of the batch.
        logging.getLogger(__name__).exception("Evaluating %s failed", given.name)
        return Refusal(given.name, f"couldn't be evaluated, through a fault in Second Read: {error!r}")
    report.subject = given.subject or report.subject
    return Outcome(given.name, report)
