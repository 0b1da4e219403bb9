"""Deletes a run, an upload or a report, with everything that nothing else uses."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import BaseModel

from secondread.errors import NotFoundError
from secondread.review.people import Person
from secondread.store.audit import trail
from secondread.store.database import Database, Row, Session, among
from secondread.store.norms.assessments import erase_assessment, erase_assessments
from secondread.store.reports.refusals import rows_of
from secondread.store.reports.runs import find_run
from secondread.store.reports.uploads import SAME_INPUT, run_of_upload

# In an order in which each condition can still find its rows.
_LEFT_OVER = {
    "uploads": "id NOT IN (SELECT upload_id FROM upload_reports UNION SELECT upload_id FROM refusals)",
    "runs": """id NOT IN (SELECT run_id FROM reports UNION SELECT run_id FROM uploads)
               AND label NOT IN (SELECT run FROM assessments)""",
    "alerts": """(run_id, kind) NOT IN (
                     SELECT (run_id, kind) FROM reports WHERE alerts.type <> 'critical' OR status = 'failed'
                         OR id IN (SELECT report_id FROM findings WHERE severity = 'critical'))""",
    "tag_values": """NOT EXISTS (
                         FROM (SELECT DISTINCT unnest(map_entries(tags)) AS tag
                               FROM (SELECT tags FROM reports UNION ALL SELECT tags FROM items))
                         WHERE tag.key = tag_values.name AND tag.value = tag_values.value)""",
}


class Contents(BaseModel):
    reports: int
    reviews: int
    assessments: int


def contents_of(db: Database, run_id: int) -> Contents:
    with db.read() as session:
        return _run_contents(session, run_id)


def contents_of_upload(db: Database, upload_id: str) -> Contents:
    with db.read() as session:
        return _contents(session, _of_upload(session, upload_id))


def contents_of_report(db: Database, report_id: int) -> Contents:
    with db.read() as session:
        return _contents(session, _with_their_kin(session, [report_id]))


def delete_run(db: Database, by: Person, run_id: int) -> Contents:
    """Delete a run. A verdict that was carried into another run belongs to that run, and stays."""
    by.require_lead("delete a run")
    with db.write() as session:
        run, contents = find_run(session, run_id), _run_contents(session, run_id)
        details = {"run": run.id, "label": run.label, "reports": contents.reports}
        with recorded_deletion(session, by, "delete run", details, _of_run(session, run.id)):
            erase_assessments(session, run.label)
            session.execute("DELETE FROM refusals WHERE run_id = ?", [run.id])
    return contents


def delete_upload(db: Database, by: Person, upload_id: str) -> Contents:
    """Delete an upload's refusals, and the reports that no other upload has brought too."""
    by.require_lead("delete an upload")
    with db.write() as session:
        run, reports = find_run(session, run_of_upload(session, upload_id)), _of_upload(session, upload_id)
        contents = _contents(session, reports)
        details = {"run": run.id, "label": run.label, "upload": upload_id, "reports": contents.reports}
        with recorded_deletion(session, by, "delete upload", details, reports):
            for table in ("refusals", "upload_reports"):
                session.execute(f"DELETE FROM {table} WHERE upload_id = ?", [upload_id])
            session.execute("UPDATE refusals SET given_again_in = NULL WHERE given_again_in = ?", [upload_id])
    return contents


def delete_report(db: Database, by: Person, report_id: int) -> Contents:
    """Delete a report, with those that it replaced and the refused rows of its table."""
    by.require_lead("delete a report")
    with db.write() as session:
        if not (run_ids := session.column("SELECT run_id FROM reports WHERE id = ?", [report_id])):
            raise NotFoundError(f"There is no report {report_id}.")
        run, reports = find_run(session, run_ids[0]), _with_their_kin(session, [report_id])
        contents = _contents(session, reports)
        details = {"run": run.id, "label": run.label, "report": report_id, "reports": contents.reports}
        with recorded_deletion(session, by, "delete report", details, reports):
            session.execute(f"DELETE FROM refusals WHERE {rows_of(f'report_id {among(reports)}')}")
    return contents


@contextmanager
def recorded_deletion(
    session: Session, by: Person, action: str, details: Row, reports: list[int]
) -> Iterator[None]:
    """After the block, delete these reports and what nothing uses any more, and tell the trail what went."""
    sealed, reviews = _sealed_rows(session), _reviews(session, reports)
    yield
    for assessment in _assessments(session, reports):
        erase_assessment(session, assessment)
    session.execute(f"DELETE FROM reviews WHERE id {among(reviews)}")
    for table in ("signoffs", "upload_reports", "findings", "items"):
        session.execute(f"DELETE FROM {table} WHERE report_id {among(reports)}")
    session.execute(f"DELETE FROM reports WHERE id {among(reports)}")
    for table, condition in _LEFT_OVER.items():
        session.execute(f"DELETE FROM {table} WHERE {condition}")
    [blobs] = session.column(
        """WITH used AS (
               SELECT unnest([input_hash, settings_hash] || document_hashes) AS hash FROM reports
               UNION SELECT input_hash FROM assessment_norms)
           DELETE FROM blobs WHERE hash NOT IN (
               FROM used UNION SELECT unnest(parts) FROM blobs WHERE hash IN (FROM used))"""
    )
    rows = {table: sorted(sealed[table] - left) for table, left in _sealed_rows(session).items()}
    gone = {"blobs": blobs, "deleted_reviews": reviews, "deleted_rows": rows}
    trail.record(session, by, action, details | gone)


def _of_run(session: Session, run_id: int) -> list[int]:
    return session.column("SELECT id FROM reports WHERE run_id = ?", [run_id])


def _of_upload(session: Session, upload_id: str) -> list[int]:
    own = session.column(
        "SELECT report_id FROM upload_reports WHERE owned GROUP BY report_id HAVING bool_and(upload_id = ?)",
        [upload_id],
    )
    return _with_their_kin(session, own)


def _with_their_kin(session: Session, reports: list[int]) -> list[int]:
    """Add the reports that must be deleted together with these.

    Those are the rest of an assessment, and the replaced or failed reports on an input that keeps no other.
    """
    return session.column(
        f"""WITH named AS (FROM reports WHERE id {among(reports)}),
                 others AS (FROM reports SEMI JOIN named USING ({SAME_INPUT}) ANTI JOIN named USING (id))
            SELECT id FROM named
            UNION SELECT id FROM others
                  ANTI JOIN (FROM others WHERE NOT superseded AND status <> 'incomplete') USING ({SAME_INPUT})
            UNION SELECT report_id FROM assessment_reports
                  WHERE assessment_id IN (SELECT unnest(?::VARCHAR[]))""",
        [_assessments(session, reports)],
    )


def _assessments(session: Session, reports: list[int]) -> list[str]:
    return session.column(
        f"SELECT DISTINCT assessment_id FROM assessment_reports WHERE report_id {among(reports)}"
    )


def _reviews(session: Session, reports: list[int]) -> list[int]:
    return session.column(
        f"""SELECT id FROM reviews WHERE item_key IN (SELECT key FROM items WHERE report_id {among(reports)})
            ORDER BY id"""
    )


def _sealed_rows(session: Session) -> dict[str, set[int]]:
    return {table: set(session.column(f"SELECT id FROM {table}")) for table in trail.SEALED_TABLES}


def _contents(session: Session, reports: list[int]) -> Contents:
    [current] = session.column(f"SELECT count(*) FROM reports WHERE id {among(reports)} AND NOT superseded")
    reviews, assessments = _reviews(session, reports), _assessments(session, reports)
    return Contents(reports=current, reviews=len(reviews), assessments=len(assessments))


def _run_contents(session: Session, run_id: int) -> Contents:
    """Count what a run holds. An assessment that is under way has no report yet."""
    [row] = session.rows(
        """SELECT (SELECT count(*) FROM reports WHERE run_id = $run AND NOT superseded) AS reports,
                  (SELECT count(*) FROM reviews
                   WHERE item_key IN (SELECT key FROM items WHERE run_id = $run)) AS reviews,
                  (SELECT count(*) FROM assessments JOIN runs ON run = label WHERE runs.id = $run)
                      AS assessments""",
        {"run": run_id},
    )
    return Contents(**row)
