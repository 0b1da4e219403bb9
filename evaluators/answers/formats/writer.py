"""Writes an answer back in the format that it came in."""

from copy import deepcopy
from pathlib import PurePosixPath

from evaluators.answers.formats.reader import AnswerOrigin, only_record
from evaluators.answers.formats.spellings import Json, is_trace, key_of, owner_of
from evaluators.answers.formats.texts import with_answer
from evaluators.document import Document
from evaluators.files.companions import name_beside
from evaluators.files.origin import ORIGIN, origin_of, without_origin
from evaluators.files.writer import Content, RecordFile, Written


def with_text(data: Json, text: str) -> Json:
    """Return a copy of an input whose answer is `text`. The stored authorities are shared with it."""
    stored = origin_of(only_record(data), AnswerOrigin).get("sources", [])
    documents = [authority["document"] for authority in stored if "document" in authority]
    copy = deepcopy(data, {id(document): document for document in documents})
    record = only_record(copy)
    owner = owner_of(record)
    key = key_of(owner, "answer") or "answer"
    owner[key] = with_answer(owner.get(key), is_trace(record), text)
    return copy


def write(data: Json, subject: str) -> Written:
    record = only_record(data)
    origin, own = origin_of(record, AnswerOrigin), without_origin(record)
    form, path = origin.get("format"), PurePosixPath(origin.get("file") or "answer.json")
    if form in (None, "json", "lines", "list"):
        # The authorities' own files aren't kept, and their blocks are exact only as JSON.
        if "sources" in origin:
            own[ORIGIN] = {"sources": origin["sources"]}
        shared = path.name if form in ("lines", "list") else None
        name = path.name if form else f"{subject}.json"
        return Written(None, {name: RecordFile.like(origin, [own])}, shared)
    if form == "table":
        row = RecordFile.like(origin, [own])
        name = row.name_for(path.name)
        beside = _authorities(origin, name)
        return Written(path.stem if beside else None, {name: row} | beside, name)
    name = path.stem + (path.suffix if "content" not in origin else ".md")
    return Written(subject, {name: own["answer"]} | _authorities(origin, name))


def _authorities(origin: AnswerOrigin, taken: str) -> dict[str, Content]:
    files: dict[str, Content] = {}
    for number, authority in enumerate(origin.get("sources", []), 1):
        if "document" in authority:
            document = Document.model_validate(authority["document"])
            name = name_beside(document)
            while name.lower() in map(str.lower, (taken, *files)):
                name = f"{number}-{name}"
            files[name] = document
    return files
