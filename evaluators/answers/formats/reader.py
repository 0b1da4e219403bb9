"""Reads a record, a table's row or a memo with its authorities as an Answer."""

import re
from collections.abc import Sequence
from typing import Any

from evaluators.answers.formats.contexts import Context, contexts_of
from evaluators.answers.formats.sources import Authority, given_sources
from evaluators.answers.formats.spellings import (
    Json,
    is_blank,
    is_record,
    is_trace,
    key_of,
    keys_of,
    owner_of,
    value_of,
    wrapped,
)
from evaluators.answers.formats.texts import text_in
from evaluators.answers.model import MAX_AUTHORITIES, MAX_STATEMENTS, Answer
from evaluators.errors import InputError, within
from evaluators.files.companions import sha256
from evaluators.files.labels import LABEL_KEYS
from evaluators.files.origin import ORIGIN, Origin, origin_of, without_origin
from evaluators.files.surrogates import well_formed
from evaluators.text.statements import Part, statements
from evaluators.text.words import shortened

MAX_CHARACTERS = 500_000
_SUBJECT = 80
_FOOTNOTE = re.compile(r"^\[\^\w+\]:.*", re.MULTILINE)
_POSSIBLE_END = re.compile(r"[.!?;:…\n]")


class AnswerOrigin(Origin, total=False):
    """Its `format` is the file's suffix if the answer is a file of its own."""

    name: str
    """The subject of an answer without an id and a question."""
    sources: list[Authority]
    content: str
    """A Word, PDF or HTML memo's file, in base64."""


def recognises(data: Any) -> bool:
    return is_record(data) or wrapped(data) is not None


def read(data: Any) -> Answer:
    record = only_record(data)
    origin = origin_of(record, AnswerOrigin)
    record = well_formed(without_origin(record))
    text, contexts, authorities = text_of(record), contexts_of(record), origin.get("sources", [])
    within(len(authorities), MAX_AUTHORITIES, "authorities", f"{ORIGIN}.sources")
    check_length(text)
    question = (text_in(value_of(owner_of(record), "question"), is_trace(record), True) or "").strip()
    within(len(question), MAX_CHARACTERS, "characters", "question")
    id = _own_id(record) or _subject(question) or well_formed(origin.get("name")) or _unnamed(text, contexts)
    return Answer(id, text, given_sources(contexts, authorities), question)


def only_record(data: Any) -> Json:
    """Return the record, also from a tool's file that lists just one."""
    key, records = wrapped(data) or ("", [data])
    if len(records) > 1:
        raise InputError(f"{key}: holds {len(records):,} answers. Send one at a time, or give them as a file")
    if not isinstance(record := records[0], dict):
        raise InputError("should be an object with an answer and its contexts")
    return record


def labelled(data: Any) -> Json:
    """Return the record's tags, trace id and metadata, under these names."""
    record = only_record(data)
    trace = record["trace"] if isinstance(record.get("trace"), dict) else record if is_trace(record) else {}
    found = {"trace_id": trace.get("id") or trace.get("uuid")}
    for part in (trace, record):
        given = {name: part[key] for name, key in keys_of(part).items() if not is_blank(part[key])}
        found |= {"metadata": given["additional_metadata"]} if "additional_metadata" in given else {}
        found |= {name: given[name] for name in LABEL_KEYS if name in given}
    return found


def text_of(record: Json) -> str:
    owner = owner_of(record)
    key = key_of(owner, "answer")
    text = text_in(owner[key], is_trace(record)) if key else None
    if text is None:
        missing = key is None or is_blank(owner[key])
        raise InputError(f"{key or 'answer'}: {'is missing' if missing else 'should be text'}")
    return text


def check_length(text: str) -> None:
    within(len(text), MAX_CHARACTERS, "characters", "answer")
    if len(_POSSIBLE_END.findall(text)) >= MAX_STATEMENTS:
        parts = statements(_FOOTNOTE.sub("", text))
        within(sum(isinstance(part, Part) for part in parts), MAX_STATEMENTS, "statements", "answer")


def _own_id(record: Json) -> str:
    id = value_of(owner_of(record), "id")
    if is_trace(record) or is_blank(id):
        return ""
    if not isinstance(id, str | int | float):
        raise InputError("id: should be text or a number")
    return str(id).strip()


def _subject(question: str) -> str:
    whole, short = " ".join(question.split()), shortened(question, _SUBJECT)
    return short if short == whole else f"{short} {sha256(whole)[:6]}"


def _unnamed(text: str, contexts: Sequence[Context]) -> str:
    """Name it by its contexts if it has any, as they change less from run to run than the answer."""
    return f"answer-{sha256(' '.join(context.text for context in contexts) or text)[:8]}"
