"""Requirements files among a folder's files, each with the chunks or the regulation that goes with it.

A bundle's data is the state as it came. A list or a table's rows become its `requirements`. The key
`secondread` holds the rest: `file`, `format` (`state`, `list`, `lines` or `table`), a table's `columns`,
`lines` and `delimiter`, the rows that were `refused`, and the `chunks`, `schema_map` or `document` that came
from other files.
"""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

from evaluators.document import Document
from evaluators.errors import InputError
from evaluators.evaluator import Hints
from evaluators.files import (
    DOCUMENT_SUFFIXES,
    JSON_SUFFIXES,
    TABLE_SUFFIXES,
    Bundle,
    File,
    TableError,
    json_lines,
    numbered,
    read_document,
    read_table,
)
from evaluators.files.surrogates import well_formed
from evaluators.files.tables.notation import settle_dates, settle_numbers
from evaluators.requirements.formats.chunks import CHUNK_TEXT, is_chunk, read_chunks
from evaluators.requirements.formats.fields import NUMERIC, SPELLINGS, key_of, read_requirement
from evaluators.requirements.formats.reader import MAX_REQUIREMENTS, ORIGIN, is_requirement, read, recognises
from evaluators.requirements.model import Requirement
from evaluators.search.whole_words import skeleton

_COLUMNS = {*CHUNK_TEXT, *(key for spellings in SPELLINGS.values() for key in spellings)}
_ABOUT_THE_FOLDER = re.compile(r"readme|licen[cs]e|changelog|notes?|sources", re.IGNORECASE)
_QUOTES_TRIED = 200
_BAD_LINES_TRIED = 5


@dataclass(frozen=True)
class _Parsed:
    file: File
    data: Any
    origin: dict[str, Any]
    faults: dict[int, str] = field(default_factory=dict)
    """By line, why a row couldn't be read."""


def gather(files: Sequence[File], hints: Hints) -> list[Bundle]:
    if hints.kind not in (None, "requirements"):
        return []
    bundles, parsed = [], []
    for file in files:
        try:
            parsed += _parse(file) if not _same(file, hints.source) else []
        except InputError as error:
            if file.suffix in TABLE_SUFFIXES and (
                hints.kind or (isinstance(error, TableError) and _tells(error.header))
            ):
                bundles.append(Bundle(file.name, [file], error))
    extractions = [entry for entry in parsed if _is_extraction(entry, hints)]
    others = [entry for entry in parsed if not any(entry is taken for taken in extractions)]
    documents = [file for file in files if file.suffix in DOCUMENT_SUFFIXES and not _same(file, hints.source)]
    for entry in map(_without_bad_rows, extractions):
        if lacking := _lacking_column(entry):
            bundles.append(Bundle(entry.file.name, [entry.file], lacking))
            continue
        bundles += [
            Bundle(f"{entry.file.name}, line {line}", [entry.file], InputError(fault))
            for line, fault in sorted(entry.faults.items())
        ]
        if entry.faults and not entry.data:
            continue
        state = entry.data if isinstance(entry.data, dict) else {"requirements": entry.data}
        kept = state.get(ORIGIN)
        origin = entry.origin | (kept if isinstance(kept, dict) else {})
        used = [entry.file]
        data: Any = state | {ORIGIN: origin}
        try:
            _add_source(origin, used, data, others, documents, hints)
        except InputError as error:
            data = error
        line = entry.origin.get("line")
        bundles.append(Bundle(entry.file.name + (f", line {line}" if line else ""), used, data))
    return bundles


def _same(file: File, other: File | None) -> bool:
    return other is not None and file.name == other.name


def _lacking_column(entry: _Parsed) -> InputError | None:
    header = entry.origin.get("columns")
    if header is None or set(map(key_of, header)) & set(SPELLINGS["rule_description"]):
        return None
    return InputError(f"has no column `rule_description`, only: {', '.join(header)}")


def _without_bad_rows(entry: _Parsed) -> _Parsed:
    """Each is refused by itself. When all are bad the fault is the table's, and `read` names the first."""
    if "lines" not in entry.origin or len(entry.data) > MAX_REQUIREMENTS:
        return entry
    rows, faults = dict(zip(entry.origin["lines"], entry.data, strict=True)), dict(entry.faults)
    for line, row in rows.items():
        try:
            read_requirement(well_formed(row), "", line, 1)
        except InputError as error:
            faults[line] = str(error).removeprefix(": ")
    kept = {line: row for line, row in rows.items() if line not in faults}
    if not faults or not kept:
        return entry
    refused = [{"line": line, "fault": why, "row": rows.get(line)} for line, why in sorted(faults.items())]
    origin = entry.origin | {"lines": list(kept), "refused": refused}
    return _Parsed(entry.file, list(kept.values()), origin, faults)


def _parse(file: File) -> list[_Parsed]:
    origin: dict[str, Any] = {"file": file.basename}
    if file.suffix in TABLE_SUFFIXES:
        table = read_table(file, _COLUMNS, lenient=True)
        settle_dates(table)
        settle_numbers(table, [key for key in table.columns if key.removeprefix("attributes_") in NUMERIC])
        rows = [{table.columns[key]: cell for key, cell in row.cells.items()} for row in table.rows]
        origin |= {"format": "table", "columns": list(table.columns.values()), "delimiter": table.delimiter}
        return [_Parsed(file, rows, origin | {"lines": [row.line for row in table.rows]}, table.faults)]
    if file.suffix not in JSON_SUFFIXES:
        return []
    with suppress(InputError):
        if not is_requirement(file.json):
            return [
                _Parsed(
                    file, file.json, origin | {"format": "list" if isinstance(file.json, list) else "state"}
                )
            ]
        return [_Parsed(file, [file.json], origin | {"format": "lines"})]
    lines, faults = dict[int, Any](), dict[int, str]()
    for number, data in json_lines(file):
        if not isinstance(data, InputError):
            lines[number] = data
        elif len(faults) >= _BAD_LINES_TRIED and not lines:
            return []
        else:
            faults[number] = str(data)
    if file.suffix == ".json" and len(faults) >= len(lines):
        return []  # Indented JSON that is broken, of which a line may happen to be a whole object.
    if lines and all(recognises(data) for data in lines.values()):
        states = [
            _Parsed(file, data, {"file": f"{file.basename}, line {n}", "format": "state", "line": n})
            for n, data in lines.items()
        ]
        states[0].faults.update(faults)
        return states
    records = sum(is_requirement(data) or is_chunk(data) for data in lines.values())
    origin |= {"format": "lines", "lines": list(lines)}
    return [_Parsed(file, list(lines.values()), origin, faults)] if 2 * records > len(lines) else []


def _is_extraction(entry: _Parsed, hints: Hints) -> bool:
    if entry.origin["format"] == "lines":
        return any(map(is_requirement, entry.data))
    if entry.origin["format"] != "table":
        return recognises(entry.data)
    header = entry.origin["columns"]
    return _tells(header) or (hints.kind is not None and not is_chunk(dict.fromkeys(header)))


def _tells(header: Iterable[str]) -> bool:
    columns = dict.fromkeys(map(key_of, header))
    described = any(key in columns for key in ("description", "requirement"))
    return is_requirement(columns) or (
        described and any(k in columns for k in ("quote", "confidence", "type"))
    )


def _chunks_in(entry: _Parsed) -> list[Any]:
    chunks = entry.data.get("chunks") if isinstance(entry.data, dict) else entry.data
    return chunks if isinstance(chunks, list) and any(map(is_chunk, chunks[:_BAD_LINES_TRIED])) else []


def _sound_chunks(entry: _Parsed) -> list[Any]:
    _check_lines(entry, f"its source {entry.file.basename} ")
    return _chunks_in(entry)


def _check_lines(chunks: _Parsed, whose: str) -> None:
    """No chunk may be left out, or the quotes from it would look invented."""
    if chunks.faults:
        line, fault = min(chunks.faults.items())
        raise InputError(f"{whose}has a bad line: line {line} {fault}")


def _add_source(
    origin: dict[str, Any],
    used: list[File],
    state: dict[str, Any],
    others: list[_Parsed],
    documents: list[File],
    hints: Hints,
) -> None:
    for entry in others:
        if isinstance(entry.data, dict) and "discovered_label" in str(entry.data.get("entities")):
            origin["schema_map"] = entry.data
            used.append(entry.file)
    chunked = [entry for entry in others if _chunks_in(entry)]
    if hints.source:
        used += [hints.source, *(entry.file for entry in chunked)]
        origin |= ({"chunks": _sound_chunks(chunked[0])} if len(chunked) == 1 else {}) | _given(hints.source)
        return
    if not chunked and not documents:
        return
    requirements = read(state).requirements
    if chunked:
        best = max(chunked, key=lambda entry: _fit(entry, requirements))
        used.append(best.file)
        if not state.get("chunks"):
            origin["chunks"] = _sound_chunks(best)
    has_chunks = bool(origin.get("chunks") or state.get("chunks"))
    if beside := _documents_beside(used, documents, requirements, has_chunks):
        origin["document"] = beside.model_dump(mode="json", exclude_defaults=True)


def _given(source: File) -> dict[str, Any]:
    try:
        if source.suffix in DOCUMENT_SUFFIXES:
            return {"document": read_document(source).model_dump(mode="json", exclude_defaults=True)}
        for entry in _parse(source):
            if chunks := _chunks_in(entry):
                _check_lines(entry, "")
                return {"chunks": chunks}
        raise InputError("is neither a list of chunks nor a text, Markdown, HTML, DOCX or PDF document")
    except InputError as error:
        raise InputError(f"its source {source.basename} {error}") from None


def _fit(entry: _Parsed, requirements: list[Requirement]) -> tuple[int, int]:
    try:
        source = read_chunks(_chunks_in(entry))
    except InputError:
        return -1, -1
    names = {chunk.id for chunk in source.chunks}
    return _quotes_in(source.document, requirements), sum(r.chunk_id in names for r in requirements)


def _quotes_in(document: Document, requirements: list[Requirement]) -> int:
    whole = skeleton(" ".join(block.text for block in document.blocks))
    tried = requirements[:: max(1, len(requirements) // _QUOTES_TRIED)]
    return sum(skeleton(requirement.quote or requirement.description) in whole for requirement in tried)


def _documents_beside(
    used: list[File], files: list[File], requirements: list[Requirement], has_chunks: bool
) -> Document | None:
    """The documents that hold its quotes, as one. Failing that, its namesake or the only document there."""
    files = [file for file in files if not _ABOUT_THE_FOLDER.fullmatch(PurePosixPath(file.name).stem)]
    namesakes = [f for f in files if PurePosixPath(f.name).stem == PurePosixPath(used[0].name).stem]
    evident = namesakes or (files if len(files) == 1 and not has_chunks else [])
    found: list[tuple[int, File, Document]] = []
    for file in evident or files:
        try:
            document = read_document(file)
        except InputError as error:
            if len(evident) == 1:
                used.append(file)
                raise InputError(f"its source {file.basename} {error}") from None
        else:
            found.append((_quotes_in(document, requirements), file, document))
    chosen: list[tuple[File, Document]] = []
    held = 0
    for quotes, file, document in sorted(found, key=lambda entry: -entry[0]):
        # The same regulation in a second format holds no further quote.
        together = _quotes_in(_joined([*(d for _, d in chosen), document]), requirements) if quotes else 0
        if together > held or (evident and not chosen):
            chosen.append((file, document))
            held = together
        if quotes or evident:
            used.append(file)
    return _joined([d for _, d in sorted(chosen, key=lambda entry: entry[0].name)]) if chosen else None


def _joined(documents: list[Document]) -> Document:
    if len(documents) == 1:
        return documents[0]
    names = ", ".join(document.id for document in documents)
    blocks = numbered(block for document in documents for block in document.blocks)
    return Document(id=names, title=names, language=documents[0].language, blocks=blocks)
