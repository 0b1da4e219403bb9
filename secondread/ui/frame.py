"""What surrounds every page: navigation, styles, and failures put in plain words."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any, Literal, NoReturn

import streamlit as st

from evaluators.errors import InputError
from secondread.errors import NotFoundError, StoreError
from secondread.paths import ROOT
from secondread.review.people import ForbiddenError
from secondread.ui import STATIC
from secondread.ui.identity import current_person, identify
from secondread.ui.widgets import markup


@dataclass(frozen=True)
class PageEntry:
    """A file of pages/ in the navigation. The first is the home page."""

    name: str
    title: str
    menu: str = ""
    leads_only: bool = False


def show(entries: list[PageEntry]) -> None:
    st.set_page_config(page_icon=STATIC / "icon.svg", layout="wide")
    st.logo(STATIC / "logo.svg", size="large")
    st.html(STATIC / "pages.css")
    with st.container(key="top_bar"):
        script = (STATIC / "top_bar.js").read_text(encoding="utf-8")
        st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)
    identify()
    leads = current_person().leads
    menus: dict[str, list[st.Page]] = defaultdict(list)
    for entry in entries:
        # Every page stays known, so that a link to one gives a reason and not "page not found".
        visibility: Literal["visible", "hidden"] = "visible" if leads or not entry.leads_only else "hidden"
        path, home = ROOT / "pages" / f"{entry.name}.py", entry is entries[0]
        page = st.Page(path, title=entry.title, url_path=entry.name, default=home, visibility=visibility)
        menus[entry.menu].append(page)
    current = st.navigation(menus, position="top")
    st.set_page_config(page_title=f"{current.title} · Second Read")
    try:
        if current.visibility == "hidden":
            current_person().require_lead("open this page")
        current.run()
    except (InputError, NotFoundError, ForbiddenError, StoreError) as error:
        markup.notice("failed", error)


def button_to(name: str, label: str, *, primary: bool = True, **query: Any) -> None:
    if st.button(label, type="primary" if primary else "secondary"):
        go_to(name, **query)


def go_to(name: str, **query: Any) -> NoReturn:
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
    if not current_person().leads:
        markup.notice("plain", "Nothing has been evaluated yet. A lead uploads the output for you to review.")
        button_to("assess", "Assess a use case", primary=False)
        return
    markup.notice("plain", "Nothing has been evaluated yet. Start by uploading your pipeline's output.")
    with st.container(horizontal=True):
        button_to("upload", "Upload files")
        button_to("upload", "Paste a text", primary=False, way="paste")
