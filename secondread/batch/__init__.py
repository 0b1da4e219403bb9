"""Evaluating many inputs and storing their reports as they come."""

from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import dataclass

from evaluators.judges import Judge
from evaluators.judges.llm import LlmJudge
from secondread.batch.dispatch import in_order
from secondread.batch.executors import Workers, crew_for
from secondread.batch.report_buffer import Destination, Outcome, Tray
from secondread.batch.steps import steps_of
from secondread.batch.work import Plan, versions
from secondread.config import Config, policy_of, with_judge
from secondread.intake import Companions, Input, Parcel, Refusal
from secondread.server.access import call, is_served
from secondread.store.reports.stored_keys import Wanted, stored_keys

__all__ = ["Destination", "Outcome", "Progress", "Workers", "run_batch"]


@dataclass
class Progress:
    """For another thread, which shows how far a batch is, or stops it."""

    done: float = 0
    """In files; an input that was given by itself counts as one."""
    seconds_storing: float = 0
    stop: bool = False
    """Once set, what is finished is stored and given, and the rest is dropped."""


def run_batch(
    inputs: Iterable[Parcel | Input | Refusal],
    judge: Judge,
    config: Config,
    destination: Destination | None,
    workers: Workers | None = None,
    progress: Progress | None = None,
) -> Generator[Outcome | Refusal, None, None]:
    """In input order. With a destination, an outcome is given only once its report is stored.

    What the run holds already is read back, and not evaluated again. Workers make their judge from `config`.
    """
    progress, companions, stored = progress or Progress(), Companions(), None
    if destination:
        stored = call(destination.db, stored_keys, Wanted(run=destination.run, versions=versions()))
    tray = Tray(destination, policy_of(config), shared=destination is not None and is_served(destination.db))
    plan = Plan(with_judge(config, judge.name), stored)
    requests = judge.client.settings.concurrency if isinstance(judge, LlmJudge) else None
    with closing(crew_for(plan, judge, workers or Workers(), requests)) as crew:
        for done in in_order(steps_of(inputs, companions, slow=judge.name != "rules"), crew):
            companions.add(done.companions)
            progress.done += done.share
            for result in done.results:
                tray.add(result)
                if tray.is_due:
                    yield from tray.empty()
            if tray.is_due:
                yield from tray.empty()
            if progress.stop:
                break
    yield from tray.empty()
    progress.seconds_storing = tray.seconds
    if not progress.stop:
        yield from companions.unused()
