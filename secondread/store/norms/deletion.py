"""Deletes one assessment, with its reports and the verdicts on them."""

from secondread.errors import NotFoundError
from secondread.review.people import Person
from secondread.store.database import Database, among
from secondread.store.norms.assessments import erase_assessment
from secondread.store.reports.deletion import recorded_deletion

_EMPTY_RUN = """SELECT id FROM runs WHERE label = ? AND id NOT IN (SELECT run_id FROM reports)
                                  AND label NOT IN (SELECT run FROM assessments)"""


def delete_assessment(db: Database, by: Person, id: str) -> None:
    """Delete an assessment. Its run goes too if nothing else is in it."""
    with db.write() as session:
        labels = session.column("SELECT run FROM assessments WHERE id = ?", [id])
        if not labels:
            raise NotFoundError(f"There is no assessment {id!r}.")
        reports = session.column("SELECT report_id FROM assessment_reports WHERE assessment_id = ?", [id])
        its_reports = f"report_id {among(reports)}"
        its_reviews = f"item_key IN (SELECT key FROM items WHERE {its_reports})"
        reviews = session.column(f"SELECT id FROM reviews WHERE {its_reviews} ORDER BY id")
        details = {"assessment": id, "reports": len(reports), "deleted_reviews": reviews}
        with recorded_deletion(session, by, "delete assessment", details):
            erase_assessment(session, id)
            session.execute(f"DELETE FROM reviews WHERE {its_reviews}")
            session.execute(f"DELETE FROM findings WHERE {its_reports}")
            session.execute(f"DELETE FROM items WHERE {its_reports}")
            session.execute(f"DELETE FROM reports WHERE id {among(reports)}")
            session.execute(f"DELETE FROM alerts WHERE run_id IN ({_EMPTY_RUN})", labels)
            session.execute(f"DELETE FROM runs WHERE id IN ({_EMPTY_RUN})", labels)
