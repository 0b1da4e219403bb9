"""Where the stored assessments stand, without reading each one's norms."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from secondread.norms.assessment import progress
from secondread.norms.jobs import current, is_asking, is_running
from secondread.store.database import Database
from secondread.store.norms.assessments import AssessmentRecord, list_assessments, reported_outcomes

State = Literal["asking", "stopped", "questions_open", "facts_missing", "finished"]


@dataclass(frozen=True)
class Overview:
    record: AssessmentRecord
    state: State
    applying: Counter[str]
    """How many norms of each type apply."""
    not_applying: int
    undetermined: int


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
        outcomes = [(reading.tree.norm.type, reading.outcome) for reading in readings]
        answered, total = progress(readings, asking)
        record = assessment.record.model_copy(update={"answered": answered, "total": total})
        stopped = any(r.failures for r in readings) or not (running or record.status == "completed")
    applying = Counter(type for type, outcome in outcomes if outcome == "applies")
    not_applying = sum(outcome == "does_not_apply" for _, outcome in outcomes)
    undetermined = len(record.norm_ids) - applying.total() - not_applying
    state: State = "finished"
    if asking or stopped:
        state = "asking" if asking else "stopped"
    elif undetermined:
        state = "questions_open" if record.answered < record.total else "facts_missing"
    return Overview(record, state, applying, not_applying, undetermined)
