"""A batch while it runs, and its outcome."""

import streamlit as st

from secondread import wording
from secondread.server.jobs import Job, recent_jobs
from secondread.ui.frame import button_to
from secondread.ui.widgets import markup, tables
from secondread.unchecked import count_unchecked, ways_out


def show_job(job: Job) -> None:
    if job.finished:
        _outcome(job)
    else:
        _progress(job)


def show_recent_jobs() -> None:
    """The way back to a batch whose page was left."""

    def row(job: Job) -> list[object]:
        name = job.destination.run.label if job.destination else "Only tried"
        ended = "failed" if job.error else "stopped" if job.progress.stop else "done"
        return [
            markup.link(name, markup.url("upload", job=job.id)),
            f"{wording.day(job.started)}, {job.started.astimezone():%H:%M}",
            markup.badge("failed" if job.error else "plain", ended if job.finished else "running"),
            f"{job.done:,} of {job.total:,}",
        ]

    if jobs := recent_jobs():
        st.subheader("Recent evaluations", anchor=False)
        markup.table(["Run", "Started", "State", ">Done"], map(row, jobs))


@st.fragment(run_every=0.5)
def _progress(job: Job) -> None:
    if job.finished:
        st.rerun()
    minutes = round((job.seconds_left or 0) / 60)
    left = f", about {wording.counted(minutes, 'minute')} left" if minutes else ""
    st.progress(job.done / max(job.total, 1), f"Evaluated {job.done:,} of {job.total:,}{left}")
    if step := job.progress.step:
        markup.text(wording.step(step))
        st.progress(min(step.done / max(step.total, 1), 1.0))
    st.caption("This goes on if you leave the page. You will find it again under Upload.")
    if st.button("Stop", disabled=job.progress.stop):
        job.progress.stop = True


def _outcome(job: Job) -> None:
    total = job.statuses.total()
    if job.error:
        markup.notice("failed", f"The evaluation stopped. {job.error}")
    if job.done < job.total and job.progress.stop:
        again = " To go on, upload the same files under the same run name." if job.destination else ""
        markup.notice("flagged", f"Stopped after {job.done:,} of {job.total:,}.{again}")
    if total:
        counts = ", ".join(f"{count:,} {status}" for status, count in job.statuses.most_common())
        where = (
            f"Stored in the run “{job.destination.run.label}”." if job.destination else "Nothing was stored."
        )
        markup.notice("plain", f"{wording.counted(total, 'report')}: {counts}. {where}")
    if unchecked := ways_out(job.unchecked):
        markup.notice("plain", markup.lines(*unchecked))
    for cause in job.judge_failures:
        markup.notice("failed", f"The judge failed: {cause}")
    for refusal in job.refusals:
        markup.notice("failed", f"Refused: {refusal}")
    if job.refused > len(job.refusals):
        markup.notice("failed", f"And {job.refused - len(job.refusals):,} more were refused.")
    if job.destination and total:
        with st.container(horizontal=True):
            button_to("report", "See the results", run=job.destination.run.label)
            if total > job.statuses["passed"]:
                what = "what is open" if job.unchecked else "what was flagged"
                button_to("review", f"Review {what}", primary=False, run=job.destination.run.label)
    if job.unstored:
        markup.table(
            ["Subject", "Status", ">Score"],
            (
                [
                    markup.link(report.subject, markup.url("report", job=job.id, id=number)),
                    tables.status_of(report.status, count_unchecked(report).total()),
                    wording.score(report.score),
                ]
                for number, report in enumerate(job.unstored)
            ),
        )
        if total > len(job.unstored):
            st.caption(f"The first {len(job.unstored):,} are listed.")
