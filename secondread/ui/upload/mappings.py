"""The column mappings that an upload is read with: this session's, the remembered and the configured."""

from collections.abc import Mapping

import streamlit as st

from secondread.intake.column_names import Mappings, configured_names
from secondread.server.lifespan import server
from secondread.store.column_mappings import remember_mapping, remembered_mappings
from secondread.ui.identity import current_person


def known_mappings() -> Mappings:
    own = st.session_state.get("column_mappings", [])
    return Mappings([*own, *remembered_mappings(server().db)], configured_names(server().config))


def confirm_mapping(headers: Mapping[str, str]) -> None:
    """Use a mapping from now on: a lead's for everyone, and anyone else's in their own session."""
    if current_person().leads:
        remember_mapping(server().db, current_person(), headers)
    else:
        st.session_state.column_mappings = [headers, *st.session_state.get("column_mappings", [])]
