"""The parts of the Upload page."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import islice

import streamlit as st
from streamlit.typing import UploadedFile

from evaluators.errors import InputError
from evaluators.evaluator import Hints
from evaluators.files import TABLE_SUFFIXES, File
from evaluators.files.companions import documents_among
from evaluators.judges import Judge
from secondread import wording
from secondread.batch.report_buffer import Destination
from secondread.config import Config
from secondread.intake import Folder, Input, Refusal, count_files, parcels, read_all, walk_files
from secondread.intake.column_names import Mappings
from secondread.intake.pairings import with_pairings
from secondread.server import jobs
from secondread.store.database import Database
from secondread.store.reports.runs import RunName, is_new_run
from secondread.ui.upload.columns import Preview, ask_columns, preview
from secondread.ui.upload.mappings import confirm_mapping, known_mappings
from secondread.ui.upload.pairing import Paired
from secondread.ui.widgets import markup

_ROWS_SHOWN = 100
_TABLES_SHOWN = 10
_PAIRED_NAMED = 4
_WAYS = {"files": "Upload a pipeline's files", "paste": "Paste a text and drop its sources"}


@dataclass(frozen=True)
class Upload:
    files: list[File]
    hints: Hints
    guessed: list[Input | Refusal]
    """Only these are read here. The rest is left to workers, so that reviewers don't wait for it."""
    has_more: bool
    tables: Mapping[str, Preview]
    """By the id of the upload and the table's name, which may lie in a zip."""
    mappings: Mappings
    documents: Mapping[str, File]
    """The documents that the user may pair, by name. Empty if only a part of the upload is previewed."""
    paired: Paired = field(default_factory=dict)

    @property
    def first(self) -> list[Input | Refusal]:
        return with_pairings(self.guessed, self.documents, self.paired)

    @property
    def inputs(self) -> list[Input]:
        return [entry for entry in self.first if isinstance(entry, Input)]

    def start(self, destination: Destination | None, judge: Judge, config: Config) -> jobs.Job:
        if self.has_more:
            job = jobs.Job(count_files(walk_files(self.files)), destination)
            jobs.start(job, parcels(self.mappings.applied(walk_files(self.files)), self.hints), judge, config)
        else:
            jobs.start(job := jobs.Job(len(self.inputs), destination), self.first, judge, config)
        return job


def choose_way() -> str:
    """Offer the two ways in. The choice is kept in the address, so that it can be bookmarked."""
    way = "paste" if st.query_params.get("way") == "paste" else "files"
    st.segmented_control(
        "What you have",
        list(_WAYS),
        default=way,
        required=True,
        format_func=_WAYS.__getitem__,
        key=f"way {way}",
        on_change=lambda: st.query_params.update(way=st.session_state.pop(f"way {way}")),
        label_visibility="collapsed",
    )
    return way


def ask_files() -> Sequence[UploadedFile]:
    return st.file_uploader(
        "Drop your pipeline's output here: its files, or a zip of many folders.",
        accept_multiple_files=True,
        key=f"files {st.session_state.get('uploads_made', 0)}",
    )


def forget_files() -> None:
    """Empty the uploader, which only a new key does."""
    st.session_state.uploads_made = st.session_state.get("uploads_made", 0) + 1
    for name in ("recognised", "recognised_for"):
        st.session_state.pop(name, None)


def recognise(uploads: Sequence[UploadedFile]) -> Upload:
    """Read the uploads when they or their column mappings change, not on every rerun of the page."""
    mappings = known_mappings()
    basis = [upload.file_id for upload in uploads], mappings
    if st.session_state.get("recognised_for") != basis:
        with st.spinner("Reading the files"):
            given = {upload.file_id: File.holding(upload.name, upload.getvalue()) for upload in uploads}
            before, after = st.session_state.get("recognised"), _read(given, mappings)
            for pairing in before.paired if before else ():
                if after.documents.keys() >= {pairing.text, *pairing.sources}:
                    after.paired[pairing] = pairing.read(after.documents)
            st.session_state.recognised = after
        st.session_state.recognised_for = basis
    upload: Upload = st.session_state.recognised
    return upload


def _read(given: Mapping[str, File], mappings: Mappings) -> Upload:
    files, hints = list(given.values()), Hints()
    files.sort(key=lambda file: file.suffix == ".zip")  # So that no zip parts files that go together.
    found = list(islice(read_all(mappings.applied(walk_files(files)), hints), _ROWS_SHOWN + 1))
    tables = [(f"{id} {file.name}", file) for id, upload in given.items() for file in _tables_in(upload)]
    tables.sort(key=lambda entry: not _is_refused(entry[1].name, found))
    previews = {id: table for id, file in tables[:_TABLES_SHOWN] if (table := preview(file, mappings))}
    has_more = len(found) > _ROWS_SHOWN
    documents = {} if has_more else {file.name: file for file in documents_among(_files_in(files))}
    return Upload(files, hints, found[:_ROWS_SHOWN], has_more, previews, mappings, documents)


def _files_in(uploads: Sequence[File]) -> Iterator[File]:
    folders = islice((one for one in walk_files(uploads) if isinstance(one, Folder)), _ROWS_SHOWN)
    return (file for folder in folders for file in map(folder.file, folder.entries))


def _tables_in(upload: File) -> Iterator[File]:
    return islice((file for file in _files_in([upload]) if file.suffix in TABLE_SUFFIXES), _ROWS_SHOWN)


def _is_refused(name: str, found: Sequence[Input | Refusal]) -> bool:
    return any(isinstance(entry, Refusal) and entry.name == name for entry in found)


def offer_mapping(upload: Upload) -> None:
    """Offer column mapping for every table. A recognised one may still have a column of another name."""
    for id, table in upload.tables.items():
        if table.headers:
            markup.text(markup.muted(f"{table.name} is read with the mapping that is known for its columns."))
        if headers := ask_columns(table, id, expanded=_is_refused(table.name, upload.first)):
            confirm_mapping(headers)
            st.rerun()


def show_recognised(upload: Upload) -> None:
    def row(entry: Input | Refusal) -> list[object]:
        if isinstance(entry, Input):
            kind = markup.badge("plain", wording.humanised(entry.kind))
            return [entry.name, markup.joined(kind, _paired(entry.files))]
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


def _paired(names: Sequence[str]) -> object:
    if len(names) < 2:
        return None
    many = len(names) > _PAIRED_NAMED
    return markup.muted(f"from {len(names)} files" if many else f"with {', '.join(names[1:])}")


def ask_destination(db: Database, origin: str, upload: Upload) -> Destination | InputError | None:
    """Return where to store, None for nowhere, or the clash of the run's name, which has been shown."""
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
    run = RunName.given_or_daily(label, version, origin, day)
    try:
        if not is_new_run(db, run):
            markup.notice("plain", f"There is a run “{run.label}” already. These files will be added to it.")
    except InputError as clash:
        markup.notice("failed", clash)
        return clash
    return Destination(db.path, run, wording.first_few([file.name for file in upload.files]))
