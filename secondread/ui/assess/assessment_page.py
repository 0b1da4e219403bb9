"""One assessment on the Assess page: live while a model answers, and a questionnaire for what is left."""

from dataclasses import asdict, fields, replace
from functools import partial
from typing import Any
from urllib.parse import quote

import streamlit as st

from evaluators.errors import InputError, validated
from evaluators.norms.logic.timing import spelled
from secondread import norms
from secondread.config import Config
from secondread.errors import NotFoundError, StoreError
from secondread.norms import Assessment
from secondread.norms.conclusion import older_law
from secondread.norms.interview import Reply
from secondread.norms.judge import chosen_model
from secondread.store.database import Database
from secondread.store.norms.answers import NewAnswer
from secondread.ui.assess import words
from secondread.ui.assess.board import Focus, board
from secondread.ui.assess.change_page import CHANGES
from secondread.ui.assess.forms import go_to
from secondread.ui.assess.rendering import FOLDER
from secondread.ui.identity import current_person
from secondread.ui.widgets import markup

_REFRESH_SECONDS = 0.6


def show_assessment(db: Database, config: Config, id: str) -> None:
    try:
        assessment = norms.current(db, id)
    except NotFoundError:
        if st.session_state.get("deleted_assessment") == id:  # The second half of a double click.
            go_to(None)
        raise
    change = CHANGES.get(st.query_params.get("change", ""))
    markup.title(assessment.case.title)
    back = [markup.link("Back to the assessment", markup.url("assess", id=id))]
    markup.text(
        markup.joined(
            markup.muted(f"Started {words.moment(assessment.record.created_at)}"),
            markup.muted(f"As of {spelled(assessment.as_of)}"),
            markup.muted(f"Model: {assessment.model}" if assessment.model else "No model: you answer"),
            *(back if change else _links(id)),
            markup.link("All assessments", markup.url("assess")),
        )
    )
    if change:
        change(db, config, assessment)
        return
    if warning := older_law(assessment):
        again = markup.link(
            "Make it again, keeping answers", markup.url("assess", id=id, change="make-again")
        )
        markup.notice("flagged", markup.lines(warning, again))
    # A refresh may be sent with the address as it was before a click, so only a whole run reads that.
    if not st.session_state.pop("assess_refreshing", False):
        st.session_state.assess_focus = Focus(*(st.query_params.get(field.name) for field in fields(Focus)))
    asking = norms.is_asking(db, assessment)
    st.fragment(_live, run_every=_REFRESH_SECONDS if asking else None)(db, config, id, asking)


def _links(id: str) -> list[object]:
    offered = [name for name in CHANGES if name != "delete" or current_person().leads]
    memo = f"/api/evaluations/{quote(id, safe='')}/memo"
    return [
        markup.link("Memo for Word", f"{memo}/docx"),
        markup.link("Memo to print", memo),
        *(
            markup.link(name.replace("-", " ").capitalize(), markup.url("assess", id=id, change=name))
            for name in offered
        ),
    ]


def _live(db: Database, config: Config, id: str, was_asking: bool) -> None:
    try:
        running, assessment = norms.is_running(db, id), norms.current(db, id)
    except NotFoundError:  # Someone else deleted it. The whole page says so.
        st.rerun()
    asking = norms.is_asking(db, assessment)
    if asking != was_asking:
        st.session_state.assess_refreshing = True
        st.rerun()
    with st.container():
        if problem := st.session_state.pop("assess_problem", None):
            markup.notice("failed", f"Your answer was not recorded. {problem}")
        if not asking:
            _trouble(db, config, assessment, running)
    component = st.components.v2.component(
        "assess_board", html=_read("board.html"), css=_read("board.css"), js=_read("board.js")
    )
    component(
        key="board",
        data={
            "parts": board(assessment, st.session_state.assess_focus, asking, current_person().name),
            "heard": st.session_state.get("assess_heard"),
        },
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
    by = current_person()
    try:
        match action.get("act"):
            case "answer" | "undo" as act:
                given = {name: action.get(name, "") for name in ("question", "answer", "note")}
                given |= {"person": by.name, "verified": by.verified}
                given |= {"answer": "withdrawn"} if act == "undo" else {}
                norms.answer(db, config, id, validated(NewAnswer, given))
            case "screen":
                norms.answer_screen(db, config, by, id, validated(Reply, action.get("reply")))
            case "withdraw":
                norms.withdraw(db, config, by, id, str(action.get("question")))
            case "stop":
                norms.stop(db, by, id)
    except (InputError, NotFoundError, StoreError) as error:
        st.session_state.assess_problem = str(error)
    st.session_state.assess_heard = action.get("at")
    focus = st.session_state.assess_focus = replace(st.session_state.assess_focus, **action.get("focus", {}))
    st.query_params.from_dict({name: value for name, value in {"id": id, **asdict(focus)}.items() if value})


def _read(name: str) -> str:
    return (FOLDER / name).read_text(encoding="utf-8")
