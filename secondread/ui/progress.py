"""A batch while it runs, and its outcome."""

import streamlit as st

from secondread import wording
from secondread.jobs import Job
from secondread.ui import markup
from secondread.ui.frame import button_to


def show_job(job: Job) -> None:
    if job.finished:
        _outcome(job)
    else:
        _progress(job)


@st.fragment(run_every=0.5)
def _progress(job: Job) -> None:
    if job.finished:
        st.rerun()
    st.progress(job.done / max(job.total, 1), f"Evaluated {job.done:,} of {job.total:,}")
    st.caption("This goes on if you leave the page.")
    if st.button("Stop", disabled=job.cancelled):
        job.cancelled = True


def _outcome(job: Job) -> None:
    total = job.statuses.total()
    if job.error:
        markup.notice("failed", f"The evaluation stopped. {job.error}")
    if job.done < job.total and job.cancelled:
        markup.notice("flagged", f"Stopped after {job.done:,} of {job.total:,}.")
    if total:
        counts = ", ".join(f"{count:,} {status}" for status, count in job.statuses.most_common())
        where = (
            f"Stored in the run “{job.destination.run.label}”." if job.destination else "Nothing was stored."
        )
        markup.notice("plain", f"{wording.counted(total, 'report')}: {counts}. {where}")
    for cause in job.judge_failures:
        markup.notice("failed", f"The judge failed: {cause}")
    for refusal in job.refusals:
        markup.notice("failed", f"Refused: {refusal}")
    if job.destination and total:
        with st.container(horizontal=True):
            button_to("report", "See the results", run=job.destination.run.label)
            if total > job.statuses["passed"]:
                button_to("review", "Review what was flagged", primary=False, run=job.destination.run.label)
    if job.unstored:
        markup.table(
            ["Subject", "Status", ">Score"],
            (
                [
                    markup.link(report.subject, markup.url("report", job=job.id, id=number)),
                    markup.badge(report.status),
                    wording.score(report.score),
                ]
                for number, report in enumerate(job.unstored)
            ),
        )
