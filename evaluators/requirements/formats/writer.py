"""Writes an extraction back in the format that it came in, with its source beside it."""

from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from evaluators.document import Document
from evaluators.files.origin import origin_of, without_origin
from evaluators.files.writer import Content, RecordFile, Written, json_file
from evaluators.requirements.formats.reader import ExtractionOrigin


def write(data: Any, subject: str) -> Written:
    origin = origin_of(data, ExtractionOrigin)
    is_state = origin.get("format") not in ("list", "lines", "table")
    content = RecordFile.like(origin, [without_origin(data)] if is_state else data["requirements"])
    own = dict(zip(origin.get("columns", ()), origin.get("headers", ()), strict=False))
    content = replace(content, headers=own)
    name = origin.get("file") or f"{subject.removesuffix('.json')}.json"
    name = content.name_for(name.removesuffix(f", line {origin.get('line')}"))
    stem = PurePosixPath(name).stem
    files: dict[str, Content] = {name: content}
    for key in ("chunks", "schema_map"):
        if companion := origin.get(key):
            files[f"{stem}.{key}.json"] = json_file(companion)
    if document := origin.get("document"):
        files[f"{stem}.html"] = Document.model_validate(document)
    return Written(stem, files, name if "line" in origin else None)
