"""Settings as a table to read, and as a form to change."""

from collections.abc import Iterator, Mapping
from typing import Any

import streamlit as st

from secondread import wording
from secondread.ui.widgets import markup


def settings_table(settings: Mapping[str, Any]) -> None:
    markup.table(["Setting", "Value"], ([".".join(path), _shown(value)] for path, value in _leaves(settings)))


def settings_line(settings: Mapping[str, Any]) -> str:
    return ", ".join(f"{'.'.join(path)}: {_shown(value) or 'none'}" for path, value in _leaves(settings))


def settings_form(settings: Mapping[str, Any], key: str) -> dict[str, Any]:
    """Show a field per setting. What is typed stays text, for the evaluator's model to read or refuse."""
    changed: dict[str, Any] = {}
    columns = st.columns(3)
    for number, (path, value) in enumerate(_leaves(settings)):
        column, name = columns[number % 3], f"{key}.{'.'.join(path)}"
        label = " › ".join(wording.humanised(part) for part in path[-2:])
        section = changed
        for part in path[:-1]:
            section = section.setdefault(part, {})
        if isinstance(value, bool):
            section[path[-1]] = column.checkbox(label, value, key=name)
            continue
        typed = column.text_input(label, _shown(value), key=name).strip()
        parts = [part.strip() for part in typed.split(",") if part.strip()]
        section[path[-1]] = value if typed == _shown(value) else parts if isinstance(value, list) else typed
    return changed


def _leaves(settings: Mapping[str, Any], path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    for name, value in settings.items():
        if isinstance(value, Mapping):
            yield from _leaves(value, (*path, name))
        elif isinstance(value, list) and value and all(isinstance(entry, Mapping) for entry in value):
            yield from _leaves({str(n): entry for n, entry in enumerate(value, 1)}, (*path, name))
        else:
            yield (*path, name), value


def _shown(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return (
        {True: "yes", False: "no"}[value] if isinstance(value, bool) else "" if value is None else str(value)
    )
