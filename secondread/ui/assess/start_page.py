"""The Assess page before an assessment is chosen: a new one, and the earlier ones."""

from collections.abc import Sequence
from functools import cache

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from evaluators.errors import InputError
from evaluators.files import DOCUMENT_SUFFIXES, File
from evaluators.norms.case import Case, read_case
from evaluators.norms.formats.pack import Pack, usable_pack
from evaluators.norms.settings import Mode
from secondread import norms, wording
from secondread.config import Config
from secondread.intake import Refusal, norm_files, walk_files
from secondread.store.database import Database
from secondread.store.norms.assessments import AssessmentRecord, list_assessments
from secondread.ui.upload.judge_choice import choose_judge
from secondread.ui.widgets import markup

_LISTED = 30
_WHO_ANSWERS = {
    "rules": "No model. You answer the questions that matter.",
    "llm": "A language model answers, and you can overrule it.",
}


def show_form(db: Database, config: Config) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        title, description = _ask_case()
    with right:
        pack = _ask_pack()
        norm_ids = _ask_norms(pack) if pack else []
        judging = choose_judge(config, _WHO_ANSWERS)
        mode: Mode | None = None
        if judging and judging[0].destination:
            mode = "frugal" if st.checkbox("Ask one question at a time: fewer calls, but slower") else None
    with left:
        if st.button("Assess", type="primary", disabled=not (norm_ids and judging)) and pack and judging:
            if description.strip():
                case = Case.of(f"{title.strip() or 'Untitled use case'}\n\n{description}")
                judge, chosen = judging
                st.query_params["id"] = norms.begin(db, chosen, judge, case, pack, norm_ids, mode)
                st.rerun()
            markup.notice("failed", "Describe the use case first, or upload its description.")


def _ask_case() -> tuple[str, str]:
    title = st.text_input("Title", key="case_title", max_chars=120, placeholder="Such as: CV screening")
    description = st.text_area(
        "Use case",
        key="case_description",
        height=230,
        placeholder="What does the system do, who made it, who uses it, where, and on whom? "
        "Say which organisation the assessment is for.",
    )
    formats = sorted(suffix[1:] for suffix in DOCUMENT_SUFFIXES)
    st.file_uploader("Or upload its description", formats, key="case_file", on_change=_fill_in)
    if problem := st.session_state.pop("case_problem", None):
        markup.notice("failed", problem)
    return title, description


def _fill_in() -> None:
    """Copy an uploaded description into the fields, where the user can check it and add to it."""
    if upload := st.session_state.case_file:
        try:
            case = read_case(File.holding(upload.name, upload.getvalue()))
            st.session_state.case_title = case.title
            st.session_state.case_description = case.text.partition("\n\n")[2]
        except InputError as error:
            st.session_state.case_problem = f"{upload.name}: {error}"


def _ask_pack() -> Pack | None:
    own = st.radio("Norms", ["EU AI Act", "My own"], horizontal=True) == "My own"
    try:
        if not own:
            pack = _bundled()
        elif uploads := st.file_uploader("Norm files, or a zip of them", accept_multiple_files=True):
            pack = _uploaded(uploads)
        else:
            return None
    except InputError as error:
        markup.notice("failed", error)
        return None
    if pack.about.notice:
        markup.text(markup.muted(pack.about.notice))
    return pack


@cache
def _bundled() -> Pack:
    return usable_pack(norm_files("ai-act"))


def _uploaded(uploads: Sequence[UploadedFile]) -> Pack:
    files = []
    for folder in walk_files(File.holding(upload.name, upload.getvalue()) for upload in uploads):
        if isinstance(folder, Refusal):
            raise InputError(str(folder))
        files += folder.files
    return usable_pack(files)


def _ask_norms(pack: Pack) -> list[str]:
    chosen = st.multiselect(
        "Only these norms",
        list(pack.trees),
        format_func=lambda id: f"{pack.trees[id].title} ({id})",
        placeholder=f"All: {wording.counted(len(pack.trees), 'norm')}",
    )
    return [id for id in pack.trees if id in chosen or not chosen]


def show_earlier(db: Database) -> None:
    records = list_assessments(db, "", _LISTED + 1)
    if not records:
        return
    st.subheader("Earlier assessments", anchor=False)
    if len(records) > _LISTED:
        records = list_assessments(db, st.text_input("Find one by its title").strip(), _LISTED)
    markup.table(
        ["Use case", "State", ">Norms", ">Questions answered", "Last change"],
        (
            [
                markup.link(record.title, markup.url("assess", id=record.id)),
                _state(db, record),
                len(record.norm_ids),
                f"{record.answered:,} of {record.total:,}",
                wording.day(record.updated_at),
            ]
            for record in records
        ),
    )


def _state(db: Database, record: AssessmentRecord) -> object:
    if norms.is_running(db, record.id):
        return markup.badge("plain", "running")
    if record.status != "completed":
        return markup.badge("incomplete", "stopped")
    if record.answered < record.total:
        return markup.badge("flagged", "questions open")
    return markup.badge("plain", "finished")
