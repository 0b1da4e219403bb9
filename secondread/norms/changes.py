"""Corrects, copies and deletes assessments, and makes one again under other norms."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from evaluators.judges import Judge
from evaluators.norms.case import Case
from evaluators.norms.formats.pack import Pack
from evaluators.norms.formats.reader import Request
from evaluators.norms.guide import Guide, KeptAnswers, kept_answers
from secondread.config import Config
from secondread.norms.assessment import Assessment, standing_answers
from secondread.norms.case_fields import description_of
from secondread.norms.jobs import LINGER_SECONDS, at_rest, bring_up_to_date, current, lock
from secondread.norms.judge import chosen_model, require_room
from secondread.norms.new_assessment import create, input_of
from secondread.review.people import Person
from secondread.store.database import Database
from secondread.store.norms.answers import add_model_answers, copy_person_answers
from secondread.store.norms.assessments import Member, exists, replace_case
from secondread.store.norms.deletion import delete_assessment
from secondread.store.reports.originals import load_input


def correct(db: Database, config: Config, by: Person, id: str, case: Case, as_of: date | None = None) -> None:
    """Put another title, description or day in place. People's answers stay, and every report is replaced."""
    old = current(db, id)
    as_of = as_of or old.as_of
    if (old.case, old.as_of) == (case, as_of):
        return
    judge, corrected = _model_for(old, config, case), {"caseInput": case.text, "asOf": as_of.isoformat()}
    with at_rest(db, id):
        old = current(db, id)
        inputs = [input_of(id, load_input(db, m.input_hash) | corrected) for m in old.members]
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


def copy(
    db: Database,
    config: Config,
    by: Person,
    id: str,
    case: Case,
    new_id: str,
    answers: bool,
    as_of: date | None = None,
) -> None:
    """Assess `case` under the same norms and judge, with or without people's answers.

    Nothing is done if `new_id` exists, so a form that is sent twice makes one copy.
    """
    old = current(db, id)
    judge = _model_for(old, config, case)
    own = {"caseInput": case.text, "answers": {}, "asOf": (as_of or old.as_of).isoformat()}
    inputs = [load_input(db, m.input_hash) | own for m in old.members]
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


def make_again(
    db: Database,
    config: Config,
    by: Person,
    id: str,
    pack: Pack,
    norm_ids: Sequence[str],
    as_of: date,
    new_id: str,
) -> None:
    """Assess the same case under `pack`, with the answers to questions that are the same there.

    The old assessment stays as it is. Nothing is done if `new_id` exists.
    """
    old, guide = current(db, id), Guide(pack.about, [pack.trees[norm_id] for norm_id in norm_ids])
    if judge := chosen_model(old.record, config):
        require_room(judge, guide.questions.values(), old.case, old.record.settings)
    kept = answers_to_keep(old, guide).kept
    opinions = {kept[key]: opinion for key, opinion in old.sheet.opinions.items() if key in kept}
    given = [
        answer.model_copy(update={"question": kept[key]})
        for key, answer in standing_answers(old.history).items()
        if key in kept
    ]
    requests = [Request(tree, old.case) for tree in guide.trees]
    inputs = [pack.request(norm_id, old.case.text, as_of) for norm_id in norm_ids]
    with lock:
        if exists(db, new_id):
            return
        create(db, new_id, requests, inputs, old.record.settings, "Assessments")
        add_model_answers(db, new_id, replace(old, requests=requests).rows_for(opinions), 0, 0)
        copy_person_answers(db, by, id, new_id, given)
        bring_up_to_date(db, new_id, judge, 0 if judge else LINGER_SECONDS)


def answers_to_keep(old: Assessment, newer: Guide) -> KeptAnswers:
    return kept_answers(filter(old.sheet.answered, old.questions), newer)


def delete(db: Database, by: Person, id: str) -> None:
    by.require_lead("delete an assessment")
    with at_rest(db, id):
        delete_assessment(db, by, id)


def _model_for(assessment: Assessment, config: Config, case: Case) -> Judge | None:
    judge = chosen_model(assessment.record, config)
    if judge and not _same_description(assessment.case, case):
        require_room(judge, assessment.questions.values(), case, assessment.record.settings)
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
