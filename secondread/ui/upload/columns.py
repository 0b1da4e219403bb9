"""The user says what a table's columns hold."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import islice

import streamlit as st

from evaluators.errors import InputError
from evaluators.files import File, Table, read_table
from evaluators.files.tables.layout import Layout, known_columns
from secondread import wording
from secondread.intake.layouts import headers_for, layouts
from secondread.ui.widgets import markup

_ROWS_SHOWN = 2
_COLUMNS_SHOWN = 10
_CHARACTERS_SHOWN = 40


@dataclass(frozen=True)
class Preview:
    name: str
    start: Table
    """Its header and first rows."""
    rows: int


def preview(file: File) -> Preview | None:
    """Read the start of a table. One that can't be read gives None, and the list of files says why."""
    try:
        table = read_table(file, known_columns(layouts()), lenient=True)
    except InputError:
        return None
    return Preview(file.name, replace(table, rows=table.rows[:_ROWS_SHOWN], faults={}), len(table.rows))


def ask_columns(table: Preview, key: str, expanded: bool) -> Mapping[str, str] | None:
    """Return the headers to read in place of the table's own, once the user has confirmed them."""
    columns = table.start.columns
    name = " ".join(table.name.replace("`", "'").split())  # A label is Markdown, except in a code span.
    label = f"Say what the columns of `{name}` hold ({wording.counted(table.rows, 'row')})"
    with st.expander(label, expanded, key=f"columns {key} {expanded}"):
        _show(table.start)
        likeliest = max(layouts(), key=lambda layout: len(layout.found_in(columns)))
        layout = st.radio(
            "What a row is",
            layouts(),
            layouts().index(likeliest),
            lambda layout: f"Each row is {layout.row}",
            key=f"layout {key}",
            horizontal=True,
            label_visibility="collapsed",
        )
        chosen = _choices(layout, columns, key)
        problem = layout.problem(chosen)
        with st.container(horizontal=True, vertical_alignment="center"):
            confirmed = st.button("Use these columns", key=f"use {key}", disabled=bool(problem))
            if problem:
                st.caption(problem)
    return headers_for(layout, chosen, columns) if confirmed and not problem else None


def _show(table: Table) -> None:
    def cut(text: str) -> str:
        return text if len(text) <= _CHARACTERS_SHOWN else f"{text[: _CHARACTERS_SHOWN - 1]}…"

    shown = list(islice(table.columns, _COLUMNS_SHOWN))
    markup.table(
        [cut(table.columns[column]) for column in shown],
        ([cut(row.cells[column]) for column in shown] for row in table.rows),
    )


def _choices(layout: Layout, columns: Mapping[str, str], key: str) -> dict[str, str]:
    found, options = layout.found_in(columns), list(columns)
    chosen: dict[str, str] = {}
    with st.container(horizontal=True):
        for field in layout.columns:
            column = st.selectbox(
                field.label,
                options,
                None,
                columns.__getitem__,
                key=_preset(f"column {key} {layout.row} {field.name}", found.get(field.name)),
                placeholder="Choose" if field.needed else "None",
                width=165,
            )
            chosen |= {field.name: column} if column else {}
    return chosen


def _preset(key: str, value: str | None) -> str:
    """Preset a box through the session's state, since a box with a default can't be cleared."""
    st.session_state.setdefault(key, value)
    return key
