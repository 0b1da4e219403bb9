"""Long lists, a page at a time. The URL holds the last id of the page before."""

from collections.abc import Callable
from typing import TypeVar

import streamlit as st

from secondread.ui.frame import number_in_url

Entry = TypeVar("Entry")

_PAGE = 50


def paged(
    fetch: Callable[[int, int | None], list[Entry]],
    draw: Callable[[list[Entry]], None],
    id_of: Callable[[Entry], int],
) -> bool:
    """Draw one page, and return False if it is empty. `fetch` takes a limit and the id to go on from."""
    after = number_in_url("after")
    found = fetch(_PAGE + 1, after)
    if found:
        draw(found[:_PAGE])
    with st.container(horizontal=True):
        if after is not None:
            st.button("Back to the start", on_click=st.query_params.__delitem__, args=("after",))
        if len(found) > _PAGE:
            following = {"after": str(id_of(found[_PAGE - 1]))}
            st.button(f"Next {_PAGE}", on_click=st.query_params.update, args=(following,))
    return bool(found)
