"""Mounts the review screen, which is drawn by the scripts in static/."""

import streamlit as st

from secondread.store.reviews.queue import ItemFilter
from secondread.ui import STATIC
from secondread.ui.identity import current_person


def review_screen(wanted: ItemFilter, first: int | None) -> None:
    component = st.components.v2.component(
        "review_desk", html=_read("desk.html"), css=_read("desk.css", "reader.css"), js=_read("mount.js")
    )
    person = current_person().model_dump()
    component(
        key="desk", data={"filter": wanted.model_dump(exclude_none=True), "item": first, "person": person}
    )


def _read(*names: str) -> str:
    return "\n".join((STATIC / name).read_text(encoding="utf-8") for name in names)
