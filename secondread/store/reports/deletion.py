"""Deletes a run, with everything that no other run uses."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import BaseModel

from secondread.review.people import Person
from secondread.store.audit import trail
from secondread.store.database import Database, Row, Session
from secondread.store.norms.assessments import erase_assessments
from secondread.store.reports.runs import find_run

_ITS_REVIEWS = "item_key IN (SELECT key FROM items WHERE run_id = $run)"
_ITS_REPORTS = "report_id IN (SELECT id FROM reports WHERE run_id = $run)"

# In an order in which each condition can still find its rows.
_ROWS = {
    "reviews": _ITS_REVIEWS,
    "signoffs": _ITS_REPORTS,
    "assessment_reports": _ITS_REPORTS,
    "alerts": "run_id = $run",
    "findings": "run_id = $run",
    "items": "run_id = $run",
    "reports": "run_id = $run",
    "runs": "id = $run",
}


class Contents(BaseModel):
    reports: int
    reviews: int
    assessments: int


def contents_of(db: Database, run_id: int) -> Contents:
    with db.read() as session:
        return _contents(session, run_id)


def delete_run(db: Database, by: Person, run_id: int) -> Contents:
    """Delete a run. A verdict that was carried into another run belongs to that run, and stays."""
    by.require_lead("delete a run")
    with db.write() as session:
        run, contents, its = find_run(session, run_id), _contents(session, run_id), {"run": run_id}
        reviews = session.column(f"SELECT id FROM reviews WHERE {_ITS_REVIEWS} ORDER BY id", its)
        details = {"run": run.id, "label": run.label, "reports": contents.reports, "deleted_reviews": reviews}
        with recorded_deletion(session, by, "delete run", details):
            erase_assessments(session, run.label)
            for table, condition in _ROWS.items():
                session.execute(f"DELETE FROM {table} WHERE {condition}", its)
    return contents


@contextmanager
def recorded_deletion(session: Session, by: Person, action: str, details: Row) -> Iterator[None]:
    """Follow a deletion by dropping what nothing uses any more, and list the sealed rows that went."""
    sealed = _sealed_rows(session)
    yield
    [blobs] = session.column(
        """WITH used AS (
               SELECT unnest([input_hash, settings_hash] || document_hashes) AS hash FROM reports
               UNION SELECT input_hash FROM assessment_norms)
           DELETE FROM blobs WHERE hash NOT IN (
               FROM used UNION SELECT unnest(parts) FROM blobs WHERE hash IN (FROM used))"""
    )
    session.execute(
        """DELETE FROM tag_values WHERE NOT EXISTS (
               FROM (SELECT DISTINCT unnest(map_entries(tags)) AS tag
                     FROM (SELECT tags FROM reports UNION ALL SELECT tags FROM items))
               WHERE tag.key = tag_values.name AND tag.value = tag_values.value)"""
    )
    rows = {table: sorted(sealed[table] - left) for table, left in _sealed_rows(session).items()}
    trail.record(session, by, action, details | {"blobs": blobs, "deleted_rows": rows})


def _sealed_rows(session: Session) -> dict[str, set[int]]:
    return {table: set(session.column(f"SELECT id FROM {table}")) for table in trail.SEALED_TABLES}


def _contents(session: Session, run_id: int) -> Contents:
    [row] = session.rows(
        f"""SELECT (SELECT count(*) FROM reports WHERE run_id = $run AND NOT superseded) AS reports,
                   (SELECT count(*) FROM reviews WHERE {_ITS_REVIEWS}) AS reviews,
                   (SELECT count(*) FROM assessments JOIN runs ON run = label WHERE runs.id = $run)
                       AS assessments""",
        {"run": run_id},
    )
    return Contents(**row)
