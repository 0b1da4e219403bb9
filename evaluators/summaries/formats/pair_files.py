"""Summaries among a folder's files: tables of them, and those whose document is a file of its own.

A bundle's data is the object or the row as it came, or else `summary` with the file's text. The key
`secondread` holds the rest: `file`, `name`, `format` (`json`, `lines`, `list`, `table`, or the suffix of a
summary's own file), a table's `columns` and `delimiter`, the `line`, a Word or PDF summary's `content` in
base64, and the `document` with its `source_sha256`.
"""

import base64
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import PureWindowsPath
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
    read_document,
    read_table,
)
from evaluators.summaries.formats.namesakes import (
    document_for,
    is_about_the_folder,
    is_named_summary,
    stem_of,
)
from evaluators.summaries.formats.reader import ORIGIN, SPELLINGS, fields_of, names_a_file, recognises, sha256

_COLUMNS = {key for spellings in SPELLINGS.values() for key in spellings}
_PLAIN = {".txt", ".md", ".markdown"}
_LONGEST_UNNAMED = 8_000
_STEPS = ("step-extract-micro-summary", "step-convert-md-to-html")

Entry = tuple[dict[str, Any] | InputError, dict[str, Any]]
"""An input or why it can't be read, and where it stood."""
Reader = Callable[[File], Document | InputError]


def gather(files: Sequence[File], hints: Hints) -> list[Bundle]:
    if hints.kind not in (None, "summaries") or (hints.norms and hints.kind is None):
        return []
    read: Reader = cache(_read)
    documents = [f for f in files if f.suffix in DOCUMENT_SUFFIXES and not is_about_the_folder(f)]
    documents = [file for file in documents if not hints.source or file.name != hints.source.name]
    sources = [file for file in documents if not is_named_summary(file)]
    bundles = _from_steps(files)
    for file in [] if bundles else files:
        entries = _entries(file, hints)
        if file.suffix in TABLE_SUFFIXES or any(_lacks_source(data) for data, _ in entries):
            bundles += [_bundle(file, entry, documents, hints, read, len(entries)) for entry in entries]
    taken = {file for bundle in bundles for file in bundle.files}
    summaries = [file for file in documents if file not in taken and (hints.source or file not in sources)]
    if not summaries and not bundles and len(documents) == 2 and (hints.kind or len(files) == 2):
        summaries = _shorter(documents, read, insist=bool(hints.kind))
    sources = [file for file in documents if file not in summaries]
    return bundles + [_paired(file, summaries, sources, hints, read) for file in summaries]


def _read(file: File) -> Document | InputError:
    try:
        return read_document(file)
    except InputError as error:
        return error


def _entries(file: File, hints: Hints) -> list[Entry]:
    if file.suffix in TABLE_SUFFIXES:
        return _rows(file, hints)
    found: list[Entry] = []
    with suppress(InputError):
        if file.suffix in JSON_SUFFIXES:
            found = list(_objects(file))
    ours = [recognises(data) for data, _ in found if not isinstance(data, InputError)]
    if not any(ours) or (not all(ours) and any(_is_foreign(data) for data, _ in found)):
        return []
    lacking = InputError("summary: is missing")
    return [(d if isinstance(d, InputError) or recognises(d) else lacking, place) for d, place in found]


def _is_foreign(data: Any) -> bool:
    """An input of another kind, and not just one that lacks its summary."""
    if isinstance(data, InputError) or recognises(data):
        return False
    return not (isinstance(data, dict) and recognises(data | {"summary": ""}))


def _objects(file: File) -> Iterator[Entry]:
    with suppress(InputError):
        if isinstance(file.json, list):
            yield from ((data, {"format": "list", "entry": n}) for n, data in enumerate(file.json, 1))
        else:
            yield file.json, {"format": "json"}
        return
    yield from ((data, {"format": "lines", "line": number}) for number, data in json_lines(file))


def _rows(file: File, hints: Hints) -> list[Entry]:
    try:
        table = read_table(file, _COLUMNS, lenient=True)
    except InputError as error:
        ours = hints.kind or (isinstance(error, TableError) and _tells(error.header, hints))
        return [(error, {})] if ours else []
    if not _tells(table.columns, hints):
        if not hints.kind:
            return []
        if "summary" not in fields_of(dict.fromkeys(table.columns, "text")):
            return [(InputError(f"has no column `summary`, only: {', '.join(table.columns.values())}"), {})]
    origin = {"format": "table", "columns": list(table.columns.values()), "delimiter": table.delimiter}
    rows: dict[int, dict[str, Any] | InputError] = {n: InputError(why) for n, why in table.faults.items()}
    rows |= {row.line: {table.columns[key]: cell for key, cell in row.cells.items()} for row in table.rows}
    entries: list[Entry] = [(rows[line], origin | {"line": line}) for line in sorted(rows)]
    return entries or [(InputError("has no rows under its header"), {})]


def _tells(header: Iterable[str], hints: Hints) -> bool:
    row = dict.fromkeys(header, "text")
    return recognises(row) or (hints.source is not None and "summary" in fields_of(row))


def _lacks_source(data: dict[str, Any] | InputError) -> bool:
    if isinstance(data, InputError) or ORIGIN in data:
        return False
    fields = fields_of(data)
    return names_a_file(fields.get("source")) or not {"source", "graph"} & fields.keys()


def _bundle(
    file: File, entry: Entry, documents: list[File], hints: Hints, read: Reader, among: int
) -> Bundle:
    data, origin = entry
    place = "".join(f", {key} {origin[key]}" for key in ("line", "entry") if key in origin)
    used = [file]
    if isinstance(data, InputError):
        return Bundle(file.name + place, used, data)
    origin = origin | {"file": file.basename, "name": stem_of(file) + place}
    if _lacks_source(data):
        fields = fields_of(data)
        named = PureWindowsPath(fields["source"].strip()).name.lower() if "source" in fields else None
        try:
            if named:
                given = [f for f in (hints.source, *documents) if f and f.basename.lower() == named]
                used += given[:1] or filter(None, [hints.source])
            else:
                names = [str(fields.get("id", "")), *([stem_of(file)] if among == 1 else [])]
                used.append(hints.source or document_for(names, documents))
            origin |= _source(used[1], read) if used[1:] else {}
        except InputError as error:
            return Bundle(file.name + place, used, error)
    return Bundle(file.name + place, used, {ORIGIN: origin} | data)


def _source(file: File, read: Reader) -> dict[str, Any]:
    if isinstance(document := read(file), InputError):
        raise InputError(f"its document {file.basename} {document}")
    dumped = document.model_dump(mode="json", exclude_defaults=True)
    return {"document": dumped, "source_sha256": sha256(file.content)}


def _shorter(pair: list[File], read: Reader, insist: bool) -> list[File]:
    """Of two documents whose names don't tell, the one that is short enough to be the other's summary."""

    def length(file: File) -> float:
        document = read(file)
        return float("inf") if isinstance(document, InputError) else sum(len(b.text) for b in document.blocks)

    short, long = sorted(pair, key=length)
    evident = length(short) <= min(_LONGEST_UNNAMED, length(long) / 2)
    return [short] if evident or insist else []


def _paired(file: File, summaries: list[File], sources: list[File], hints: Hints, read: Reader) -> Bundle:
    used = [file]
    origin: dict[str, Any] = {"file": file.basename, "name": stem_of(file), "format": file.suffix[1:]}
    try:
        others = [stem_of(other) for other in summaries if other is not file]
        used.append(hints.source or document_for([stem_of(file)], sources, others))
        origin |= _source(used[1], read)
        if file.suffix in _PLAIN:
            text = file.text
        else:
            text = _text_of(read(file))
            origin["content"] = base64.b64encode(file.content).decode()
    except InputError as error:
        return Bundle(file.name, used, error)
    # Every folder may have a `summary.txt`, and reports are paired across runs by this name.
    if stem_of(file).lower() in SPELLINGS["summary"]:
        origin["name"] = stem_of(used[1]) if stem_of(used[1]).lower() not in _COLUMNS else file.folder
    return Bundle(file.name, used, {"summary": text, ORIGIN: origin})


def _text_of(document: Document | InputError) -> str:
    if isinstance(document, InputError):
        raise document
    rows: list[str] = []
    for before, block in zip([None, *document.blocks], document.blocks, strict=False):
        if before and block.cell and block.cell == before.cell:
            rows[-1] += f" | {block.text}"
        else:
            rows.append({"h": "# ", "l": "- "}.get(block.kind[0], "") + " ".join(block.text.split()))
    return "\n\n".join(rows)


def _from_steps(files: Sequence[File]) -> list[Bundle]:
    """A pipeline's step files for one decision hold its short summary and its text."""
    found = [[file for file in files if stem_of(file) == step] for step in _STEPS]
    if not all(found):
        return []
    rest = [file for file in files if file.suffix == ".json" and stem_of(file).startswith(("step-", "state"))]
    state = next((file for file in rest if stem_of(file) == "state"), None)
    used = list(dict.fromkeys([found[0][0], *rest]))
    try:
        data = {"summary": found[0][0].json["microSummary"], "source": found[1][0].json["full_html"]}
        data["id"] = (state and state.json.get("decisionId")) or used[0].folder
    except (InputError, KeyError, TypeError, AttributeError):
        return [Bundle(used[0].name, used, InputError("its step files lack `microSummary` or `full_html`"))]
    return [Bundle(used[0].name, used, data | {ORIGIN: {"file": used[0].basename, "format": "json"}})]
