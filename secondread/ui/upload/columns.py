"""The user says what a table's columns hold."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

import streamlit as st

from evaluators.errors import InputError
from evaluators.files import File, Table
from evaluators.files.tables.layout import KEPT, SAMPLE, Layout
from secondread import wording
from secondread.intake.column_names import Mappings
from secondread.intake.layouts import headers_for, layouts
from secondread.ui.widgets import markup

_ROWS_SHOWN = 2
_COLUMNS_SHOWN = 10
_CHARACTERS_SHOWN = 40
_NONE = Mappings()


@dataclass(frozen=True)
class Preview:
    name: str
    start: Table
    """Its header and first rows."""
    rows: int
    headers: Mapping[str, str] | None = None
    """The mapping that it is read with, if one is known."""


def preview(file: File, mappings: Mappings = _NONE) -> Preview | None:
    """Read the start of a table. One that can't be read gives None, and the list of files says why."""
    try:
        table = mappings.read(file)
    except InputError:
        return None
    headers = None
    with suppress(InputError):  # The configuration's names are for other tables.
        headers = mappings.headers(table)
    return Preview(file.name, replace(table, rows=table.rows[:SAMPLE], faults={}), len(table.rows), headers)


def ask_columns(table: Preview, key: str, expanded: bool) -> Mapping[str, str] | None:
    """Return the headers to read in place of the table's own, once the user has confirmed them."""
    columns = table.start.columns
    name = " ".join(table.name.replace("`", "'").split())  # A label is Markdown, except in a code span.
    label = f"Say what the columns of `{name}` hold ({wording.counted(table.rows, 'row')})"
    with st.expander(label, expanded, key=f"columns {key} {expanded}"):
        _show(table.start)
        likeliest = max(layouts(), key=lambda layout: len(_proposed(layout, table)))
        layout = st.radio(
            "What a row is",
            layouts(),
            layouts().index(likeliest),
            lambda layout: f"Each row is {layout.row}",
            key=f"layout {key}",
            horizontal=True,
            label_visibility="collapsed",
        )
        chosen = _choices(layout, columns, _proposed(layout, table), key)
        checked = _ask_checked(layout, table, chosen, key)
        problem = layout.problem(chosen)
        with st.container(horizontal=True, vertical_alignment="center"):
            confirmed = st.button("Use these columns", key=f"use {key}", disabled=bool(problem))
            if problem:
                st.caption(problem)
    return headers_for(layout, chosen, columns, checked) if confirmed and not problem else None


def _proposed(layout: Layout, table: Preview) -> dict[str, str]:
    if table.headers is None:
        return layout.proposed(table.start)
    names = {column.name for column in layout.columns}
    return {name: key for key, name in table.headers.items() if name in names}


def _ask_checked(layout: Layout, table: Preview, chosen: Mapping[str, str], key: str) -> list[str] | None:
    if layout.checked is None:
        return None
    further = [column for column in table.start.columns if column not in chosen.values()]
    proposed = layout.checked(table.start, chosen)
    if said := table.headers:
        proposed = [column for column in further if not said[column].startswith(KEPT)]
    return st.multiselect(
        "Further columns whose figures and periods are checked against the source",
        further,
        proposed,
        table.start.columns.__getitem__,
        key=f"checked {key} {further}",
        placeholder="None: all are only kept",
    )


def _show(table: Table) -> None:
    def cut(text: str) -> str:
        return text if len(text) <= _CHARACTERS_SHOWN else f"{text[: _CHARACTERS_SHOWN - 1]}…"

    shown = list(islice(table.columns, _COLUMNS_SHOWN))
    markup.table(
        [cut(table.columns[column]) for column in shown],
        ([cut(row.cells[column]) for column in shown] for row in table.rows[:_ROWS_SHOWN]),
    )


def _choices(
    layout: Layout, columns: Mapping[str, str], found: Mapping[str, str], key: str
) -> dict[str, str]:
    options = list(columns)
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
