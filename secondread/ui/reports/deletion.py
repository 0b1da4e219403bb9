"""The forms that delete a run, an upload or a report, once the lead has seen what goes with it."""

import streamlit as st

from secondread import wording
from secondread.server.jobs import is_being_added_to
from secondread.store.database import Database
from secondread.store.reports import deletion
from secondread.store.reports.reader import StoredReport
from secondread.store.reports.runs import Run, list_runs
from secondread.store.reports.uploads import StoredUpload
from secondread.ui.frame import go_to
from secondread.ui.identity import current_person
from secondread.ui.widgets import markup


def show_delete(db: Database, run: Run) -> None:
    with st.expander("Delete this run"):
        if _must_wait(run.label):
            return
        _say_what_goes(f"“{run.label}”", deletion.contents_of(db, run.id))
        with st.form(f"delete_{run.id}", border=False):
            typed = st.text_input("Type the run's name to confirm")
            if not st.form_submit_button("Delete for good"):
                return
        if typed.split() != run.label.split():
            markup.notice("failed", "That is not this run's name. Nothing was deleted.")
            return
        deletion.delete_run(db, current_person(), run.id)
    _leave(db, run.label, "run")


def offer_deleting_report(db: Database, report: StoredReport) -> None:
    with st.popover("Delete this report…", key=f"deleting report {report.id}", on_change="rerun") as form:
        if not form.open or _must_wait(report.run):
            return
        _say_what_goes("this report", deletion.contents_of_report(db, report.id))
        if st.button("Delete the report for good"):
            deletion.delete_report(db, current_person(), report.id)
            _leave(db, report.run, "report")


def offer_deleting_upload(db: Database, upload: StoredUpload) -> None:
    with st.popover("Delete this upload…", key=f"deleting upload {upload.id}", on_change="rerun") as form:
        if not form.open or _must_wait(upload.run):
            return
        held = deletion.contents_of_upload(db, upload.id)
        _say_what_goes("this upload and its refusals", held)
        if held.reports < sum(upload.statuses.values()):
            markup.text("Reports whose input also reached this run in another way stay.")
        if st.button("Delete the upload for good"):
            deletion.delete_upload(db, current_person(), upload.id)
            _leave(db, upload.run, "upload")


def _must_wait(label: str) -> bool:
    if busy := is_being_added_to(label):
        markup.text("Reports are still being added to the run. Stop that first, under Upload.")
    return busy


def _say_what_goes(what: str, held: deletion.Contents) -> None:
    parts = [wording.counted(held.reports, "report"), wording.counted(held.reviews, "verdict")]
    parts += [wording.counted(held.assessments, "whole assessment")] if held.assessments else []
    markup.text(
        f"This deletes {what} for good: {', '.join(parts)}, and the documents that nothing else uses. "
        "Verdicts that were carried to other reports stay. The audit trail records who deleted it."
    )


def _leave(db: Database, label: str, what: str) -> None:
    """Go to what is left of the run, or to all reports if nothing is."""
    st.session_state.deleted = f"The {what} was deleted."
    remains = any(run.label == label for run in list_runs(db, without_reports=True))
    go_to("report", run=label if remains else None)


def confirm_deletion() -> None:
    if words := st.session_state.pop("deleted", None):
        st.toast(words)
