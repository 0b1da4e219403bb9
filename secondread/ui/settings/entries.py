"""What the Settings page's lists of rules share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

from evaluators.errors import InputError
from secondread.settings.firm_rules import FirmRules
from secondread.ui.identity import current_person
from secondread.ui.widgets import markup


@contextmanager
def saving(done: str) -> Iterator[None]:
    """Show a refusal beside what was typed, or else draw the page again with the change."""
    try:
        yield
    except InputError as error:
        markup.notice("failed", error)
        return
    st.toast(done)
    st.rerun()


def origin(settings: FirmRules, section: str, name: str) -> object:
    return markup.muted("this page" if settings.is_saved(section, name) else "the configuration file")


def offer_removal(settings: FirmRules, section: str, label: str, title: Callable[[str], str] = str) -> None:
    if not (saved := sorted(settings.saved.get(section, {}))):
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox(label, saved, None, title, placeholder="Choose one")
        pressed = st.button("Remove", key=f"remove from {section}", disabled=name is None)
    if pressed and name:
        with saving("It is removed."):
            settings.remove(current_person(), section, name)
