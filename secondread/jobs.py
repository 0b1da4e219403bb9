"""Batches that the pages start. They run in the server, so leaving the page doesn't stop them."""

import logging
import secrets
import threading
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from evaluators import InputError, Report
from evaluators.judges import Judge
from secondread.batch import Destination, run_batch
from secondread.config import Config
from secondread.errors import NotFoundError, StoreError
from secondread.intake import Input, Refusal

_JOBS_KEPT = 20


@dataclass
class Job:
    total: int
    destination: Destination | None
    id: str = field(default_factory=secrets.token_hex)
    done: int = 0
    statuses: Counter[str] = field(default_factory=Counter)
    refusals: list[Refusal] = field(default_factory=list)
    judge_failures: Counter[str] = field(default_factory=Counter)
    unstored: list[Report] = field(default_factory=list)
    """The reports of a batch that is only tried."""
    error: str | None = None
    cancelled: bool = False
    finished: bool = False


_jobs: dict[str, Job] = {}


def start(job: Job, inputs: Iterable[Input | Refusal], judge: Judge, config: Config) -> None:
    for old in [other for other in list(_jobs.values()) if other.finished][:-_JOBS_KEPT]:
        _jobs.pop(old.id, None)
    _jobs[job.id] = job
    threading.Thread(target=_work, args=(job, inputs, judge, config), daemon=True).start()


def find_job(job_id: str) -> Job:
    if job_id not in _jobs:
        raise NotFoundError("That evaluation is no longer in memory. What it stored is under Reports.")
    return _jobs[job_id]


def find_unstored(job_id: str, number: int) -> Report:
    for report in find_job(job_id).unstored[number : number + 1]:
        return report
    raise NotFoundError(f"That evaluation has no report {number}.")


def _work(job: Job, inputs: Iterable[Input | Refusal], judge: Judge, config: Config) -> None:
    def until_cancelled() -> Iterator[Input | Refusal]:
        for given in inputs:
            if job.cancelled:
                return
            yield given
            job.done += 1

    try:
        for result in run_batch(until_cancelled(), judge, config, job.destination):
            if isinstance(result, Refusal):
                job.refusals.append(result)
                continue
            job.statuses[result.report.status] += 1
            job.judge_failures.update(result.report.failures)
            if job.destination is None:
                job.unstored.append(result.report.model_copy(update={"documents": []}))
    except Exception as error:  # Nobody else would hear of it: this is the top of a thread.
        job.error = str(error)
        if not isinstance(error, InputError | StoreError):
            logging.getLogger(__name__).exception("A batch stopped")
    finally:
        job.finished = True
