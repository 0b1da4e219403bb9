"""What surrounds every page: navigation, styles, and failures put in plain words."""

from typing import Any

import streamlit as st
from streamlit.navigation.page import Page

from evaluators.errors import InputError
from secondread.errors import NotFoundError, StoreError
from secondread.paths import ROOT
from secondread.ui import STATIC, markup


def page(name: str, title: str, *, default: bool = False) -> Page:
    return st.Page(ROOT / "pages" / f"{name}.py", title=title, url_path=name, default=default)


def show(pages: list[Page]) -> None:
    current = st.navigation(pages, position="top")
    st.set_page_config(
        page_title=f"{current.title} · Second Read", page_icon=STATIC / "icon.svg", layout="wide"
    )
    st.logo(STATIC / "logo.svg", size="large")
    st.html(STATIC / "pages.css")
    try:
        current.run()
    except (InputError, NotFoundError, StoreError) as error:
        markup.notice("failed", error)


def button_to(name: str, label: str, *, primary: bool = True, **query: Any) -> None:
    if st.button(label, type="primary" if primary else "secondary"):
        given = {key: str(value) for key, value in query.items() if value not in (None, "")}
        st.switch_page(ROOT / "pages" / f"{name}.py", query_params=given)


def number_in_url(name: str) -> int | None:
    value = st.query_params.get(name)
    if not value:
        return None
    if not (value.isdecimal() and len(value) < 19):
        raise NotFoundError(f"This link is damaged: its {name} should be a number.")
    return int(value)


def nothing_stored() -> None:
    markup.notice("plain", "Nothing has been evaluated yet. Start by uploading your pipeline's output.")
    button_to("upload", "Upload files")
