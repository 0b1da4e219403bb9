"""Finds the extractions among a folder's files, each with the chunks or the regulation that goes with it.

A bundle's data is the state as it came, with its origin. A list or a table's rows become its `requirements`.
"""

from collections.abc import Iterator, Sequence
from typing import Any, cast

from evaluators.document import Document
from evaluators.errors import InputError
from evaluators.evaluator import Hints
from evaluators.files import (
    DOCUMENT_SUFFIXES,
    RECORD_SUFFIXES,
    TABLE_SUFFIXES,
    Bundle,
    File,
    Records,
    TableError,
    numbered,
)
from evaluators.files.companions import documents_among
from evaluators.files.documents.stored import stored_document, stored_form
from evaluators.files.origin import ORIGIN, origin_of
from evaluators.files.surrogates import well_formed
from evaluators.requirements.checks.references import share_that_fits
from evaluators.requirements.formats.chunks import is_chunk, read_chunks
from evaluators.requirements.formats.fields import SPELLINGS, key_of, read_requirement
from evaluators.requirements.formats.reader import (
    MAX_REQUIREMENTS,
    ExtractionOrigin,
    is_header_of_requirements,
    is_requirement,
    read,
    recognises,
)
from evaluators.requirements.formats.registers import is_caption, table_origin
from evaluators.requirements.formats.tables import read_settled
from evaluators.requirements.model import Requirement
from evaluators.search.whole_words import skeleton

_QUOTES_TRIED = 200
_CHUNKS_TRIED = 5

_Found = tuple[str, Any, ExtractionOrigin]
"""The place in its file, the requirements or the state or an `InputError`, and the origin."""


def gather(files: Sequence[File], hints: Hints) -> list[Bundle]:
    if hints.kind not in (None, "requirements"):
        return []
    bundles, others, extractions = [], [], []
    for file in (file for file in files if file.suffix in RECORD_SUFFIXES):
        try:
            records = read_settled(file, hints.kind is not None)
        except InputError as error:
            ours = hints.kind or (isinstance(error, TableError) and is_header_of_requirements(error.header))
            bundles += [Bundle(file.name, [file], error)] if ours and file.suffix in TABLE_SUFFIXES else []
            continue
        found = list(_extractions(records, hints))
        extractions += [(file, *one) for one in found]
        others += [] if found else [records]
    for file, place, data, origin in extractions:
        used = [file]
        if not isinstance(data, InputError):
            try:
                state = data if isinstance(data, dict) else {"requirements": data}
                origin.update(origin_of(state, ExtractionOrigin))
                data = state | {ORIGIN: origin}
                _add_source(origin, used, data, others, documents_among(files), hints.source)
            except InputError as error:
                data = error
        bundles.append(Bundle(file.name + place, used, data))
    return bundles


def why_unused(records: Records) -> str | None:
    if records.format == "table" and is_chunk(dict.fromkeys(records.columns)) and not records.numbered:
        return "has no rows under its header"
    only_chunks = records.format != "json" or (isinstance(records.whole, dict) and len(records.whole) == 1)
    if only_chunks and (chunks := _chunks_in(records)) and all(map(is_chunk, chunks)):
        return "holds chunks of a source, but no requirements that go with them came with it"
    return None


def _extractions(records: Records, hints: Hints) -> Iterator[_Found]:
    """Yield what a file holds: nothing, one extraction, or one on each line."""
    name, whole = records.file.basename, records.whole
    if records.format == "table":
        header = records.columns
        if is_header_of_requirements(header) or (hints.kind and not is_chunk(dict.fromkeys(header))):
            if set(map(key_of, header)) & set(SPELLINGS["rule_description"]):
                yield from _requirement_per_line(records)
            else:
                yield "", InputError(f"has no column `rule_description`, only: {', '.join(header)}"), {}
    elif records.format != "lines":
        if is_requirement(whole):
            yield "", [whole], {"file": name, "format": "lines"}
        elif recognises(whole):
            yield "", whole, {"file": name, "format": "list" if records.format == "list" else "state"}
    elif whole and all(map(recognises, whole)):
        for line, state in records.numbered.items():
            place = records.place(line)
            yield place, state, {"file": name + place, "format": "state", "line": line}
    elif any(map(is_requirement, whole)) and 2 * sum(is_requirement(r) or is_chunk(r) for r in whole) > len(
        whole
    ):
        yield from _requirement_per_line(records)


def _requirement_per_line(records: Records) -> Iterator[_Found]:
    """Refuse each bad row by itself. If all are bad, `read` refuses the file and names the first."""
    rows, faults, own = records.sound, records.faults, table_origin(records)
    if "register" in own:
        rows = {line: row for line, row in rows.items() if not is_caption(row)}
    for line, row in rows.items() if len(rows) <= MAX_REQUIREMENTS else ():
        try:
            read_requirement(well_formed(row), "", line, 1)
        except InputError as error:
            faults[line] = InputError(str(error).removeprefix(": "))
    kept = {line: row for line, row in rows.items() if line not in faults}
    origin = cast(ExtractionOrigin, {"file": records.file.basename, **records.origin(), **own})
    origin["lines"] = list(kept or rows)
    refused = sorted((faults if kept else records.faults).items())
    if kept and refused:
        origin["refused"] = [
            {"line": line, "fault": str(why), "row": rows.get(line)} for line, why in refused
        ]
    yield from ((records.place(line), why, ExtractionOrigin()) for line, why in refused)
    if rows or not refused:
        yield "", list((kept or rows).values()), origin


def _chunks_in(records: Records) -> list[Any]:
    chunks = whole.get("chunks") if isinstance(whole := records.whole, dict) else whole
    return chunks if isinstance(chunks, list) and any(map(is_chunk, chunks[:_CHUNKS_TRIED])) else []


def _sound_chunks(records: Records) -> list[Any]:
    """Return the chunks, or refuse them all: the quotes from one that was left out would look invented."""
    for line, fault in records.faults.items():
        raise InputError(f"its source {records.file.basename} has a bad line: line {line} {fault}")
    return _chunks_in(records)


def _add_source(
    origin: ExtractionOrigin,
    used: list[File],
    state: dict[str, Any],
    others: list[Records],
    documents: list[File],
    source: File | None,
) -> None:
    """Add the schema map, the chunks and the regulation to `origin`, and their files to `used`."""
    for records in others:
        if isinstance(whole := records.whole, dict) and "discovered_label" in str(whole.get("entities")):
            origin["schema_map"] = whole
            used.append(records.file)
    chunked = [records for records in others if _chunks_in(records)]
    if source:
        used += [source, *(records.file for records in chunked)]
        if len(chunked) == 1:
            origin["chunks"] = _sound_chunks(chunked[0])
        origin.update(_named_source(source))
    elif chunked or documents:
        requirements = read(state).requirements
        if chunked:
            best = max(chunked, key=lambda records: _fit(records, requirements))
            used.append(best.file)
            if not state.get("chunks"):
                origin["chunks"] = _sound_chunks(best)
        has_chunks = bool(origin.get("chunks") or state.get("chunks"))
        if regulation := _regulation_among(documents, used, requirements, has_chunks):
            origin["document"] = stored_form(regulation)


def _named_source(source: File) -> ExtractionOrigin:
    try:
        if source.suffix in DOCUMENT_SUFFIXES:
            return {"document": stored_document(source)}
        if source.suffix not in RECORD_SUFFIXES or not _chunks_in(records := read_settled(source)):
            raise InputError("is neither a list of chunks nor a text, Markdown, HTML, DOCX or PDF document")
    except InputError as error:
        raise InputError(f"its source {source.basename} {error}") from None
    return {"chunks": _sound_chunks(records)}


def _fit(chunks: Records, requirements: list[Requirement]) -> tuple[int, int]:
    """Count the requirements whose quote is in these chunks, and those that name one of them."""
    try:
        source = read_chunks(_chunks_in(chunks))
    except InputError:
        return -1, -1
    names = {chunk.id for chunk in source.chunks}
    return _quotes_in(source.document, requirements), sum(r.chunk_id in names for r in requirements)


def _quotes_in(document: Document, requirements: list[Requirement]) -> int:
    whole = skeleton(" ".join(block.text for block in document.blocks))
    tried = requirements[:: max(1, len(requirements) // _QUOTES_TRIED)]
    return sum(skeleton(requirement.quote or requirement.description) in whole for requirement in tried)


def _regulation_among(
    files: list[File], used: list[File], requirements: list[Requirement], has_chunks: bool
) -> Document | None:
    """Join the documents that hold the quotes, or take the one that the references fit best.

    Failing that, take the namesake or the only document.
    """
    files = [file for file in files if file.stem.lower() not in ("note", "notes")]  # Notes are no regulation.
    namesakes = [file for file in files if file.stem == used[0].stem]
    evident = namesakes or (files if len(files) == 1 and not has_chunks else [])
    found: list[tuple[int, File, Document]] = []
    for file in evident or files:
        try:
            document = Document.model_validate(stored_document(file))
        except InputError as error:
            if len(evident) == 1:
                used.append(file)
                raise InputError(f"its source {file.basename} {error}") from None
        else:
            found.append((_quotes_in(document, requirements), file, document))
    if len(found) > 1 and not any(requirement.quote for requirement in requirements):
        fit, file, document = max(
            ((share_that_fits(d, requirements), f, d) for _, f, d in found), key=lambda entry: entry[0]
        )
        if fit:
            used.append(file)
            return document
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
