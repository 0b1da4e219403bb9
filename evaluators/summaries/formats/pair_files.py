"""Finds the summaries among a folder's files: tables of them, and those whose document is a file of its own.

A bundle's data is the object or the row as it came, or else `summary` with the file's text, and its origin.
"""

import base64
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from pathlib import PureWindowsPath
from typing import Any, cast

from evaluators.document import Document
from evaluators.errors import InputError
from evaluators.evaluator import Hints
from evaluators.files import (
    RECORD_SUFFIXES,
    TABLE_SUFFIXES,
    Bundle,
    File,
    Records,
    TableError,
    read_document,
    read_records,
)
from evaluators.files.companions import PLAIN_SUFFIXES, document_on_disk, documents_among, sha256
from evaluators.files.documents.stored import stored_document
from evaluators.files.origin import ORIGIN
from evaluators.files.tables.layout import Column, Layout
from evaluators.summaries.formats.namesakes import document_for, is_named_summary
from evaluators.summaries.formats.reader import (
    SPELLINGS,
    SummaryOrigin,
    fields_of,
    has_summary,
    recognises,
)
from evaluators.summaries.formats.source import names_a_file

TABLE = Layout(
    "a summary",
    (
        Column("Summary", SPELLINGS["summary"], needed=True),
        Column("Source text or file", SPELLINGS["source"], needed=True),
        Column("Id", SPELLINGS["id"]),
        Column("Language", SPELLINGS["language"]),
        Column("Task", SPELLINGS["task"]),
        Column("Reference summary", SPELLINGS["reference"]),
    ),
)
_COLUMNS = {key for spellings in SPELLINGS.values() for key in spellings}
_LONGEST_UNNAMED = 8_000
_STEPS = ("step-extract-micro-summary", "step-convert-md-to-html")

Reader = Callable[[File], SummaryOrigin | InputError]
Finder = Callable[[str, str], File | None]


def gather(files: Sequence[File], hints: Hints) -> list[Bundle]:
    if hints.kind not in (None, "summaries") or (hints.norms and hints.kind is None):
        return []
    read: Reader = cache(_read)
    documents = documents_among(files)
    named: Finder = cache(partial(_named, documents, hints))
    bundles = _from_steps(files)
    for file in [] if bundles else [file for file in files if file.suffix in RECORD_SUFFIXES]:
        try:
            if records := _summaries_in(file, hints):
                bundles += [_bundle(records, n, documents, hints, read, named) for n in records.numbered]
        except InputError as error:
            bundles.append(Bundle(file.name, [file], error))
    taken = {file for bundle in bundles for file in bundle.files}
    summaries = [
        file for file in documents if file not in taken and (hints.source or is_named_summary(file.stem))
    ]
    if not summaries and not bundles and len(documents) == 2 and (hints.kind or len(files) == 2):
        summaries = _shorter(documents, read, insist=bool(hints.kind))
    sources = [file for file in documents if file not in summaries]
    return bundles + [_paired(file, summaries, sources, hints, read) for file in summaries]


def _read(file: File) -> SummaryOrigin | InputError:
    try:
        return {"document": stored_document(file), "source_sha256": sha256(file.content)}
    except InputError as error:
        return error


def _summaries_in(file: File, hints: Hints) -> Records | None:
    """Read a table of summaries, or JSON in which one lacks its source. Any other file gives None."""
    try:
        records = read_records(file, _COLUMNS)
    except InputError as error:
        ours = hints.kind or (isinstance(error, TableError) and _is_our_header(error.header, hints))
        if ours and file.suffix in TABLE_SUFFIXES:
            raise
        return None
    if records.format != "table":
        sound = records.sound.values()
        wanting = any(recognises(data) and _lacks_source(data) for data in sound)
        return records if wanting and not any(map(_is_foreign, sound)) else None
    if not hints.kind and not _is_our_header(records.columns, hints):
        return None
    if "summary" not in fields_of(dict.fromkeys(records.columns, "text")):
        raise InputError(f"has no column `summary`, only: {', '.join(records.columns)}")
    if not records.numbered:
        raise InputError("has no rows under its header")
    return records


def _is_foreign(data: Any) -> bool:
    """Tell an input of another kind from one that only lacks its summary."""
    return not (recognises(data) or (isinstance(data, dict) and recognises(data | {"summary": ""})))


def _is_our_header(header: Iterable[str], hints: Hints) -> bool:
    row = dict.fromkeys(header, "text")
    return recognises(row) or (hints.source is not None and has_summary(row))


def _lacks_source(data: dict[str, Any]) -> bool:
    fields = fields_of(data)
    return ORIGIN not in data and (
        names_a_file(fields.get("source")) or not {"source", "graph"} & fields.keys()
    )


def _bundle(
    records: Records, number: int, documents: list[File], hints: Hints, read: Reader, find: Finder
) -> Bundle:
    file, data, place = records.file, records.numbered[number], records.place(number)
    used = [file]
    if not isinstance(data, InputError) and records.format != "table" and not recognises(data):
        data = InputError("summary: is missing")
    if isinstance(data, InputError):
        return Bundle(file.name + place, used, data)
    origin = cast(SummaryOrigin, records.origin(number) | {"file": file.basename})
    origin["name"] = file.stem + place
    if _lacks_source(data):
        fields = fields_of(data)
        named = PureWindowsPath(fields["source"].strip()).name.lower() if "source" in fields else None
        try:
            if named:
                used += filter(None, [find(file.folder, named)])
            else:
                names = [str(fields.get("id", "")), *([file.stem] if len(records.numbered) == 1 else [])]
                used.append(hints.source or document_for(names, documents))
            origin.update(_source(used[1], read) if used[1:] else {})
        except InputError as error:
            return Bundle(file.name + place, used, error)
    return Bundle(file.name + place, used, {ORIGIN: origin} | data)


def _named(documents: list[File], hints: Hints, folder: str, name: str) -> File | None:
    """Find the source that a record names: among the files given, or else beside the record's file."""
    given = (file for file in (hints.source, *documents) if file and file.basename.lower() == name)
    return next(given, hints.source) or (document_on_disk(folder, name) if hints.on_disk else None)


def _source(file: File, read: Reader) -> SummaryOrigin:
    if isinstance(source := read(file), InputError):
        raise InputError(f"its document {file.basename} {source}")
    return source


def _shorter(pair: list[File], read: Reader, insist: bool) -> list[File]:
    """Pick the one of two documents that is short enough to be the other's summary."""

    def length(file: File) -> float:
        if isinstance(source := read(file), InputError):
            return float("inf")
        return sum(len(block["text"]) for block in source["document"]["blocks"])

    short, long = sorted(pair, key=length)
    evident = length(short) <= min(_LONGEST_UNNAMED, length(long) / 2)
    return [short] if evident or insist else []


def _paired(file: File, summaries: list[File], sources: list[File], hints: Hints, read: Reader) -> Bundle:
    used = [file]
    origin: SummaryOrigin = {"file": file.basename, "name": file.stem, "format": file.suffix[1:]}
    try:
        others = [other.stem for other in summaries if other is not file]
        used.append(hints.source or document_for([file.stem], sources, others))
        origin.update(_source(used[1], read))
        if file.suffix in PLAIN_SUFFIXES:
            text = file.text
        else:
            text = _text_of(read_document(file))
            origin["content"] = base64.b64encode(file.content).decode()
    except InputError as error:
        return Bundle(file.name, used, error)
    # Every folder may have a `summary.txt`, and reports are paired across runs by this name.
    if file.stem.lower() in SPELLINGS["summary"]:
        origin["name"] = used[1].stem if used[1].stem.lower() not in _COLUMNS else file.folder
    return Bundle(file.name, used, {"summary": text, ORIGIN: origin})


def _text_of(document: Document) -> str:
    rows: list[str] = []
    for before, block in zip([None, *document.blocks], document.blocks, strict=False):
        if before and block.cell and block.cell == before.cell:
            rows[-1] += f" | {block.text}"
        else:
            rows.append({"h": "# ", "l": "- "}.get(block.kind[0], "") + " ".join(block.text.split()))
    return "\n\n".join(rows)


def _from_steps(files: Sequence[File]) -> list[Bundle]:
    """Pair a decision's short summary with its text, from a pipeline's step files."""
    found = [[file for file in files if file.stem == step] for step in _STEPS]
    if not all(found):
        return []
    rest = [file for file in files if file.suffix == ".json" and file.stem.startswith(("step-", "state"))]
    state = next((file for file in rest if file.stem == "state"), None)
    used = list(dict.fromkeys([found[0][0], *rest]))
    try:
        data = {"summary": found[0][0].json["microSummary"], "source": found[1][0].json["full_html"]}
        data["id"] = (state and state.json.get("decisionId")) or used[0].folder
    except (InputError, KeyError, TypeError, AttributeError):
        return [Bundle(used[0].name, used, InputError("its step files lack `microSummary` or `full_html`"))]
    return [Bundle(used[0].name, used, data | {ORIGIN: {"file": used[0].basename, "format": "json"}})]
