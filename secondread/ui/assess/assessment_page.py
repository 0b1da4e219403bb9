"""One assessment on the Assess page: live while a model answers, and a questionnaire for what is left."""

from functools import partial
from typing import Any
from urllib.parse import quote

import streamlit as st

from evaluators.errors import InputError, validated
from secondread import norms
from secondread.config import Config
from secondread.errors import StoreError
from secondread.norms import Assessment
from secondread.norms.judge import chosen_model
from secondread.store.database import Database
from secondread.store.norms.answers import NewAnswer
from secondread.ui.assess import words
from secondread.ui.assess.board import Focus, board
from secondread.ui.assess.rendering import FOLDER
from secondread.ui.identity import current_person
from secondread.ui.widgets import markup

_REFRESH_SECONDS = 0.6


def show_assessment(db: Database, config: Config, id: str) -> None:
    assessment = norms.current(db, id)
    markup.title(assessment.case.title)
    address = f"/api/evaluations/{quote(id, safe='')}/memo"
    markup.text(
        markup.joined(
            markup.muted(f"Started {words.moment(assessment.record.created_at)}"),
            markup.muted(f"Model: {assessment.model}" if assessment.model else "No model: you answer"),
            markup.link("Memo to print", address),
            markup.link("All assessments", markup.url("assess")),
        )
    )
    asking = _asking(db, assessment)
    st.fragment(_live, run_every=_REFRESH_SECONDS if asking else None)(db, config, id, asking)


def _asking(db: Database, assessment: Assessment) -> bool:
    running = norms.is_running(db, assessment.id) and assessment.model is not None
    return running and not all(reading.finished for reading in assessment.readings())


def _live(db: Database, config: Config, id: str, was_asking: bool) -> None:
    running, assessment = norms.is_running(db, id), norms.current(db, id)
    asking = _asking(db, assessment)
    if asking != was_asking:
        st.rerun()
    with st.container():
        if problem := st.session_state.pop("assess_problem", None):
            markup.notice("failed", f"Your answer was not recorded. {problem}")
        if not asking:
            _trouble(db, config, assessment, running)
    component = st.components.v2.component(
        "assess_board", html=_read("board.html"), css=_read("board.css"), js=_read("board.js")
    )
    focus = Focus(st.query_params.get("norm"), st.query_params.get("question"))
    component(
        key="board",
        data=board(assessment, focus, asking),
        on_action_change=partial(_act, db, config, id),
    )


def _trouble(db: Database, config: Config, assessment: Assessment, running: bool) -> None:
    record = assessment.record
    readings = assessment.readings() if assessment.model else []
    cause = next((cause for reading in readings for cause in reading.failures), None) or record.error
    cut_off = not running and record.status in ("pending", "running")
    unanswered = any(not assessment.sheet.answered(key) for reading in readings for key in reading.open)
    if cut_off and all(reading.finished for reading in readings):
        norms.resume(db, config, record.id)
    elif assessment.model and unanswered and chosen_model(record, config) is None:
        markup.notice(
            "flagged",
            f"This assessment used {record.settings['judge']['base_url']}, which this server is not set up "
            "for. The use case is sent nowhere else, so the open questions are yours to answer.",
        )
    elif cause or cut_off:
        with st.container(horizontal=True, vertical_alignment="center"):
            stopped = "The server stopped during this assessment. The answers so far are kept."
            markup.notice("failed", f"Some questions got no answer. {cause}" if cause else stopped)
            st.button("Ask the rest", on_click=norms.resume, args=(db, config, record.id))


def _act(db: Database, config: Config, id: str) -> None:
    """Handle an action on the board. An answer names the question that was on screen at the time."""
    action: dict[str, Any] = st.session_state["board"].get("action") or {}
    if "answer" in action:
        try:
            given = {name: action.get(name, "") for name in ("question", "answer", "note")}
            by = {"person": current_person().name, "verified": current_person().verified}
            norms.answer(db, config, id, validated(NewAnswer, given | by))
        except (InputError, StoreError) as error:
            st.session_state.assess_problem = str(error)
    for name, value in action.get("focus", {}).items():
        if value:
            st.query_params[name] = value
        else:
            st.query_params.pop(name, None)


def _read(name: str) -> str:
    return (FOLDER / name).read_text(encoding="utf-8")
