"""Batches that the pages start. They run in the server, so leaving the page doesn't stop them."""

import logging
import secrets
import threading
import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime

from evaluators import InputError, Report
from evaluators.judges import Judge
from secondread.batch.report_buffer import Destination
from secondread.batch.runner import BatchProgress, Workers, run_batch
from secondread.config import Config
from secondread.errors import NotFoundError, StoreError
from secondread.intake import Input, Parcel, Refusal
from secondread.unchecked import Cause, count_unchecked

_JOBS_KEPT = 20
_SETTLING_SECONDS = 20
_UNSTORED_KEPT = 1000


@dataclass
class Job:
    total: int
    """How many inputs there are or, when they are given as parcels, how many files."""
    destination: Destination | None
    id: str = field(init=False)
    """The id of its upload, so that its page outlasts a restart."""
    started: datetime = field(default_factory=lambda: datetime.now(UTC))
    progress: BatchProgress = field(default_factory=BatchProgress)
    statuses: Counter[str] = field(default_factory=Counter)
    unchecked: Counter[Cause] = field(default_factory=Counter)
    repeats: int = 0
    """How many of the reports the run had already."""
    refusals: list[Refusal] = field(default_factory=list)
    judge_failures: Counter[str] = field(default_factory=Counter)
    unstored: list[Report] = field(default_factory=list)
    """The first reports of a batch that is not stored."""
    first_stored: int | None = None
    """The id of the first report that was stored, or that the run already had."""
    error: str | None = None
    finished: bool = False

    def __post_init__(self) -> None:
        self.id = self.destination.upload_id if self.destination else secrets.token_hex()

    @property
    def done(self) -> int:
        return min(round(self.progress.done), self.total)

    @property
    def seconds_left(self) -> float | None:
        spent, done = time.time() - self.started.timestamp(), self.progress.done
        # At first, starting the workers would pass for the pace.
        settled = done and spent > _SETTLING_SECONDS
        return max(0, spent * (self.total - done) / done) if settled else None


_jobs: dict[str, Job] = {}


def start(job: Job, inputs: Iterable[Parcel | Input | Refusal], judge: Judge, config: Config) -> None:
    for old in [other for other in list(_jobs.values()) if other.finished][:-_JOBS_KEPT]:
        _jobs.pop(old.id, None)
    _jobs[job.id] = job
    threading.Thread(target=_work, args=(job, inputs, judge, config), daemon=True).start()


def recent_jobs() -> list[Job]:
    """List the jobs in memory, newest first."""
    return list(_jobs.values())[::-1]


def is_being_added_to(label: str) -> bool:
    return any(
        not job.finished and job.destination and job.destination.run.label == label for job in recent_jobs()
    )


def find_unstored(job_id: str, number: int) -> Report:
    if (job := _jobs.get(job_id)) is None:
        raise NotFoundError("That evaluation was only tried, and is no longer in memory.")
    for report in job.unstored[number : number + 1]:
        return report
    raise NotFoundError(f"That evaluation has no report {number}.")


def _work(job: Job, inputs: Iterable[Parcel | Input | Refusal], judge: Judge, config: Config) -> None:
    try:
        for result in run_batch(
            inputs, judge, config, job.destination, Workers(background=True), job.progress
        ):
            if isinstance(result, Refusal):
                if not result.harmless:
                    job.refusals.append(result)
                continue
            job.statuses[result.report.status] += 1
            job.unchecked += count_unchecked(result.report)
            job.judge_failures.update(result.report.failures)
            job.repeats += result.saved is not None and not result.saved.new
            if result.saved and job.first_stored is None:
                job.first_stored = result.saved.id
            if job.destination is None and len(job.unstored) < _UNSTORED_KEPT:
                job.unstored.append(result.report)
    except Exception as error:  # Nobody else would hear of it: this is the top of a thread.
        job.error = str(error)
        if not isinstance(error, InputError | StoreError):
            logging.getLogger(__name__).exception("A batch stopped")
    finally:
        job.finished = True
