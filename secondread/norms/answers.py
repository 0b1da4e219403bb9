"""Records a person's answer, from the Assess page or the review screen, and updates the reports."""

import uuid
from itertools import takewhile

from evaluators.errors import InputError
from evaluators.norms.formats.native import opinions_in
from evaluators.norms.items import NAMES
from secondread.config import Config
from secondread.norms.assessment import (
    Assessment,
    answers_in_force,
    load_assessment,
    progress,
    standing_answers,
)
from secondread.norms.interview import Reply, answers_in
from secondread.norms.jobs import LINGER_SECONDS, bring_up_to_date, current, lock, publishing, wait_for
from secondread.norms.judge import chosen_model
from secondread.norms.reports import basis_of
from secondread.norms.verdicts import answer_in
from secondread.review.people import Person
from secondread.store.database import Database
from secondread.store.norms.answers import NewAnswer, add_model_answers, add_person_answers
from secondread.store.norms.assessments import (
    ReportLink,
    assessment_of,
    create_assessment,
    link_reports,
    reports_on_the_same_case,
)
from secondread.store.reports.reader import load_report
from secondread.store.reviews.queue import StoredItem

_PATIENCE_SECONDS = 5
"""How long a verdict waits for the new reports. A slow model's come later."""


def answer(db: Database, config: Config, id: str, given: NewAnswer) -> None:
    """Record an answer. Every norm that shares the question is worked out again in the background."""
    with lock:
        assessment = current(db, id)
        if given.question not in assessment.questions:
            raise InputError("That question is not part of this assessment.")
        standing = standing_answers(assessment.history).get(given.question)
        repeated = standing and standing.model_dump(exclude={"created_at"}) == given.model_dump()
        if given.item_key is not None or not repeated:
            _record(db, config, assessment, [given])


def answer_screen(db: Database, config: Config, by: Person, id: str, reply: Reply) -> None:
    """Record all that a reply to a screen of the interview answers, or none of it."""
    with lock:
        assessment = current(db, id)
        if given := answers_in(reply, assessment, by):
            _record(db, config, assessment, given)


def withdraw(db: Database, config: Config, by: Person, id: str, question: str) -> None:
    """Take back a question's answer and those that it replaced. A verdict is undone in the review screen."""
    with lock:
        assessment = current(db, id)
        in_force = answers_in_force(assessment.history).get(question, [])
        withdrawal = NewAnswer(question=question, answer="withdrawn", person=by.name, verified=by.verified)
        if rows := [withdrawal for _ in takewhile(lambda given: given.item_key is None, reversed(in_force))]:
            _record(db, config, assessment, rows)


def _record(db: Database, config: Config, assessment: Assessment, given: list[NewAnswer]) -> None:
    add_person_answers(db, assessment.id, given)
    bring_up_to_date(db, assessment.id, chosen_model(assessment.record, config), LINGER_SECONDS)


def after_review(db: Database, config: Config, item: StoredItem) -> None:
    if item.position is None or not item.reviews:
        return
    given = answer_in(item)
    with publishing:
        id = assessment_of(db, item.report_id)
        if id is None and given.answer != "withdrawn":
            id = _adopt(db, item.report_id)
    if id is None:
        return
    if given.answer != "withdrawn" or any(before.item_key == item.key for before in current(db, id).history):
        answer(db, config, id, given)
        wait_for(db, id, _PATIENCE_SECONDS)


def _adopt(db: Database, report_id: int) -> str:
    """Make an assessment of reports that were evaluated elsewhere, with the answers that they hold."""
    members = reports_on_the_same_case(db, report_id)
    reports = [load_report(db, id, documents=True) for id in members]
    id, first = str(uuid.uuid4()), reports[0]
    create_assessment(db, id, first.documents[0].title, first.run, first.settings, list(members.values()), [])
    assessment = load_assessment(db, id)
    sheet = assessment.sheet
    for request, report in zip(assessment.requests, reports, strict=True):
        sheet.opinions |= opinions_in(request.tree, report.native)
        sheet.rulings |= request.rulings
    readings = assessment.readings()
    add_model_answers(db, id, assessment.rows_for(sheet.opinions), *progress(readings, asking=False))
    add_person_answers(
        db,
        id,
        [NewAnswer(question=k, answer=NAMES[r.decision], person=r.person) for k, r in sheet.rulings.items()],
    )
    links = [
        # No answers match an incomplete report's, so it is replaced when its questions are asked again.
        ReportLink(
            norm_id=reading.tree.norm.id,
            report_id=report.id,
            basis="" if report.failures else basis_of(reading),
        )
        for reading, report in zip(readings, reports, strict=True)
    ]
    link_reports(db, id, links)
    return id
