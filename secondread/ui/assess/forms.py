"""What the forms that make or change an assessment share."""

import uuid
from typing import NoReturn

import streamlit as st

TITLE_CHARACTERS = 120


def id_for_new(sent: bool) -> str:
    """Return the id of the assessment that a form makes. Both halves of a double click get the same one."""
    if not sent or "new_assessment" not in st.session_state:
        st.session_state.new_assessment = str(uuid.uuid4())
    return str(st.session_state.new_assessment)


def go_to(id: str | None) -> NoReturn:
    """Open an assessment or, without one, the list."""
    st.query_params.from_dict({"id": id} if id else {})
    st.rerun()
