"""Sign-offs of checked texts, and the rows from which their approval is worked out.

A `noun` is what a kind calls its text, and the key under which `native` holds it.
"""

from typing import Annotated

from pydantic import BaseModel, Field

from secondread.errors import NotFoundError
from secondread.review.people import Name, Person
from secondread.store.audit.trail import insert_sealed
from secondread.store.database import Moment, Row, Session, now
from secondread.store.reports.unchecked import NEEDS_READING

_NOTES = "coalesce(items.body ->> '$.details.notes.*', []) AS notes"
"""The texts of a statement's footnotes."""


class NewSignoff(BaseModel, extra="forbid"):
    reviewer: Name | None = Field(None, description="Needed without sign-in.")
    note: Annotated[str, Field(max_length=2_000)] | None = None


class Signoff(NewSignoff):
    reviewer: Name
    verified: bool
    id: int
    created_at: Moment


def newest_report_id(session: Session, kind: str, noun: str, subject: str) -> int:
    [newest] = session.column(
        "SELECT max(id) FROM reports WHERE kind = ? AND subject = ? AND NOT superseded", [kind, subject]
    )
    if newest is None:
        raise NotFoundError(f"No {noun} with the id {subject!r} has been evaluated.")
    return int(newest)


def report_and_items(session: Session, kind: str, noun: str, report_id: int) -> tuple[Row, list[Row]]:
    found = session.rows(
        """SELECT id, kind, subject, status, superseded, body ->> ? AS text_sha256,
                  body ->> '$.native.source.sha256' AS source_sha256,
                  coalesce(body ->> '$.native.decision.gatesRelaxed[*]', []) AS gates_relaxed,
                  NOT map_contains(metrics, 'backed') AS earlier_checks
           FROM reports WHERE id = ? AND kind = ?""",
        [f"$.native.{noun}.sha256", report_id, kind],
    )
    if not found:
        raise NotFoundError(f"No {noun} has a report with the number {report_id}.")
    items = session.rows(
        f"""SELECT key, id, position, text, {_NOTES}, status, state, {NEEDS_READING} AS needs_reading
            FROM items WHERE report_id = ? ORDER BY key""",
        [report_id],
    )
    return found[0], items


def doubted_items(session: Session, kind: str, noun: str, source_sha256: str) -> list[Row]:
    """Find the items that may carry a rejection, in every text of this kind on this source."""
    return session.rows(
        f"""SELECT key, items.id, text, {_NOTES}, position, state, report_id,
                  reports.body ->> ? AS text_sha256
           FROM items JOIN reports ON reports.id = report_id
           WHERE items.kind = ? AND state NOT IN ('unqueued', 'pending', 'approved')
             AND (reports.body ->> '$.native.source.sha256') = ? ORDER BY key""",
        [f"$.native.{noun}.sha256", kind, source_sha256],
    )


def add_signoff(session: Session, report_id: int, by: Person, note: str | None) -> None:
    [signoff_id] = session.next_ids("signoff_ids")
    [last_review] = session.column("SELECT coalesce(max(id), 0) FROM reviews")
    fields = {"id": signoff_id, "report_id": report_id, "last_review": last_review, "created_at": now()}
    signed = {"reviewer": by.name, "verified": by.verified, "note": note}
    insert_sealed(session, by, "sign-off", "signoffs", signed | fields)


def last_signoff(session: Session, report_id: int) -> tuple[Signoff | None, set[str]]:
    """Return a report's last sign-off, and the verdicts that its items got after it."""
    for row in session.rows("FROM signoffs WHERE report_id = ? ORDER BY id DESC LIMIT 1", [report_id]):
        later = session.column(
            """SELECT verdict FROM reviews
               WHERE id > ? AND item_key IN (SELECT key FROM items WHERE report_id = ?)""",
            [row["last_review"], report_id],
        )
        return Signoff(**{name: row[name] for name in Signoff.model_fields}), set(later)
    return None, set()
