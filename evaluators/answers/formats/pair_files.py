"""Finds the answers among a folder's files, and gives each the authorities that the user named.

A bundle's data is the object or the row as it came, or else `answer` with a memo's text, and its origin.
"""

import base64
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, cast

from evaluators.answers.formats.contexts import contexts_of
from evaluators.answers.formats.reader import AnswerOrigin, check_length, text_of
from evaluators.answers.formats.sources import stored_authorities
from evaluators.answers.formats.spellings import SPELLINGS, is_record, key_of, lacks_only_answer, wrapped
from evaluators.answers.model import MAX_AUTHORITIES
from evaluators.errors import InputError, within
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
from evaluators.files.companions import PLAIN_SUFFIXES, documents_among
from evaluators.files.documents.markdown_text import as_markdown
from evaluators.files.encoded import finite
from evaluators.files.origin import ORIGIN, origin_of, without_origin
from evaluators.files.tables.layout import Column, Layout, known_columns

TABLE = Layout(
    "an answer",
    (
        Column("Answer", SPELLINGS["answer"], needed=True),
        Column("Contexts", SPELLINGS["contexts"], needed=True),
        Column("Question", SPELLINGS["question"]),
        Column("Id", SPELLINGS["id"]),
    ),
)
_NO_SOURCES = (
    "Name the memo and its authorities apart, as in: secondread evaluate memo.docx --kind answers "
    "--source authorities/. The memo may lie in that folder or zip"
)


def gather(files: Sequence[File], hints: Hints) -> list[Bundle]:
    if hints.kind not in (None, "answers") or (hints.norms and hints.kind is None):
        return []
    bundles = []
    for file in (file for file in files if file.suffix in RECORD_SUFFIXES):
        try:
            if records := _answers_in(file, hints):
                bundles += [_record(records, number, hints.sources) for number in records.numbered]
        except InputError as error:
            bundles.append(Bundle(file.name, [file], error))
    documents = documents_among(files)
    if len(hints.sources) > (0 if hints.kind else 1):
        return bundles + [_memo(file, hints.sources) for file in documents]
    if hints.kind and documents and not bundles:
        name = documents[0].name
        others = f"is one of {len(documents)} documents, and nothing says which is the memo"
        fault = others if len(documents) > 1 else "came without its authorities"
        return [Bundle(name, documents, InputError(f"{fault}. {_NO_SOURCES}"))]
    return bundles


def _answers_in(file: File, hints: Hints) -> Records | None:
    """Read a file that holds answers and no other kind of input. Any other file gives None."""
    try:
        records = read_records(file, known_columns([TABLE]))
    except InputError as error:
        ours = hints.kind or (isinstance(error, TableError) and _is_our_header(error.header))
        if ours and file.suffix in TABLE_SUFFIXES:
            raise
        return None
    if records.format == "json" and (inside := wrapped(records.whole)):
        return replace(records, format="list", numbered=dict(enumerate(inside[1], 1)))
    if records.format != "table":
        others = [data for data in records.sound.values() if not is_record(data)]
        ours = len(others) < len(records.sound) and (hints.kind or all(map(lacks_only_answer, others)))
        return records if ours else None
    if not hints.kind and not _is_our_header(records.columns):
        return None
    if not key_of(dict.fromkeys(records.columns, "text"), "answer"):
        raise InputError(f"has no column `answer`, only: {', '.join(records.columns)}")
    if not records.numbered:
        raise InputError("has no rows under its header")
    return records


def _is_our_header(header: Iterable[str]) -> bool:
    return is_record(dict.fromkeys(header, "text"))


def _record(records: Records, number: int, sources: Sequence[File]) -> Bundle:
    file, data, place = records.file, records.numbered[number], records.place(number)
    if isinstance(data, dict):
        origin = cast(AnswerOrigin, records.origin(number) | {"file": file.basename})
        origin["name"] = file.stem + place
        try:
            data = _with_origin(data, origin, sources)
        except InputError as error:
            data = error
    return Bundle(file.name + place, [file, *sources], data)


def _with_origin(data: dict[str, Any], origin: AnswerOrigin, sources: Sequence[File]) -> dict[str, Any]:
    """Add the authorities after those that the record has. What is past a limit is refused first."""
    origin.update(origin_of(data, AnswerOrigin))
    if sources:
        check_length(text_of(data))
        contexts_of(data)
        origin["sources"] = origin.get("sources", []) + stored_authorities(sources)
    return {ORIGIN: origin, **finite(without_origin(data))}


def _memo(file: File, sources: Sequence[File]) -> Bundle:
    # Every folder may have a `memo.docx`, and reports are paired across runs by this name.
    name = f"{file.folder.rpartition('/')[2]}/{file.stem}" if _is_common(file) else file.stem
    origin: AnswerOrigin = {"file": file.basename, "name": name, "format": file.suffix[1:]}
    try:
        within(len(sources) - 1, MAX_AUTHORITIES, "authorities")  # One of them may be the memo.
        if file.suffix in PLAIN_SUFFIXES:
            text = file.text
        else:
            text = _text_of(file)
            origin["content"] = base64.b64encode(file.content).decode()
        if not text.strip():
            raise InputError("holds no text")
        if not (sources := [source for source in sources if not _is_same(source, file)]):
            raise InputError(f"is its own only source. {_NO_SOURCES}")
        return Bundle(file.name, [file, *sources], _with_origin({"answer": text}, origin, sources))
    except InputError as error:
        return Bundle(file.name, [file], error)


def _is_common(file: File) -> bool:
    return file.stem.lower() in ("memo", *SPELLINGS["answer"]) and file.folder != "."


def _text_of(file: File) -> str:
    document = read_document(file)
    if document.unread_pages:
        pages = ", ".join(map(str, document.unread_pages[:10]))
        raise InputError(
            f"has scanned pages whose statements can't be read: {pages}. Give it as text or Word"
        )
    return as_markdown(document)


def _is_same(source: File, memo: File) -> bool:
    try:
        return source.size in (0, len(memo.content)) and source.content == memo.content
    except InputError:
        return False
