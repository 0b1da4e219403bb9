"""The audit trail. Each entry's hash covers the entry before it, so none can change unnoticed."""

import hashlib
import json
from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel

from secondread.review.people import Person
from secondread.store.database import Database, Moment, Row, Session, now

START = "0" * 64
PRODUCT = Person(name="Second Read")
"""The actor that is recorded for what no person did."""

# Besides reviews: the tables whose rows entries vouch for, and the columns. Written entries depend on these.
SEALED_TABLES = {
    "signoffs": ("id", "report_id", "reviewer", "verified", "note", "last_review", "created_at"),
    "assessment_rulings": (
        *("id", "assessment_id", "question", "answer", "person", "verified"),
        *("note", "item_key", "created_at"),
    ),
}


class AuditEntry(BaseModel):
    number: int
    created_at: Moment
    actor: str
    verified: bool
    action: str
    details: str
    """JSON, exactly as it was hashed."""
    hash: str


def record(session: Session, by: Person, action: str, *details: dict[str, Any]) -> None:
    """Add an entry for each of `details`, in the transaction that does what they describe.

    Entries are for ever, so they hold ids and hashes, and no text of a document or a note.
    """
    last = session.rows("SELECT number, hash FROM audit ORDER BY number DESC LIMIT 1")
    number, previous = (last[0]["number"], last[0]["hash"]) if last else (0, START)
    rows = []
    for offset, one in enumerate(details, 1):
        row = {"number": number + offset, "created_at": now(), "actor": by.name, "verified": by.verified}
        row |= {"action": action, "details": json.dumps(one, sort_keys=True)}
        row["hash"] = previous = chained(previous, row)
        rows.append(row)
    session.insert("audit", rows)


def insert_sealed(session: Session, by: Person, action: str, table: str, row: Row) -> None:
    session.insert(table, [row])
    record(session, by, action, {"table": table, "row": row["id"], "seal": seal_of(table, row)})


def seal_of(table: str, row: Row) -> str:
    return row_hash(row[name] for name in SEALED_TABLES[table])


def chained(previous: str, entry: Row) -> str:
    return row_hash(
        [previous, *(entry[k] for k in ("number", "created_at", "actor", "verified", "action", "details"))]
    )


def row_hash(values: Iterable[Any]) -> str:
    return hashlib.sha256(json.dumps(list(values), default=str).encode()).hexdigest()


def latest_entries(db: Database, limit: int, before: int | None = None) -> list[AuditEntry]:
    with db.read() as session:
        rows = session.rows(
            "FROM audit WHERE number < ? ORDER BY number DESC LIMIT ?", [before or 2**62, limit]
        )
    return [AuditEntry(**row) for row in rows]
