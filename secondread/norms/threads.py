"""Assessments under way. Each has one thread in the server, however many callers wait for it or leave."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from evaluators.judges import Judge
from evaluators.judges.counsel import NO_COUNSEL, Counsel, Opinion, counsel_of
from evaluators.norms.inquiry import Replies, inquire
from evaluators.report import Usage
from secondread.errors import StoreError
from secondread.norms.assessment import Assessment, load_assessment, progress, rulings_after
from secondread.norms.reports import publish
from secondread.norms.verdicts import answer_in
from secondread.store.database import Database
from secondread.store.norms.answers import add_model_answers, add_person_answers, person_answers
from secondread.store.norms.assessments import decided_items, update_assessment
from secondread.store.reviews.queue import load_item

_log = logging.getLogger(__name__)


@dataclass
class Work:
    assessment: Assessment
    linger: float
    """Seconds without a new answer before the reports are stored."""
    stirred: threading.Event = field(default_factory=threading.Event)
    """Something changed since the thread last looked."""
    asked_for: float = 0
    """Seconds of asking that no report accounts for yet."""
    error: str | None = None
    done: threading.Event = field(default_factory=threading.Event)


lock = threading.RLock()
"""Held to make an assessment, to add people's answers, and to start or end its thread."""
publishing = threading.Lock()
"""Held from saving reports until they are known as their assessment's."""
_under_way: dict[tuple[Database, str], Work] = {}


def is_running(db: Database, id: str) -> bool:
    return (db, id) in _under_way


def current(db: Database, id: str) -> Assessment:
    work = _under_way.get((db, id))
    return replace(work.assessment, sheet=work.assessment.sheet.copy()) if work else load_assessment(db, id)


def wait_for(db: Database, id: str, seconds: float) -> bool:
    """Whether it has come to rest."""
    work = _under_way.get((db, id))
    if work and work.linger:
        work.linger = 0
        work.stirred.set()
    return work is None or work.done.wait(seconds)


def bring_up_to_date(db: Database, id: str, judge: Judge | None, linger: float = 0) -> Work:
    """Ask what is open and store the reports. Without a judge, what is open is left to people."""
    with lock:
        if work := _under_way.get((db, id)):
            work.linger = linger
            _reread_people(db, work)
            return work
        update_assessment(db, id, status="running", error=None)
        work = _under_way[db, id] = Work(load_assessment(db, id), linger)
        threading.Thread(target=_run, args=(db, work, judge), daemon=True).start()
        return work


def _reread_people(db: Database, work: Work) -> None:
    history = person_answers(db, work.assessment.id)
    work.assessment.history, work.assessment.sheet.rulings = history, rulings_after(history)
    work.stirred.set()


def _run(db: Database, work: Work, judge: Judge | None) -> None:
    id = work.assessment.id
    try:
        while True:
            work.stirred.clear()
            _ask(db, work, counsel_of(judge) if judge else NO_COUNSEL)
            if work.stirred.wait(work.linger):
                continue
            _report(db, work, judge.take_usage if judge else Usage)
            with lock:
                if not work.stirred.is_set():
                    _finish(db, work)
                    del _under_way[db, id]
                    return
    except Exception as error:  # Nobody else would hear of it: this is the top of a thread.
        _log.exception("The assessment %r stopped", id)
        work.error = str(error) if isinstance(error, StoreError) else f"A fault in Second Read: {error!r}"
        with lock:
            del _under_way[db, id]
            update_assessment(db, id, status="failed", error=work.error)
    finally:
        work.done.set()


def _ask(db: Database, work: Work, counsel: Counsel) -> None:
    assessment = work.assessment

    def store(replies: Replies) -> None:
        opinions = {key: reply for key, reply in replies.items() if isinstance(reply, Opinion)}
        if rows := assessment.rows_for(opinions):
            after = replace(assessment, sheet=assessment.sheet.copy())
            after.sheet.opinions |= opinions
            add_model_answers(db, assessment.id, rows, *progress(after.readings(), asking=True))

    answered = assessment.history and not work.linger
    if answered and counsel.at_once and not all(reading.finished for reading in assessment.readings()):
        _report(db, work, Usage)  # Norms that need nothing more don't wait for the model.
    started = time.perf_counter()
    inquire(
        assessment.trees, assessment.case.text, assessment.sheet, counsel, assessment.settings.mode, store
    )
    work.asked_for += time.perf_counter() - started


def _report(db: Database, work: Work, take_usage: Callable[[], Usage]) -> None:
    with publishing:
        new = publish(db, work.assessment, take_usage, work.asked_for)
    if new:
        work.asked_for = 0
    _take_over_carried(db, work, new)


def _take_over_carried(db: Database, work: Work, report_ids: list[int]) -> None:
    """A verdict that the store carried onto a new item takes it out of the queue, so it has to count."""
    known = {given.question for given in work.assessment.history}
    carried = (answer_in(load_item(db, key)) for key in decided_items(db, report_ids))
    new = {a.question: a for a in carried if a.question not in known and a.answer != "withdrawn"}
    if new:
        with lock:
            add_person_answers(db, work.assessment.id, list(new.values()))
            _reread_people(db, work)


def _finish(db: Database, work: Work) -> None:
    readings = work.assessment.readings()
    work.error = next((cause for reading in readings for cause in reading.failures), None)
    answered, total = progress(readings, asking=False)
    update_assessment(
        db,
        work.assessment.id,
        status="failed" if work.error else "completed",
        error=work.error,
        failures={key: failure.reason for key, failure in work.assessment.sheet.failures.items()},
        answered=answered,
        total=total,
    )
