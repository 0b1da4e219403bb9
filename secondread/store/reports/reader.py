"""Loads and lists stored reports."""

import json
from collections.abc import Sequence

from pydantic import BaseModel

from evaluators.report import Report, ReportStatus
from secondread.errors import NotFoundError
from secondread.store.database import Database, Moment, Row, Session
from secondread.store.reports import blobs
from secondread.store.reports.runs import find_run
from secondread.store.reports.unchecked import unchecked_counts

_LISTED = """reports.id, run_id, label AS run, pipeline_version, reports.created_at
             FROM reports JOIN runs ON runs.id = run_id"""


class Filed(BaseModel):
    """Where and when a report was stored."""

    id: int
    run_id: int
    run: str
    pipeline_version: str | None
    created_at: Moment


class StoredReport(Report, Filed):
    superseded: bool = False


class ReportSummary(Filed):
    kind: str
    subject: str
    status: ReportStatus
    score: float | None
    judge: str
    metrics: dict[str, float | None]
    tags: dict[str, str]
    item_count: int
    flagged_count: int
    unchecked_count: int


class ReportFilter(BaseModel):
    run: str | int | None = None
    """A label or an id."""
    kind: str | None = None
    status: ReportStatus | None = None
    subject: str | None = None
    """A part of the subject, in any letter case."""


def load_report(db: Database, report_id: int, *, documents: bool = False) -> StoredReport:
    with db.read() as session:
        found = session.rows(
            f"SELECT body, superseded, document_hashes, {_LISTED} WHERE reports.id = ?", [report_id]
        )
        if not found:
            raise NotFoundError(f"There is no report {report_id}.")
        items = session.column(
            "SELECT body FROM items WHERE report_id = ? AND position IS NOT NULL ORDER BY position",
            [report_id],
        )
        sources = [blobs.load(session, hash) for hash in found[0]["document_hashes"] if documents]
    parts = {"items": [json.loads(item) for item in items], "documents": sources}
    return StoredReport.model_validate(json.loads(found[0]["body"]) | found[0] | parts)


def list_reports(
    db: Database, wanted: ReportFilter, limit: int, before: int | None = None
) -> list[ReportSummary]:
    """List reports, newest first, starting below the id `before`."""
    with db.read() as session:
        conditions = {
            "run_id = ?": None if wanted.run is None else find_run(session, wanted.run).id,
            "kind = ?": wanted.kind,
            "status = ?": wanted.status,
            "contains(lower(subject), lower(?))": wanted.subject,
            "reports.id < ?": before,
        }
        given = {sql: value for sql, value in conditions.items() if value is not None}
        rows = session.rows(
            f"""SELECT kind, subject, status, score, judge, metrics, tags, item_count, flagged_count,
                       {_LISTED}
                WHERE {" AND ".join(["NOT superseded", *given])} ORDER BY reports.id DESC LIMIT ?""",
            [*given.values(), limit],
        )
        return summaries_of(session, rows)


def summaries_of(session: Session, rows: Sequence[Row]) -> list[ReportSummary]:
    unchecked = unchecked_counts(session, [row["id"] for row in rows])
    return [ReportSummary(**row, unchecked_count=unchecked[row["id"]]) for row in rows]
