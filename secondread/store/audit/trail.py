"""The audit trail. Each entry's hash covers the entry before it, so none can change unnoticed."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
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


def details_of(written: str) -> Row:
    """Read an entry's details. Damaged ones are empty, and the entry's hash shows that they were altered."""
    try:
        return dict(json.loads(written))
    except (ValueError, TypeError):
        return {}


def folded(keys: Iterable[int]) -> list[list[int]]:
    """Write keys as stretches of first and last, which keeps an entry about a whole run short."""
    stretches: list[list[int]] = []
    for key in sorted(keys):
        if stretches and stretches[-1][1] == key - 1:
            stretches[-1][1] = key
        else:
            stretches.append([key, key])
    return stretches


def unfolded(stretches: Iterable[list[int]]) -> Iterator[int]:
    return (key for first, last in stretches for key in range(first, last + 1))


def chained(previous: str, entry: Row) -> str:
    return row_hash(
        [previous, *(entry[k] for k in ("number", "created_at", "actor", "verified", "action", "details"))]
    )


def row_hash(values: Iterable[Any]) -> str:
    return hashlib.sha256(json.dumps(list(values), default=str).encode()).hexdigest()


def latest_entries(
    db: Database, limit: int, before: int | None = None, tests: Mapping[str, Any] | None = None
) -> list[AuditEntry]:
    """List entries, newest first. `tests` are further conditions, each with its one parameter."""
    given = {"number < ?": before or 2**62, **(tests or {})}
    with db.read() as session:
        rows = session.rows(
            f"FROM audit WHERE {' AND '.join(given)} ORDER BY number DESC LIMIT ?", [*given.values(), limit]
        )
    return [AuditEntry(**row) for row in rows]
