"""Starts assessments, and resumes one that stopped."""

import json
import uuid
from collections.abc import Sequence
from datetime import date
from typing import Any

from evaluators.errors import InputError
from evaluators.judges import Judge, make_judge
from evaluators.norms.case import Case
from evaluators.norms.formats.pack import Pack
from evaluators.norms.formats.reader import Request, read
from evaluators.norms.items import NAMES
from evaluators.norms.logic.tree import questions_of
from evaluators.norms.settings import Mode
from secondread.config import Config
from secondread.errors import NotFoundError
from secondread.norms.assessment import Assessment
from secondread.norms.jobs import (
    LINGER_SECONDS,
    AssessmentJob,
    bring_up_to_date,
    current,
    is_running,
    lock,
    wait_for,
)
from secondread.norms.judge import chosen_model, require_room, settings_of
from secondread.review.people import Person
from secondread.store.database import Database
from secondread.store.norms.answers import NewAnswer, add_person_answers
from secondread.store.norms.assessments import (
    Member,
    create_assessment,
    exists,
    load_record,
    record_author,
    update_assessment,
)
from secondread.store.reports.blobs import Blob
from secondread.store.reports.runs import RunName

_ENDING_SECONDS = 10


def begin(
    db: Database,
    config: Config,
    judge: Judge,
    case: Case,
    pack: Pack,
    norm_ids: Sequence[str],
    mode: Mode | None = None,
    id: str | None = None,
    as_of: date | None = None,
    by: Person | None = None,
) -> str:
    """Start an assessment and return its id at once. The work goes on in the server.

    Nothing is started if `id` exists, so a form that is sent twice makes one assessment. It is made
    as of today unless `as_of` says otherwise, and `by` is its author.
    """
    id, settings = id or str(uuid.uuid4()), settings_of(judge, config, mode)
    require_room(judge, questions_of(pack.trees[norm_id] for norm_id in norm_ids).values(), case, settings)
    inputs = [pack.request(norm_id, case.text, as_of or date.today()) for norm_id in norm_ids]
    requests = [Request(pack.trees[norm_id], case) for norm_id in norm_ids]
    with lock:
        if not exists(db, id):
            create(db, id, requests, inputs, settings, "Assessments")
            if by:
                record_author(db, by, id)
            bring_up_to_date(db, id, judge, 0 if judge.destination else LINGER_SECONDS)
    return id


def submit(db: Database, config: Config, data: Any, by: Person | None = None) -> AssessmentJob:
    """Start an API request's assessment. A request with a known id joins or resumes that one."""
    request, judge = read(data), make_judge(settings=config)
    id, settings = request.id or str(uuid.uuid4()), settings_of(judge, config, request.mode)
    with lock:
        try:
            known = current(db, id)
        except NotFoundError:
            asked = (q for q in request.tree.leaves.values() if q.key not in request.rulings)
            require_room(judge, asked, request.case, settings)
            create(db, id, [request], [data], settings, "API")
            if by:
                record_author(db, by, id)
            standing = {}
        else:
            _require_same(known, request)
            standing = {key: ruling.decision for key, ruling in known.sheet.rulings.items()}
            if not is_running(db, id):
                update_assessment(db, id, settings=settings, failures={})
        new = [
            NewAnswer(
                question=key,
                answer=NAMES[ruling.decision],
                person=by.name if by else ruling.person,
                verified=by is not None,
            )
            for key, ruling in request.rulings.items()
            if standing.get(key) != ruling.decision
        ]
        if new:
            add_person_answers(db, id, new)
        return bring_up_to_date(db, id, judge)


def resume(db: Database, config: Config, id: str) -> None:
    """Ask the questions that were cut off, and retry those that failed."""
    wait_for(db, id, _ENDING_SECONDS)
    with lock:
        if not is_running(db, id):
            judge = chosen_model(load_record(db, id), config)
            update_assessment(db, id, failures={})
            bring_up_to_date(db, id, judge)


def input_of(id: str, data: dict[str, Any]) -> Blob:
    """Pack an input with the assessment's id, so that no report is taken for a repeat of another's."""
    return Blob.of(json.dumps({**data, "evaluationId": id}))


def create(
    db: Database, id: str, requests: list[Request], inputs: list[Any], settings: dict[str, Any], origin: str
) -> None:
    blobs = [input_of(id, data) for data in inputs]
    members = [
        Member(norm_id=request.tree.norm.id, subject=request.subject, input_hash=blob.hash)
        for request, blob in zip(requests, blobs, strict=True)
    ]
    run = RunName.given_or_daily(None, None, origin).label
    create_assessment(db, id, requests[0].case.title, run, settings, members, blobs)


def _require_same(known: Assessment, request: Request) -> None:
    if known.case != request.case:
        raise InputError(f"evaluationId: {known.id} is that of another use case. Send a new one")
    if [tree.fingerprint for tree in known.trees] != [request.tree.fingerprint]:
        raise InputError(f"evaluationId: {known.id} is that of another norm. Send a new one")
    if request.as_of and request.as_of != known.as_of:
        raise InputError(f"evaluationId: {known.id} was not begun as of {request.as_of}. Send a new one")
