"""The review screen as plain Streamlit would have it: a button, and a rerun of the whole page.

It shares the product's store and queries, and caches the decision, so only the way of drawing differs.
"""

from html import escape
from typing import Any

import streamlit as st

from secondread.paths import database_path
from secondread.store.database import Database
from secondread.store.reports import blobs
from secondread.store.reviews.history import NewReview
from secondread.store.reviews.queue import ItemFilter, find_items
from secondread.store.reviews.submission import add_review


@st.cache_resource
def database() -> Database:
    return Database(database_path())


@st.cache_resource
def blocks(hash: str) -> Any:
    with database().read() as session:
        return blobs.load(session, hash)["blocks"]


def approve(key: int) -> None:
    add_review(database(), NewReview(item=key, verdict="approve", reviewer="benchmark"))


[item] = find_items(database(), ItemFilter(order="subject"), 1)
cited = {mark.span.block for mark in item.marks}
left, right = st.columns(2)
left.text(item.text)
left.button("Approve", shortcut="A", on_click=approve, args=(item.key,))
paragraphs = (
    f'<p style="background: {"gold" if block["id"] in cited else "none"}">{escape(block["text"])}</p>'
    for block in blocks(item.documents[0])
)
right.container(height=600).html(f'<div id="desk" data-item="{item.key}">{"".join(paragraphs)}</div>')
