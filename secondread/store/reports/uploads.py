"""Uploads: the batches that were added to a run, on the Upload page or by the command."""

from collections.abc import Collection, Mapping, Sequence

from pydantic import BaseModel

from secondread.errors import NotFoundError
from secondread.store.database import Database, Moment, Session, among, now
from secondread.store.reports.refusals import OPEN, NewRefusal, add_refusals

SAME_INPUT = "run_id, kind, subject, input_hash"
"""The columns that the reports on one input of a run share, whatever their judge and settings."""


class UploadPart(BaseModel):
    """What one transaction adds to an upload, besides new reports."""

    id: str
    name: str
    inputs: list[str] = []
    """The name of the input of each entry that is saved with it."""
    repeats: list[tuple[str, int]] = []
    """The names of the inputs that were not evaluated, each with the report that the run had."""
    refusals: list[NewRefusal] = []


class StoredUpload(BaseModel):
    id: str
    run_id: int
    run: str
    name: str
    created_at: Moment
    statuses: dict[str, int]
    """How many of its reports have each status."""
    refused: int
    """How many of its refusals still stand."""


def hand_on(session: Session, replaced: Sequence[int], new: Collection[int]) -> set[int]:
    """Give each new report the uploads of the one that it replaces. Return those that replace one."""
    if not replaced:
        return set()
    pairs = f"""(SELECT was.id AS old_id, max(heir.id) AS new_id
                 FROM reports was JOIN reports heir USING ({SAME_INPUT})
                 WHERE was.id {among(replaced)} AND heir.id {among(list(new))} GROUP BY ALL)"""
    session.execute(f"UPDATE upload_reports SET report_id = new_id FROM {pairs} WHERE report_id = old_id")
    return set(session.column(f"SELECT new_id FROM {pairs}"))


def add_part(
    session: Session, run_id: int, part: UploadPart, saved: Sequence[int], new: Collection[int], again: bool
) -> None:
    """Record a part of an upload, whose entries were `saved` under these ids.

    It owns the `new` reports that replace none, and shares those that other uploads own. If it only evaluates
    stored inputs `again`, it owns just the reports on inputs that are new to the run.
    """
    if not session.column("SELECT 1 FROM uploads WHERE id = ?", [part.id]):
        session.insert("uploads", [{"id": part.id, "run_id": run_id, "name": part.name, "created_at": now()}])
    reports = [*zip(part.inputs, saved, strict=True), *part.repeats]
    owned = set(new)
    if again:
        owned -= set(
            session.column(
                f"""SELECT ours.id FROM reports ours JOIN reports other USING ({SAME_INPUT})
                    WHERE ours.id {among(list(new))} AND other.id <> ours.id"""
            )
        )
    elif held := [id for _, id in reports if id not in owned]:
        owned.update(
            session.column(f"SELECT report_id FROM upload_reports WHERE report_id {among(held)} AND owned")
        )
    session.insert(
        "upload_reports",
        [{"upload_id": part.id, "report_id": id, "name": name, "owned": id in owned} for name, id in reports],
    )
    add_refusals(session, run_id, part.id, part.refusals, [] if again else [name for name, _ in reports])


def latest_uploads(db: Database, limit: int, run_id: int | None = None) -> list[StoredUpload]:
    return _find(db, "run_id = coalesce($run, run_id)", {"run": run_id}, limit)


def find_upload(db: Database, id: str) -> StoredUpload | None:
    return next(iter(_find(db, "uploads.id = $id", {"id": id}, 1)), None)


def run_of_upload(session: Session, id: str) -> int:
    for run_id in session.column("SELECT run_id FROM uploads WHERE id = ?", [id]):
        return int(run_id)
    raise NotFoundError("That upload has been deleted.")


def _find(db: Database, condition: str, parameters: Mapping[str, object], limit: int) -> list[StoredUpload]:
    with db.read() as session:
        rows = session.rows(
            f"""WITH wanted AS (
                    SELECT uploads.*, label AS run FROM uploads JOIN runs ON runs.id = run_id
                    WHERE {condition} ORDER BY uploads.created_at DESC LIMIT {limit:d}),
                made AS (
                    SELECT upload_id AS id, histogram(status) AS statuses
                    FROM (SELECT DISTINCT upload_id, report_id FROM upload_reports
                          WHERE upload_id IN (SELECT id FROM wanted))
                    JOIN reports ON reports.id = report_id GROUP BY ALL),
                standing AS (SELECT upload_id AS id, count(*) AS n FROM refusals WHERE {OPEN} GROUP BY ALL)
                SELECT wanted.*, statuses, coalesce(n, 0) AS refused
                FROM wanted LEFT JOIN made USING (id) LEFT JOIN standing USING (id)
                ORDER BY created_at DESC""",
            parameters,
        )
    return [StoredUpload(**row | {"statuses": row["statuses"] or {}}) for row in rows]
