"""The short way in: paste a text, drop its sources, press Check, and land on the first doubtful statement."""

from dataclasses import dataclass

import streamlit as st

from evaluators.files import DOCUMENT_SUFFIXES, File
from evaluators.judges import Judge
from secondread.batch.report_buffer import Destination
from secondread.config import Config
from secondread.intake.pasted import read_pasted
from secondread.server import jobs
from secondread.store.database import Database
from secondread.store.reports.reader import load_report
from secondread.store.reports.runs import RunName
from secondread.store.reviews.queue import ItemFilter, find_items
from secondread.ui.frame import go_to
from secondread.ui.upload.judge_choice import choose_judge
from secondread.ui.upload.pairing import TEXT_KINDS
from secondread.ui.upload.progress import show_job
from secondread.ui.widgets import markup

_JOB = "pasted_job"
_UNREAD = ("source_unreadable", "pages_unread")
"""The checks that say a source was not read, which the user should hear of before reviewing."""


@dataclass(frozen=True)
class Entered:
    text: str
    file: File | None
    sources: list[File]
    kind: str

    @property
    def problem(self) -> str | None:
        if self.text.strip() and self.file:
            return "There is both a pasted text and a file to check. Take one of them away."
        if not (self.text.strip() or self.file):
            return "Paste the text to check, or drop its file."
        return None if self.sources else "Drop the sources to check the text against."


def paste_and_check(db: Database, config: Config) -> None:
    """The form stays on the page while its text is checked, so that a refusal loses nothing."""
    job: jobs.Job | None = st.session_state.get(_JOB)
    running = job is not None and not job.finished
    status = st.container()
    left, right = st.columns([5, 2], gap="large")
    with right:
        judging = choose_judge(config)
    with left:
        entered = _form(can_check=judging is not None and not running)
    with status:
        if entered and judging and not running:
            if entered.problem:
                st.session_state.pop(_JOB, None)
                markup.notice("failed", entered.problem)
            else:
                _start(db, entered, *judging)
                st.rerun()
        elif job:
            _follow(db, job)


def _form(can_check: bool) -> Entered | None:
    """A form sends the text as it stands when Check is pressed, and waits for files that are on their way."""
    with st.form("paste", border=False):
        text = st.text_area(
            "The AI's text", height=190, key="pasted", placeholder="Paste an answer, a memo or a summary."
        )
        left, right = st.columns(2)
        own = left.file_uploader(
            "Or its file, such as a Word memo", sorted(DOCUMENT_SUFFIXES), key="pasted_file"
        )
        sources = right.file_uploader(
            "Its sources: documents, or a zip of them", accept_multiple_files=True, key="pasted_sources"
        )
        kind = st.radio("The text is", list(TEXT_KINDS), format_func=TEXT_KINDS.__getitem__, horizontal=True)
        if not st.form_submit_button("Check", type="primary", disabled=not can_check):
            return None
    file = File.holding(own.name, own.getvalue()) if own else None
    return Entered(text, file, [File.holding(one.name, one.getvalue()) for one in sources], kind)


def _start(db: Database, entered: Entered, judge: Judge, config: Config) -> None:
    name = entered.file.name if entered.file else "A pasted text"
    job = jobs.Job(1, Destination(db.path, RunName.given_or_daily(None, None, "Pasted texts"), name))
    # Streamlit can interrupt the page at this assignment, but not between it and the start.
    st.session_state[_JOB] = job
    jobs.start(job, read_pasted(entered.file or entered.text, entered.sources, entered.kind), judge, config)


def _follow(db: Database, job: jobs.Job) -> None:
    if not job.finished or job.first_stored is None:
        show_job(db, job)
        return
    report = load_report(db, job.first_stored)
    troubles = [
        *(f"Refused: {refusal}" for refusal in job.refusals),
        *(finding.message for finding in report.findings if finding.check in _UNREAD),
        *(f"The judge failed: {cause}" for cause in report.failures),
    ]
    if troubles:
        markup.notice("flagged", markup.lines(*troubles))
    if not troubles or st.button("Go on to the result"):
        del st.session_state[_JOB]
        _land(db, report.id)


def _land(db: Database, report_id: int) -> None:
    for why in ("flagged", "unchecked"):
        # One of the first two may stand for the whole report.
        for item in find_items(db, ItemFilter(report=report_id, why=why), 2):
            if item.position is not None:
                go_to("review", report=report_id, item=item.key)
    go_to("report", id=report_id)
