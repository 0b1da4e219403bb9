"""Evaluates a task, which is a few steps of a batch, in whichever process gets it. Nothing is stored."""

import json
import logging
import secrets
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial

from evaluators import InputError, Report, evaluate
from evaluators.judges import Judge, make_judge
from evaluators.registry import EVALUATORS, recorded_settings
from secondread.config import Config
from secondread.intake import Companions, Input, Parcel, Refusal
from secondread.store.reports.blobs import hash_of
from secondread.store.reports.input_pieces import input_json
from secondread.store.reports.stored_keys import key_of
from secondread.store.reports.writer import Entry

_own = threading.local()


@dataclass(frozen=True)
class Plan:
    """The configuration and state that the whole batch shares. It is sent to each worker once."""

    config: Config
    stored: dict[str, int] | None
    """The reports that the run has already. None when nothing is stored."""
    threads: int = 1
    id: str = field(default_factory=secrets.token_hex)


@dataclass(frozen=True)
class Step:
    """The smallest unit of work that a worker is given."""

    content: Parcel | Sequence[Input | Refusal]
    share: float
    """How much of the batch it is, in files."""


@dataclass(frozen=True)
class Evaluated:
    name: str
    report: Report
    entry: Entry | None


@dataclass(frozen=True)
class AlreadyStored:
    name: str
    id: int


@dataclass
class StepResult:
    results: list[Evaluated | AlreadyStored | Refusal] = field(default_factory=list)
    companions: Companions = field(default_factory=Companions)
    share: float = 0
    seconds: float = 0


def versions() -> dict[str, str]:
    return {kind: evaluator.version for kind, evaluator in EVALUATORS.items()}


def run_task(plan: Plan, steps: Sequence[Step], judge: Judge | None = None) -> list[StepResult]:
    if plan.threads == 1:
        return [_run_step(plan, judge, step) for step in steps]
    with ThreadPoolExecutor(plan.threads) as threads:
        return list(threads.map(partial(_run_step, plan, None), steps))


def refused(step: Step, reason: str) -> StepResult:
    parts = step.content.files if isinstance(step.content, Parcel) else step.content
    return StepResult(
        [Refusal(name, reason) for name in dict.fromkeys(p.name for p in parts)], share=step.share
    )


def read_parcel(parcel: Parcel, companions: Companions) -> list[Input | Refusal]:
    try:
        return list(parcel.read(companions))
    except Exception as error:  # As in `_evaluate`.
        return [_fault(name, error) for name in dict.fromkeys(file.name for file in parcel.files)]


def _run_step(plan: Plan, judge: Judge | None, step: Step) -> StepResult:
    started, done = time.perf_counter(), StepResult(share=step.share)
    judge = judge or _judge_of(plan)
    for given in (
        read_parcel(step.content, done.companions) if isinstance(step.content, Parcel) else step.content
    ):
        done.results.append(given if isinstance(given, Refusal) else _evaluate(plan, judge, given))
    done.seconds = time.perf_counter() - started
    return done


def _judge_of(plan: Plan) -> Judge:
    """Return this thread's own judge, since a judge counts what its reports cost. Models are shared."""
    if getattr(_own, "plan", None) != plan.id:
        _own.judge, _own.plan = make_judge(settings=plan.config), plan.id
    judge: Judge = _own.judge
    return judge


def _evaluate(plan: Plan, judge: Judge, given: Input) -> Evaluated | AlreadyStored | Refusal:
    try:
        if plan.stored and (id := _stored_id(plan, judge, given)):
            return AlreadyStored(given.name, id)
        started = time.perf_counter()
        report = evaluate(given.data, kind=given.kind, judge=judge, settings=plan.config)
        seconds = time.perf_counter() - started
        renamed = given.subject not in (None, "", report.subject)
        report.subject = given.subject or report.subject
        report.model_dump_json(exclude={"documents"})  # Or it would fail later, and take others with it.
        if plan.stored is None:
            return Evaluated(given.name, report.model_copy(update={"documents": []}), None)
        entry = Entry.of(report, given.data, seconds)
        entry.renamed = renamed
        return Evaluated(given.name, entry.report, entry)
    except InputError as error:
        return Refusal(given.name, str(error))
    except Exception as error:  # One input that trips us up must not cost the rest of the batch.
        return _fault(given.name, error)


def _stored_id(plan: Plan, judge: Judge, given: Input) -> int | None:
    settings = json.dumps(recorded_settings(EVALUATORS[given.kind], plan.config, judge))
    hashes = hash_of(input_json(given.data).encode()), hash_of(settings.encode())
    return (plan.stored or {}).get(key_of(given.kind, given.subject or None, *hashes))


def _fault(name: str, error: Exception) -> Refusal:
    logging.getLogger(__name__).error("Evaluating %s failed", name, exc_info=error)
    return Refusal(name, f"couldn't be evaluated, through a fault in Second Read: {error!r}")
