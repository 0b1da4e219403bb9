"""Writes a summary back in the format that it came in."""

from pathlib import PurePosixPath
from typing import Any

from evaluators.correction import (
    Content,
    ListEntry,
    Sheet,
    Written,
    as_json,
    as_json_line,
)
from evaluators.document import Document
from evaluators.files import File, column_key
from evaluators.summaries.formats.namesakes import is_named_summary
from evaluators.summaries.formats.reader import ORIGIN, SPELLINGS

Json = dict[str, Any]


def place_of(data: Json, field: str) -> tuple[Json, str] | None:
    """The object and the key that a field is read from."""
    inner = [value for key, value in data.items() if column_key(key) in SPELLINGS["summary"]]
    for owner in (data, *(value for value in inner if isinstance(value, dict))):
        keys = {column_key(key): key for key, value in owner.items() if value not in (None, "")}
        if key := next((keys[spelling] for spelling in SPELLINGS[field] if spelling in keys), None):
            return owner, key
    return None


def write(data: Json, subject: str) -> Written:
    origin = data.get(ORIGIN) or {}
    own = {key: value for key, value in data.items() if key != ORIGIN}
    form, path = origin.get("format"), PurePosixPath(origin.get("file") or "summary.json")
    document = origin.get("document") and Document.model_validate(origin["document"])
    if form in (None, "json", "lines", "list"):
        # The source's own file isn't kept, and its blocks are exact only as JSON.
        if document:
            own[ORIGIN] = {key: origin[key] for key in ("name", "document", "source_sha256") if key in origin}
        if form in ("lines", "list"):
            part = as_json_line(own) if form == "lines" else ListEntry(own)
            return Written(None, {path.name: part}, path.name)
        return Written(None, {path.name if document and form else f"{subject}.json": as_json(own)})
    beside: dict[str, Content] = {}
    if document:
        paged = any(block.page for block in document.blocks)
        beside[f"{PurePosixPath(document.id).stem}.{'txt' if paged else 'html'}"] = document
    if form == "table":
        if beside and (place := place_of(own, "source")):
            own[place[1]] = next(iter(beside))
        name = path.name if origin["delimiter"] else f"{path.stem}.xlsx"
        row = [str(own.get(column, "")) for column in origin["columns"]]
        return Written(path.stem, {name: Sheet(origin["columns"], [row], origin["delimiter"])} | beside, name)
    stem = path.stem if is_named_summary(File.holding(path.name, b"")) else f"{path.stem}-summary"
    name = stem + (path.suffix if "content" not in origin else ".md")
    return Written(subject, {name: own["summary"]} | beside)
