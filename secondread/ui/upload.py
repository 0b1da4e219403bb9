"""The parts of the Upload page."""

from collections.abc import Sequence

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from evaluators.evaluator import Hints
from evaluators.files import File
from secondread import wording
from secondread.batch import Destination
from secondread.intake import Input, Refusal, read_all, walk_files
from secondread.store.database import Database
from secondread.store.runs import RunName
from secondread.ui import markup

_ROWS_SHOWN = 100


def recognise(uploads: Sequence[UploadedFile]) -> list[Input | Refusal]:
    """Read once per set of files, not on every rerun of the page."""
    ids = [upload.file_id for upload in uploads]
    if st.session_state.get("recognised_ids") != ids:
        files = [File.holding(upload.name, upload.getvalue()) for upload in uploads]
        files.sort(key=lambda file: file.suffix == ".zip")  # So that no zip parts files that go together.
        with st.spinner("Reading the files"):
            st.session_state.recognised = list(read_all(walk_files(files), Hints()))
        st.session_state.recognised_ids = ids
    found: list[Input | Refusal] = st.session_state.recognised
    return found


def show_recognised(found: Sequence[Input | Refusal]) -> None:
    def row(entry: Input | Refusal) -> list[object]:
        if isinstance(entry, Input):
            return [entry.name, markup.badge("plain", wording.humanised(entry.kind))]
        verdict = (
            markup.badge("plain", "passed over") if entry.harmless else markup.badge("failed", "refused")
        )
        return [entry.name, markup.joined(verdict, entry.reason)]

    if not found:
        markup.notice("failed", "There are no files in this upload.")
        return
    refused_first = sorted(found, key=lambda entry: isinstance(entry, Input) or entry.harmless)
    markup.table(["File", "Recognised as"], map(row, refused_first[:_ROWS_SHOWN]))
    if len(found) > _ROWS_SHOWN:
        st.caption(f"And {len(found) - _ROWS_SHOWN:,} more.")


def ask_destination(db: Database, origin: str) -> Destination | None:
    with st.container(horizontal=True):
        label = st.text_input("Run name", placeholder=RunName.given_or_daily(None, None, origin).label)
        version = st.text_input(
            "Pipeline version", placeholder="Such as prompt-v7; trends are marked with it"
        )
    if st.checkbox("Only try it: store nothing"):
        return None
    return Destination(db.path, RunName.given_or_daily(label, version, origin))
