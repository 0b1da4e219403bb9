"""Runs assessments in the server. Each has one thread, however many callers wait for it or leave."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from evaluators.firm.evaluation import under
from evaluators.firm.rules import Rules
from evaluators.judges import Judge
from evaluators.judges.counsel import NO_COUNSEL, Counsel, Opinion, counsel_of
from evaluators.norms.logic.inquiry import Replies, inquire
from evaluators.report import Usage
from secondread.errors import StoreError
from secondread.norms.assessment import (
    Assessment,
    load_assessment,
    progress,
    progress_of_people,
    rulings_after,
    unasked,
)
from secondread.norms.calls import Calls
from secondread.norms.reports import publish
from secondread.norms.verdicts import answer_in
from secondread.review.people import Person
from secondread.store.database import Database
from secondread.store.norms.answers import add_model_answers, add_person_answers, person_answers
from secondread.store.norms.assessments import decided_items, update_assessment
from secondread.store.reviews.queue import load_item

_log = logging.getLogger(__name__)
LINGER_SECONDS = 8
"""How long to wait for a further answer, so that a questionnaire doesn't store reports after each."""
_STOPPING_SECONDS = 5
_CANCELLED = "The assessment was corrected or deleted while it was being evaluated."


@dataclass
class AssessmentJob:
    assessment: Assessment
    linger: float
    """Seconds without a new answer before the reports are stored."""
    changed: threading.Event = field(default_factory=threading.Event)
    """Set when something changed since the thread last looked."""
    asked_for: float = 0
    """Seconds of asking that no report accounts for yet."""
    calls: Calls = field(default_factory=Calls)
    cancelled: bool = False
    """Set to end the thread without storing reports."""
    error: str | None = None
    done: threading.Event = field(default_factory=threading.Event)


lock = threading.RLock()
"""Held to make an assessment, to add people's answers, and to start or end its thread."""
publishing = threading.Lock()
"""Held from saving reports until they are known as their assessment's."""
_under_way: dict[tuple[Database, str], AssessmentJob] = {}


def is_running(db: Database, id: str) -> bool:
    return (db, id) in _under_way


def is_asking(db: Database, assessment: Assessment) -> bool:
    """Say whether the assessment is waiting for its model."""
    if not (is_running(db, assessment.id) and assessment.model):
        return False
    return bool(assessment.sheet.asking) or not all(reading.finished for reading in assessment.readings())


def current(db: Database, id: str) -> Assessment:
    job = _under_way.get((db, id))
    return replace(job.assessment, sheet=job.assessment.sheet.copy()) if job else load_assessment(db, id)


def wait_for(db: Database, id: str, seconds: float) -> bool:
    """Wait for an assessment's job to end, and return whether it did in time."""
    job = _under_way.get((db, id))
    if job and job.linger:
        job.linger = 0
        job.changed.set()
    return job is None or job.done.wait(seconds)


def stop(db: Database, by: Person, id: str) -> None:
    """Stop waiting for the model. What it hasn't answered counts as failed, until it is asked again."""
    if job := _under_way.get((db, id)):
        job.calls.stop(f"{by.name} stopped the model.")
        wait_for(db, id, _STOPPING_SECONDS)


@contextmanager
def at_rest(db: Database, id: str) -> Iterator[None]:
    """End an assessment's thread, and let none start until the block ends."""
    while True:
        with lock:
            if (job := _under_way.get((db, id))) is None:
                yield
                return
            job.cancelled = True
            job.calls.stop(_CANCELLED)
            job.changed.set()
        job.done.wait()


def bring_up_to_date(db: Database, id: str, judge: Judge | None, linger: float = 0) -> AssessmentJob:
    """Ask what is open and store the reports. Without a judge, what is open is left to people."""
    with lock:
        if job := _under_way.get((db, id)):
            job.linger = linger
            _reread_people(db, job)
            return job
        update_assessment(db, id, status="running", error=None)
        job = _under_way[db, id] = AssessmentJob(load_assessment(db, id), linger)
        threading.Thread(target=_run, args=(db, job, judge), daemon=True).start()
        return job


def _reread_people(db: Database, job: AssessmentJob) -> None:
    history = person_answers(db, job.assessment.id)
    answered_meanwhile = job.assessment.sheet.asking and history != job.assessment.history
    job.assessment.history, job.assessment.sheet.rulings = history, rulings_after(history)
    job.changed.set()
    if answered_meanwhile:
        job.calls.keep_only({q.for_judge for q in unasked(job.assessment.readings()).values()})


def _run(db: Database, job: AssessmentJob, judge: Judge | None) -> None:
    id = job.assessment.id
    try:
        while True:
            job.changed.clear()
            if job.cancelled:
                with lock:
                    job.error = _CANCELLED
                    del _under_way[db, id]
                    return
            with under(Rules.of(job.assessment.record.settings)):
                counsel = counsel_of(judge, job.assessment.case.text) if judge else NO_COUNSEL
            _ask(db, job, job.calls.through(counsel))
            if job.changed.wait(job.linger):
                continue
            _report(db, job, judge.take_usage if judge else Usage)
            with lock:
                if not job.changed.is_set():
                    _finish(db, job)
                    del _under_way[db, id]
                    return
    except Exception as error:  # Nobody else would hear of it: this is the top of a thread.
        _log.exception("The assessment %r stopped", id)
        job.error = str(error) if isinstance(error, StoreError) else f"A fault in Second Read: {error!r}"
        with lock:
            del _under_way[db, id]
            update_assessment(db, id, status="failed", error=job.error)
    finally:
        job.done.set()


def _ask(db: Database, job: AssessmentJob, counsel: Counsel) -> None:
    assessment = job.assessment

    def store(replies: Replies) -> None:
        opinions = {key: reply for key, reply in replies.items() if isinstance(reply, Opinion)}
        if rows := assessment.rows_for(opinions):
            after = replace(assessment, sheet=assessment.sheet.copy())
            after.sheet.opinions |= opinions
            add_model_answers(db, assessment.id, rows, *progress(after.readings(), asking=True))

    answered = assessment.history and not job.linger
    if answered and counsel.at_once and not all(reading.finished for reading in assessment.readings()):
        _report(db, job, Usage)  # Norms that need nothing more don't wait for the model.
    started = time.perf_counter()
    inquire(
        assessment.trees, assessment.case.text, assessment.sheet, counsel, assessment.settings.mode, store
    )
    job.asked_for += time.perf_counter() - started
    if counsel.at_once:  # A question that was given up is asked again if it comes to count.
        assessment.sheet.opinions = {key: o for key, o in assessment.sheet.opinions.items() if o.given}


def _report(db: Database, job: AssessmentJob, take_usage: Callable[[], Usage]) -> None:
    with publishing:
        new = publish(db, job.assessment, take_usage, job.asked_for)
    if new:
        job.asked_for = 0
    _take_over_carried(db, job, new)


def _take_over_carried(db: Database, job: AssessmentJob, report_ids: list[int]) -> None:
    """Count verdicts that were carried onto new items as answers, since those items leave the queue."""
    known = {given.question for given in job.assessment.history}
    carried = (answer_in(load_item(db, key)) for key in decided_items(db, report_ids))
    new = {a.question: a for a in carried if a.question not in known and a.answer != "withdrawn"}
    if new:
        with lock:
            add_person_answers(db, job.assessment.id, list(new.values()))
            _reread_people(db, job)


def _finish(db: Database, job: AssessmentJob) -> None:
    readings = job.assessment.readings()
    job.error = next((cause for reading in readings for cause in reading.failures), None)
    answered, total = progress_of_people(job.assessment, readings)
    update_assessment(
        db,
        job.assessment.id,
        status="failed" if job.error else "completed",
        error=job.error,
        failures={key: failure.reason for key, failure in job.assessment.sheet.failures.items()},
        answered=answered,
        total=total,
    )
