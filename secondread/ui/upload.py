"""The parts of the Upload page."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import islice

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from evaluators.evaluator import Hints
from evaluators.files import File
from evaluators.judges import Judge
from secondread import jobs, wording
from secondread.batch import Destination
from secondread.config import Config
from secondread.intake import Input, Refusal, count_files, parcels, read_all, walk_files
from secondread.store.database import Database
from secondread.store.runs import RunName
from secondread.ui import markup

_ROWS_SHOWN = 100


@dataclass(frozen=True)
class Upload:
    files: list[File]
    hints: Hints
    first: list[Input | Refusal]
    """Only these are read here. The rest is left to workers, so that reviewers don't wait for it."""
    has_more: bool

    @property
    def inputs(self) -> list[Input]:
        return [entry for entry in self.first if isinstance(entry, Input)]

    def start(self, destination: Destination | None, judge: Judge, config: Config) -> jobs.Job:
        if self.has_more:
            job = jobs.Job(count_files(walk_files(self.files)), destination)
            jobs.start(job, parcels(walk_files(self.files), self.hints), judge, config)
        else:
            jobs.start(job := jobs.Job(len(self.inputs), destination), self.inputs, judge, config)
        return job


def recognise(uploads: Sequence[UploadedFile]) -> Upload:
    """Read once per set of files, not on every rerun of the page."""
    ids = [upload.file_id for upload in uploads]
    if st.session_state.get("recognised_ids") != ids:
        files, hints = [File.holding(upload.name, upload.getvalue()) for upload in uploads], Hints()
        files.sort(key=lambda file: file.suffix == ".zip")  # So that no zip parts files that go together.
        with st.spinner("Reading the files"):
            found = list(islice(read_all(walk_files(files), hints), _ROWS_SHOWN + 1))
        st.session_state.recognised = Upload(files, hints, found[:_ROWS_SHOWN], len(found) > _ROWS_SHOWN)
        st.session_state.recognised_ids = ids
    upload: Upload = st.session_state.recognised
    return upload


def show_recognised(upload: Upload) -> None:
    def row(entry: Input | Refusal) -> list[object]:
        if isinstance(entry, Input):
            return [entry.name, markup.badge("plain", wording.humanised(entry.kind))]
        verdict = (
            markup.badge("plain", "passed over") if entry.harmless else markup.badge("failed", "refused")
        )
        return [entry.name, markup.joined(verdict, entry.reason)]

    if not upload.first:
        markup.notice("failed", "There are no files in this upload.")
        return
    refused_first = sorted(upload.first, key=lambda entry: isinstance(entry, Input) or entry.harmless)
    markup.table(["File", "Recognised as"], map(row, refused_first))
    if upload.has_more:
        st.caption(f"These are the first {_ROWS_SHOWN}. Any of the rest that is refused is named at the end.")


def ask_destination(db: Database, origin: str) -> Destination | None:
    with st.container(horizontal=True):
        label = st.text_input("Run name", placeholder=RunName.given_or_daily(None, None, origin).label)
        version = st.text_input(
            "Pipeline version", placeholder="Such as prompt-v7; trends are marked with it"
        )
        day = st.date_input(
            "Date of the run",
            None,
            min_value=date(2000, 1, 1),
            max_value="today",
            format="YYYY-MM-DD",
            help="For output of the past, so that trends show it on its own day. Empty means now.",
            width=180,
        )
    if st.checkbox("Only try it: store nothing"):
        return None
    return Destination(db.path, RunName.given_or_daily(label, version, origin, day))
