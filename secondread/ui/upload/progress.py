"""A batch while it runs, and its outcome. What it stored is read anew, since that can be deleted."""

from collections import Counter
from datetime import datetime

import streamlit as st

from secondread import wording
from secondread.errors import NotFoundError
from secondread.server.jobs import Job, recent_jobs
from secondread.store.database import Database
from secondread.store.reports.refusals import StoredRefusal, find_refusals
from secondread.store.reports.uploads import StoredUpload, find_upload, latest_uploads
from secondread.ui.frame import button_to
from secondread.ui.reports.deletion import offer_deleting_upload
from secondread.ui.reports.refusals import refused_badge, show_refusals
from secondread.ui.widgets import markup, tables
from secondread.unchecked import count_unchecked, ways_out

_RECENT = 20


def show_upload(db: Database, id: str) -> None:
    """Show a batch that is in memory, or else what an earlier one stored."""
    if job := next((job for job in recent_jobs() if job.id == id), None):
        show_job(db, job)
    elif upload := find_upload(db, id):
        _stored(db, upload)
        _ways_on(db, upload)
    else:
        raise NotFoundError("That evaluation was only tried, or what it stored has been deleted.")


def show_job(db: Database, job: Job) -> None:
    if job.finished:
        _outcome(db, job)
    else:
        _progress(job)


def show_recent(db: Database) -> None:
    """List the recent batches, each with a link back to its page."""
    stored = {upload.id: upload for upload in latest_uploads(db, _RECENT)}
    rows: list[tuple[datetime, str, str, str, object]] = []
    for job in recent_jobs():
        upload, to = stored.pop(job.id, None) or find_upload(db, job.id), job.destination
        names = (to.run.label, to.upload) if to else ("Only tried", "")
        rows.append((job.started, job.id, *names, _state(job, upload)))
    rows += [(one.created_at, one.id, one.run, one.name, held(one)) for one in stored.values()]
    if rows:
        st.subheader("Recent evaluations", anchor=False)
        markup.table(
            ["Run", "Files", "Started", "Outcome"],
            (
                [markup.link(run, markup.url("upload", job=id)), name, wording.minute(started), state]
                for started, id, run, name, state in sorted(rows, key=lambda row: row[0])[::-1][:_RECENT]
            ),
        )


def held(upload: StoredUpload) -> object:
    return markup.joined(
        wording.counted(sum(upload.statuses.values()), "report"), refused_badge(upload.refused)
    )


def _state(job: Job, upload: StoredUpload | None) -> object:
    if not job.finished:
        return markup.joined(markup.badge("plain", "running"), f"{job.done:,} of {job.total:,}")
    if _was_deleted(job, upload):
        return markup.badge("plain", "deleted")
    ended = markup.badge("failed") if job.error else job.progress.stop and markup.badge("plain", "stopped")
    tried = markup.joined(wording.counted(job.statuses.total(), "report"), refused_badge(len(job.refusals)))
    return markup.joined(ended, held(upload) if upload else tried)


def _was_deleted(job: Job, upload: StoredUpload | None) -> bool:
    return bool(job.destination and (job.statuses or job.refusals)) and upload is None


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


def _outcome(db: Database, job: Job) -> None:
    upload = find_upload(db, job.id)
    if _was_deleted(job, upload):
        markup.notice("plain", "What this evaluation stored has been deleted.")
        return
    if job.error:
        markup.notice("failed", f"The evaluation stopped. {job.error}")
    if job.done < job.total and job.progress.stop:
        again = " To go on, upload the same files under the same run name." if job.destination else ""
        markup.notice("flagged", f"Stopped after {job.done:,} of {job.total:,}.{again}")
    if upload:
        _stored(db, upload, job.repeats)
    else:
        _counts(job.statuses, "Nothing was stored.")
        show_refusals([StoredRefusal(name=r.name, reason=r.reason, standing="open") for r in job.refusals])
    if unchecked := ways_out(job.unchecked):
        markup.notice("plain", markup.lines(*unchecked))
    for cause in job.judge_failures:
        markup.notice("failed", f"The judge failed: {cause}")
    if upload:
        _ways_on(db, upload, "what is open" if job.unchecked else "what was flagged")
    if job.unstored:
        _unstored(job)


def _stored(db: Database, upload: StoredUpload, repeats: int = 0) -> None:
    had = f", which had {repeats:,} of them already" if repeats else ""
    _counts(Counter(upload.statuses), f"Stored in the run “{upload.run}”{had}.")
    show_refusals(find_refusals(db, upload.run_id, upload_id=upload.id))


def _counts(statuses: Counter[str], where: str) -> None:
    if total := statuses.total():
        counts = ", ".join(f"{count:,} {status}" for status, count in statuses.most_common())
        markup.notice("plain", f"{wording.counted(total, 'report')}: {counts}. {where}")


def _ways_on(db: Database, upload: StoredUpload, to_review: str = "what is open") -> None:
    with st.container(horizontal=True):
        if upload.statuses:
            button_to("report", "See the results", run=upload.run)
        if upload.statuses.keys() - {"passed"}:
            button_to("review", f"Review {to_review}", primary=False, run=upload.run)
        offer_deleting_upload(db, upload)


def _unstored(job: Job) -> None:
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
    if job.statuses.total() > len(job.unstored):
        st.caption(f"The first {len(job.unstored):,} are listed.")
