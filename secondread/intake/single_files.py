"""Reads a file that no evaluator paired with others, or says why it is of no use."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from evaluators.errors import InputError
from evaluators.evaluator import Evaluator
from evaluators.files import (
    DOCUMENT_SUFFIXES,
    JSON_SUFFIXES,
    TABLE_SUFFIXES,
    File,
    Records,
    column_key,
    read_records,
)
from evaluators.files.companions import PLAIN_SUFFIXES
from evaluators.files.documents.formats import check_opens
from evaluators.files.tables.layout import known_columns
from evaluators.registry import EVALUATORS
from secondread.intake.layouts import layouts

_COLUMNS_NAMED = 8
_STRAY = "is no pipeline output, and belongs to none that came with it"


def inputs_in(file: File, kind: str | None) -> Iterator[tuple[str, Any]]:
    """Yield the name of each input, with its data or an `InputError`."""
    try:
        if not file.by_line:
            _check_content(file)
        records = read_records(file, known_columns(layouts()))
        if rows := _known_rows(records, kind):
            records = rows
        elif not file.by_line:
            _check_use(records)
    except InputError as error:
        yield file.name, InputError(f"a part of it {error}") if file.by_line else error
        return
    if records.format == "list" and not is_list_of_inputs(records.whole, kind):
        yield file.name, records.whole
    else:
        yield from ((file.name + records.place(number), data) for number, data in records.numbered.items())


def damage_of(file: File) -> str | None:
    """Say why a table or a document can't be read, if so. Any other file is of no use either way."""
    try:
        if file.suffix in TABLE_SUFFIXES | DOCUMENT_SUFFIXES and not file.content:
            return None if file.suffix in PLAIN_SUFFIXES else "is empty"
        if file.suffix in TABLE_SUFFIXES:
            read_records(file, known_columns(layouts()))
        elif file.suffix in DOCUMENT_SUFFIXES:
            check_opens(file)
    except InputError as error:
        return str(error)
    return None


def is_input(data: Any, kind: str | None) -> bool:
    return any(evaluator.recognises(data) for evaluator in evaluators_of(kind))


def is_list_of_inputs(data: Any, kind: str | None) -> bool:
    """Tell a list of inputs from a list that is one input, as a bare list of requirements is."""
    return isinstance(data, list) and not is_input(data, kind) and any(is_input(part, kind) for part in data)


def evaluators_of(kind: str | None) -> list[Evaluator]:
    return [evaluator for evaluator in EVALUATORS.values() if kind in (None, evaluator.kind)]


def _check_content(file: File) -> None:
    """Refuse a file that is neither a table nor anything like JSON."""
    if file.suffix == ".zip":
        raise InputError("is a zip inside a zip; unpack the outer one")
    if not file.content:
        raise InputError("is empty")
    if file.suffix in TABLE_SUFFIXES:
        return
    try:
        start = file.text.lstrip()[:1]
    except InputError as error:
        raise InputError(_STRAY) if file.suffix in DOCUMENT_SUFFIXES else error from None
    if not start:
        raise InputError("is empty")
    if file.suffix not in JSON_SUFFIXES and start not in "{[":
        raise InputError(_STRAY)


def _known_rows(records: Records, kind: str | None) -> Records | None:
    """Return a table's rows under the names of a layout, if that makes them inputs of its evaluator."""
    headers = {column_key(header): header for header in records.columns}
    for evaluator in evaluators_of(kind) if headers else ():
        for layout in evaluator.tables:
            if layout.problem(found := layout.found_in(headers)):
                continue
            names = {headers[key]: name for name, key in found.items()}
            rows = {n: {names.get(h, h): cell for h, cell in row.items()} for n, row in records.sound.items()}
            if any(map(evaluator.recognises, rows.values())):
                return replace(records, numbered=records.numbered | rows)
    return None


def _check_use(records: Records) -> None:
    """Refuse what is only a companion of other files, and a table of unknown columns."""
    for evaluator in EVALUATORS.values():
        if reason := evaluator.why_unused(records):
            raise InputError(reason)
    if records.format == "table":
        names = [name[:40] for name in records.columns]
        listed = ", ".join(names[:_COLUMNS_NAMED]) + (", ..." if len(names) > _COLUMNS_NAMED else "")
        raise InputError(
            f"is a table whose columns weren't recognised: {listed}. "
            "Rename them, name them with --columns, or map them on the Upload page"
        )
