"""The answers within an assessment: the model's, written once, and people's, only ever added."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from evaluators.judges.counsel import Opinion
from secondread.review.people import Name, Person
from secondread.store.audit.trail import insert_sealed, record
from secondread.store.database import Database, Moment, now


class ModelAnswer(Opinion, frozen=True):
    norm_id: str
    node_id: str
    question: str


class NewAnswer(BaseModel):
    question: str
    answer: Literal["yes", "no", "unknown", "withdrawn"]
    person: Name
    verified: bool = False
    note: Annotated[str, Field(max_length=20_000)] = ""
    item_key: int | None = None
    """Set when the answer comes from a verdict. It then replaces only what was said on that item."""


class PersonAnswer(NewAnswer):
    created_at: Moment


def add_model_answers(
    db: Database, id: str, answers: Sequence[ModelAnswer], answered: int, total: int
) -> None:
    """Store the model's answers, together with the assessment's progress."""
    with db.write() as session:
        rows = [{"assessment_id": id, "created_at": now(), **answer.model_dump()} for answer in answers]
        session.insert("assessment_answers", rows)
        session.execute(
            "UPDATE assessments SET answered = ?, total = ?, updated_at = ? WHERE id = ?",
            [answered, total, now(), id],
        )


def model_answers(db: Database, id: str) -> list[ModelAnswer]:
    with db.read() as session:
        rows = session.rows("FROM assessment_answers WHERE assessment_id = ? ORDER BY norm_id, node_id", [id])
    return [ModelAnswer(**row) for row in rows]


def add_person_answers(db: Database, id: str, answers: Sequence[NewAnswer]) -> None:
    """Store people's answers with their audit entries, whether from the page, a verdict or the API."""
    with db.write() as session:
        ids = session.next_ids("ruling_ids", len(answers))
        for ruling_id, answer in zip(ids, answers, strict=True):
            row = {"id": ruling_id, "assessment_id": id, "created_at": now(), **answer.model_dump()}
            by = Person(name=answer.person, verified=answer.verified)
            insert_sealed(session, by, "answer", "assessment_rulings", row)


def copy_person_answers(
    db: Database, by: Person, original: str, id: str, answers: Sequence[PersonAnswer]
) -> None:
    """Record that an assessment is a copy. Its answers keep their author and time; the entries name `by`."""
    with db.write() as session:
        record(session, by, "copy assessment", {"assessment": id, "original": original})
        for ruling_id, answer in zip(session.next_ids("ruling_ids", len(answers)), answers, strict=True):
            row = {**answer.model_dump(), "id": ruling_id, "assessment_id": id, "item_key": None}
            row["created_at"] = answer.created_at.replace(tzinfo=None)
            insert_sealed(session, by, "copy answer", "assessment_rulings", row)


def person_answers(db: Database, id: str) -> list[PersonAnswer]:
    """List people's answers, oldest first."""
    with db.read() as session:
        rows = session.rows("FROM assessment_rulings WHERE assessment_id = ? ORDER BY id", [id])
    return [PersonAnswer(**row) for row in rows]
