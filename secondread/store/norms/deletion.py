"""Deletes one assessment, with its reports and the verdicts on them."""

from secondread.errors import NotFoundError
from secondread.review.people import Person
from secondread.store.database import Database
from secondread.store.norms.assessments import erase_assessment
from secondread.store.reports.deletion import recorded_deletion


def delete_assessment(db: Database, by: Person, id: str) -> None:
    """Delete an assessment. Its run goes too if nothing else is in it."""
    with db.write() as session:
        if not session.column("SELECT 1 FROM assessments WHERE id = ?", [id]):
            raise NotFoundError(f"There is no assessment {id!r}.")
        reports = session.column("SELECT report_id FROM assessment_reports WHERE assessment_id = ?", [id])
        details = {"assessment": id, "reports": len(reports)}
        with recorded_deletion(session, by, "delete assessment", details, reports):
            erase_assessment(session, id)
