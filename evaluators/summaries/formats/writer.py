"""Writes a summary back in the format that it came in."""

from pathlib import PurePosixPath
from typing import Any

from evaluators.document import Document
from evaluators.files import column_key
from evaluators.files.companions import name_beside
from evaluators.files.origin import ORIGIN, origin_of, without_origin
from evaluators.files.writer import Content, RecordFile, Written
from evaluators.summaries.formats.namesakes import is_named_summary
from evaluators.summaries.formats.reader import SPELLINGS, SummaryOrigin, spellings_for

Json = dict[str, Any]


def place_of(data: Json, field: str) -> tuple[Json, str] | None:
    """Return the object and the key that a field is read from."""
    inner = [value for key, value in data.items() if column_key(key) in SPELLINGS["summary"]]
    for owner in (data, *(value for value in inner if isinstance(value, dict))):
        keys = {column_key(key): key for key, value in owner.items() if value not in (None, "")}
        if key := next(
            (keys[spelling] for spelling in spellings_for(owner)[field] if spelling in keys), None
        ):
            return owner, key
    return None


def write(data: Json, subject: str) -> Written:
    origin, own = origin_of(data, SummaryOrigin), without_origin(data)
    form, path = origin.get("format"), PurePosixPath(origin.get("file") or "summary.json")
    document = Document.model_validate(origin["document"]) if "document" in origin else None
    if form in (None, "json", "lines", "list"):
        # The source's own file isn't kept, and its blocks are exact only as JSON.
        if document:
            own[ORIGIN] = {
                key: origin.get(key) for key in ("name", "document", "source_sha256") if key in origin
            }
        shared = path.name if form in ("lines", "list") else None
        name = path.name if shared or (document and form) else f"{subject}.json"
        return Written(None, {name: RecordFile.like(origin, [own])}, shared)
    beside: dict[str, Content] = {name_beside(document): document} if document else {}
    if form == "table":
        if beside and (place := place_of(own, "source")):
            own[place[1]] = next(iter(beside))
        row = RecordFile.like(origin, [own])
        name = row.name_for(path.name)
        return Written(path.stem, {name: row} | beside, name)
    stem = path.stem if is_named_summary(path.stem) else f"{path.stem}-summary"
    name = stem + (path.suffix if "content" not in origin else ".md")
    return Written(subject, {name: own["summary"]} | beside)
