"""The Assess page before an assessment is chosen: the form for a new one."""

import streamlit as st

from evaluators.errors import InputError
from evaluators.files import DOCUMENT_SUFFIXES, File
from evaluators.norms.case import read_case
from evaluators.norms.settings import Mode
from secondread import norms
from secondread.config import Config
from secondread.norms.case_fields import case_from, description_of
from secondread.store.database import Database
from secondread.ui.assess.forms import TITLE_CHARACTERS, go_to, id_for_new
from secondread.ui.assess.pack_choice import ask_day, ask_norms, ask_pack
from secondread.ui.identity import current_person
from secondread.ui.upload.judge_choice import choose_judge
from secondread.ui.widgets import markup

_WHO_ANSWERS = {
    "rules": "No model. You answer the questions that matter.",
    "llm": "A language model answers, and you can overrule it.",
}


def show_form(db: Database, config: Config) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        title, description = _ask_case()
    with right:
        pack = ask_pack()
        norm_ids = ask_norms(pack) if pack else []
        as_of = ask_day()
        judging = choose_judge(config, _WHO_ANSWERS)
        mode: Mode | None = None
        if judging and judging[0].destination:
            mode = "frugal" if st.checkbox("Ask one question at a time: fewer calls, but slower") else None
    with left:
        sent = st.button("Assess", type="primary", disabled=not (norm_ids and judging))
        id = id_for_new(sent)
        if sent and pack and judging:
            judge, chosen = judging
            try:
                case = case_from(title, description)
                norms.begin(db, chosen, judge, case, pack, norm_ids, mode, id, as_of, current_person())
            except InputError as error:
                markup.notice("failed", error)
            else:
                go_to(id)


def _ask_case() -> tuple[str, str]:
    title = st.text_input(
        "Title", key="case_title", max_chars=TITLE_CHARACTERS, placeholder="Such as: CV screening"
    )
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
            st.session_state.case_description = description_of(case)
        except InputError as error:
            st.session_state.case_problem = f"{upload.name}: {error}"
