"""The user says which document is the AI's text, and which are its sources."""

from collections.abc import Mapping, Sequence

import streamlit as st

from evaluators.files import File
from secondread.intake import Input, Refusal
from secondread.intake.pairings import Pairing
from secondread.ui.widgets import markup

TEXT_KINDS = {"answers": "An answer or a memo", "summaries": "A summary of one document"}

Paired = dict[Pairing, Sequence[Input | Refusal]]


def offer_pairing(documents: Mapping[str, File], found: Sequence[Input | Refusal], paired: Paired) -> None:
    """Add a pairing to `paired`, or take one away. The form is open while a document is of no use."""
    if len(documents) < 2:
        return
    unused = any(isinstance(entry, Refusal) and entry.name in documents for entry in found)
    with st.expander(
        "Say which file is the AI's text, and which its source", unused, key=f"pairing {unused}"
    ):
        for number, pairing in enumerate(list(paired)):
            with st.container(horizontal=True, vertical_alignment="center"):
                markup.text(f"{pairing.text} is checked against {', '.join(pairing.sources)}.")
                if st.button("Undo", key=f"unpair {number}"):
                    del paired[pairing]
                    st.rerun()
        if chosen := _ask(documents, [pairing.text for pairing in paired]):
            with st.spinner("Reading the files"):
                paired[chosen] = chosen.read(documents)
            st.rerun()


def _ask(documents: Mapping[str, File], texts: Sequence[str]) -> Pairing | None:
    with st.container(horizontal=True):
        free = [name for name in documents if name not in texts]
        text = st.selectbox("The AI's text", free, None, key=f"text {free}", placeholder="Choose a file")
        others = [name for name in documents if name != text]
        only = others if text and len(others) == 1 else None
        sources = st.multiselect(
            "Its source", others, only, key=f"sources {text} {free}", placeholder="Choose one or more files"
        )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        kinds = list(TEXT_KINDS)[::-1] if len(sources) < 2 else ["answers"]
        kind = st.radio("The text is", kinds, format_func=TEXT_KINDS.__getitem__, horizontal=True)
        asked = st.button("Pair these files", disabled=not (text and sources))
    return Pairing(text, tuple(sources), kind) if asked and text and sources else None
