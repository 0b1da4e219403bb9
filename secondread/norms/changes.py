"""Corrects, copies and deletes assessments."""

from dataclasses import replace

from evaluators.judges import Judge
from evaluators.norms.case import Case
from secondread.config import Config
from secondread.norms.assessment import Assessment, standing_answers
from secondread.norms.case_fields import description_of
from secondread.norms.jobs import at_rest, bring_up_to_date, current, lock
from secondread.norms.judge import chosen_model, require_room
from secondread.norms.new_assessment import create, input_of
from secondread.review.people import Person
from secondread.store.database import Database
from secondread.store.norms.answers import add_model_answers, copy_person_answers
from secondread.store.norms.assessments import Member, exists, replace_case
from secondread.store.norms.deletion import delete_assessment
from secondread.store.reports.originals import load_input


def correct(db: Database, config: Config, by: Person, id: str, case: Case) -> None:
    """Put another title or description in place. People's answers stay, and every report is replaced."""
    if current(db, id).case == case:
        return
    judge = _model_for(current(db, id), config, case)
    with at_rest(db, id):
        old = current(db, id)
        inputs = [input_of(id, load_input(db, m.input_hash) | {"caseInput": case.text}) for m in old.members]
        members = [
            Member(
                norm_id=member.norm_id,
                # A subject that the user chose stays.
                subject=member.subject
                if member.subject != request.subject
                else replace(request, case=case).subject,
                input_hash=blob.hash,
            )
            for member, request, blob in zip(old.members, old.requests, inputs, strict=True)
        ]
        failures = old.record.failures if _same_description(old.case, case) else {}
        replace_case(db, by, id, case.title, members, inputs, _still_answered(old, case), failures)
        bring_up_to_date(db, id, judge)


def copy(db: Database, config: Config, by: Person, id: str, case: Case, new_id: str, answers: bool) -> None:
    """Assess `case` under the same norms and judge, with or without people's answers.

    Nothing is done if `new_id` exists, so a form that is sent twice makes one copy.
    """
    old = current(db, id)
    judge = _model_for(old, config, case)
    inputs = [load_input(db, m.input_hash) | {"caseInput": case.text, "answers": {}} for m in old.members]
    requests = [replace(request, case=case) for request in old.requests]
    kept = {key: old.sheet.opinions[key] for key in _still_answered(old, case)}
    with lock:
        if exists(db, new_id):
            return
        create(db, new_id, requests, inputs, old.record.settings, "Assessments")
        add_model_answers(db, new_id, old.rows_for(kept), 0, 0)
        given = list(standing_answers(old.history).values()) if answers else []
        copy_person_answers(db, by, id, new_id, given)
        bring_up_to_date(db, new_id, judge)


def delete(db: Database, by: Person, id: str) -> None:
    by.require_lead("delete an assessment")
    with at_rest(db, id):
        delete_assessment(db, by, id)


def _model_for(assessment: Assessment, config: Config, case: Case) -> Judge | None:
    judge = chosen_model(assessment.record, config)
    if judge and not _same_description(assessment.case, case):
        require_room(judge, assessment.questions.values(), case)
    return judge


def _same_description(old: Case, new: Case) -> bool:
    return description_of(old).split() == description_of(new).split()


def _still_answered(old: Assessment, case: Case) -> list[str]:
    """List the questions to which the model's answer still holds: it read this description.

    An answer that quotes the former title doesn't.
    """
    if not _same_description(old.case, case):
        return []
    return [
        key
        for key, opinion in old.sheet.opinions.items()
        if opinion.given and all(case.locate(q) or not old.case.locate(q) for q in opinion.citations)
    ]
