"""Sign-offs of summaries, and the rows from which a summary's approval is worked out."""

from typing import Annotated

from pydantic import BaseModel, Field

from secondread.errors import NotFoundError
from secondread.review.people import Name, Person
from secondread.store.audit.trail import insert_sealed
from secondread.store.database import Moment, Row, Session, now
from secondread.store.reports.unchecked import NEEDS_READING


class NewSignoff(BaseModel, extra="forbid"):
    reviewer: Name | None = Field(None, description="Needed without sign-in.")
    note: Annotated[str, Field(max_length=2_000)] | None = None


class Signoff(NewSignoff):
    reviewer: Name
    verified: bool
    id: int
    created_at: Moment


def newest_report_id(session: Session, subject: str) -> int:
    [newest] = session.column(
        "SELECT max(id) FROM reports WHERE kind = 'summaries' AND subject = ? AND NOT superseded", [subject]
    )
    if newest is None:
        raise NotFoundError(f"No summary with the id {subject!r} has been evaluated.")
    return int(newest)


def report_and_items(session: Session, report_id: int) -> tuple[Row, list[Row]]:
    found = session.rows(
        """SELECT id, subject, status, superseded, body ->> '$.native.summary.sha256' AS summary_sha256,
                  body ->> '$.native.source.sha256' AS source_sha256,
                  coalesce(body ->> '$.native.decision.gatesRelaxed[*]', []) AS gates_relaxed,
                  NOT map_contains(metrics, 'backed') AS earlier_checks
           FROM reports WHERE id = ? AND kind = 'summaries'""",
        [report_id],
    )
    if not found:
        raise NotFoundError(f"There is no report {report_id} on a summary.")
    items = session.rows(
        f"""SELECT key, id, position, text, status, state, {NEEDS_READING} AS needs_reading
            FROM items WHERE report_id = ? ORDER BY key""",
        [report_id],
    )
    return found[0], items


def doubted_items(session: Session, source_sha256: str) -> list[Row]:
    """Find the items that may carry a rejection, in every summary of this source."""
    return session.rows(
        """SELECT key, items.id, text, position, state, report_id,
                  reports.body ->> '$.native.summary.sha256' AS summary_sha256
           FROM items JOIN reports ON reports.id = report_id
           WHERE items.kind = 'summaries' AND state NOT IN ('unqueued', 'pending', 'approved')
             AND (reports.body ->> '$.native.source.sha256') = ? ORDER BY key""",
        [source_sha256],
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
