"""The form that deletes a run once its name has been typed."""

import streamlit as st

from secondread import wording
from secondread.server.jobs import recent_jobs
from secondread.store.database import Database
from secondread.store.reports.deletion import contents_of, delete_run
from secondread.store.reports.runs import Run
from secondread.ui.identity import current_person
from secondread.ui.widgets import markup


def show_delete(db: Database, run: Run) -> None:
    with st.expander("Delete this run"):
        if any(
            not j.finished and j.destination and j.destination.run.label == run.label for j in recent_jobs()
        ):
            markup.text("Reports are still being added to it. Stop that first, under Upload.")
            return
        held = contents_of(db, run.id)
        parts = [wording.counted(held.reports, "report"), wording.counted(held.reviews, "verdict")]
        parts += [wording.counted(held.assessments, "assessment")] if held.assessments else []
        markup.text(
            f"This deletes “{run.label}” for good: {', '.join(parts)}, and the documents that no other run "
            "uses. Verdicts that were carried into other runs stay. The audit trail records who deleted it."
        )
        with st.form(f"delete_{run.id}", border=False):
            typed = st.text_input("Type the run's name to confirm")
            if not st.form_submit_button("Delete for good"):
                return
        if typed.split() != run.label.split():
            markup.notice("failed", "That is not this run's name. Nothing was deleted.")
            return
        delete_run(db, current_person(), run.id)
    st.query_params.clear()
    st.toast("The run was deleted.")
    st.rerun()
