"""Where the stored assessments stand, without reading each one's norms."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from secondread.norms.assessment import progress, progress_of_people, stored_request
from secondread.norms.bundled import under_older_law
from secondread.norms.jobs import current, is_asking, is_running
from secondread.store.database import Database
from secondread.store.norms.assessments import (
    AssessmentRecord,
    list_assessments,
    members_of,
    reported_outcomes,
)

State = Literal["asking", "stopped", "questions_open", "facts_missing", "finished"]


@dataclass(frozen=True)
class Overview:
    record: AssessmentRecord
    state: State
    applying: Counter[str]
    """How many norms of each type apply."""
    later: Counter[str]
    """How many of those bind only from a day that is still ahead."""
    spared: int
    not_applying: int
    undetermined: int
    older_law: bool


def overviews(db: Database, search: str, limit: int) -> list[Overview]:
    records = list_assessments(db, search, limit)
    reported = reported_outcomes(db, [record.id for record in records])
    return [_overview(db, record, reported.get(record.id, [])) for record in records]


def _overview(db: Database, record: AssessmentRecord, outcomes: list[tuple[str, str]]) -> Overview:
    asking, stopped = False, record.status == "failed"
    if record.status in ("pending", "running"):
        # Its reports lag behind its answers.
        running, assessment = is_running(db, record.id), current(db, record.id)
        readings, asking = assessment.readings(), is_asking(db, assessment)
        outcomes = [(norm.type, norm.timing.status) for norm in assessment.conclusion.norms]
        answered, total = progress(readings, asking) if asking else progress_of_people(assessment, readings)
        record = assessment.record.model_copy(update={"answered": answered, "total": total})
        stopped = any(r.failures for r in readings) or not (running or record.status == "completed")
    applying = Counter(
        type for type, outcome in outcomes if outcome in ("applies", "binds_now", "binds_from")
    )
    later = Counter(type for type, outcome in outcomes if outcome == "binds_from")
    spared = sum(outcome == "spared" for _, outcome in outcomes)
    not_applying = sum(outcome == "does_not_apply" for _, outcome in outcomes)
    undetermined = len(record.norm_ids) - applying.total() - spared - not_applying
    state: State = "finished"
    if asking or stopped:
        state = "asking" if asking else "stopped"
    elif record.answered < record.total:
        state = "questions_open"
    elif undetermined:
        state = "facts_missing"
    older = under_older_law(record.norm_ids, stored_request(db, members_of(db, record.id)[0].input_hash))
    return Overview(record, state, applying, later, spared, not_applying, undetermined, older)
