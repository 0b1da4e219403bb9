"""Requirements files among a folder's files, each with the chunks or the regulation that goes with it.

A bundle's data is the state as it came. A list or a table becomes its `requirements`, untouched. The key
`secondread` holds the rest: `file`, `format` (`state`, `list`, `lines` or `table`), a table's `columns`,
`lines` and `delimiter`, and the `chunks`, `schema_map` or `document` that came from other files.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from evaluators.document import Document
from evaluators.errors import InputError
from evaluators.evaluator import Hints
from evaluators.files import Bundle, File, parse_json
from evaluators.requirements.chunks import CHUNK_TEXT, is_chunk, read_chunks
from evaluators.requirements.fields import SPELLINGS, key_of
from evaluators.requirements.model import Requirement
from evaluators.requirements.reading import ORIGIN, is_requirement, read, recognises
from evaluators.requirements.search import skeleton
from evaluators.sources import DOCUMENT_SUFFIXES, TABLE_SUFFIXES, numbered, read_document, read_table

_COLUMNS = {*CHUNK_TEXT, *(key for spellings in SPELLINGS.values() for key in spellings)}
_ABOUT_THE_FOLDER = re.compile(r"readme|licen[cs]e|changelog|notes?|sources", re.IGNORECASE)
_QUOTES_TRIED = 200


@dataclass(frozen=True)
class _Parsed:
    file: File
    data: Any
    origin: dict[str, Any]


def gather(files: Sequence[File], hints: Hints) -> list[Bundle]:
    if hints.kind not in (None, "requirements"):
        return []
    bundles, parsed = [], []
    for file in files:
        try:
            parsed += _parse(file) if not _same(file, hints.source) else []
        except InputError as error:
            if file.suffix in TABLE_SUFFIXES and (hints.kind or _names_requirements(file)):
                bundles.append(Bundle(file.name, [file], error))
    extractions = [entry for entry in parsed if _is_extraction(entry, hints)]
    others = [entry for entry in parsed if not any(entry is taken for taken in extractions)]
    documents = [file for file in files if file.suffix in DOCUMENT_SUFFIXES and not _same(file, hints.source)]
    for entry in extractions:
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


def _names_requirements(file: File) -> bool:
    return b"description" in file.content[:2000].lower() and b"rule" in file.content[:2000].lower()


def _parse(file: File) -> list[_Parsed]:
    origin: dict[str, Any] = {"file": file.basename}
    if file.suffix in TABLE_SUFFIXES:
        table = read_table(file, _COLUMNS)
        rows = [{table.columns[key]: cell for key, cell in row.cells.items()} for row in table.rows]
        origin |= {"format": "table", "columns": list(table.columns.values()), "delimiter": table.delimiter}
        return [_Parsed(file, rows, origin | {"lines": [row.line for row in table.rows]})]
    if file.suffix not in (".json", ".jsonl", ".ndjson"):
        return []
    with suppress(InputError):
        if not is_requirement(file.json):
            return [
                _Parsed(
                    file, file.json, origin | {"format": "list" if isinstance(file.json, list) else "state"}
                )
            ]
        return [_Parsed(file, [file.json], origin | {"format": "lines"})]
    lines = {n: parse_json(line) for n, line in enumerate(file.text.split("\n"), 1) if line.strip()}
    if lines and all(recognises(data) for data in lines.values()):
        return [
            _Parsed(file, data, {"file": f"{file.basename}, line {n}", "format": "state", "line": n})
            for n, data in lines.items()
        ]
    records = all(is_requirement(data) or is_chunk(data) for data in lines.values())
    origin |= {"format": "lines", "lines": list(lines)}
    return [_Parsed(file, list(lines.values()), origin)] if lines and records else []


def _is_extraction(entry: _Parsed, hints: Hints) -> bool:
    if entry.origin["format"] != "table":
        return recognises(entry.data)
    columns = dict.fromkeys(map(key_of, entry.origin["columns"]))
    described = any(key in columns for key in ("description", "requirement"))
    telling = is_requirement(columns) or (
        described and any(k in columns for k in ("quote", "confidence", "type"))
    )
    return telling or (hints.kind is not None and not is_chunk(columns))


def _chunks_in(entry: _Parsed) -> list[Any]:
    chunks = entry.data.get("chunks") if isinstance(entry.data, dict) else entry.data
    return chunks if isinstance(chunks, list) and chunks and is_chunk(chunks[0]) else []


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
        origin |= ({"chunks": _chunks_in(chunked[0])} if len(chunked) == 1 else {}) | _given(hints.source)
        return
    if not chunked and not documents:
        return
    requirements = read(state).requirements
    if chunked:
        best = max(chunked, key=lambda entry: _fit(entry, requirements))
        used.append(best.file)
        if not state.get("chunks"):
            origin["chunks"] = _chunks_in(best)
    has_chunks = bool(origin.get("chunks") or state.get("chunks"))
    if beside := _documents_beside(used, documents, requirements, has_chunks):
        origin["document"] = beside.model_dump(mode="json", exclude_defaults=True)


def _given(source: File) -> dict[str, Any]:
    try:
        if source.suffix in DOCUMENT_SUFFIXES:
            return {"document": read_document(source).model_dump(mode="json", exclude_defaults=True)}
        for entry in _parse(source):
            if chunks := _chunks_in(entry):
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
