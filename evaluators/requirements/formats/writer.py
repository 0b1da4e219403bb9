"""The way back from a state to the file that it came in, with its source beside it."""

from pathlib import PurePosixPath
from typing import Any

from evaluators.correction import Content, Sheet, Written, as_json, as_json_line
from evaluators.document import Document
from evaluators.requirements.formats.reader import ORIGIN


def write(data: Any, subject: str) -> Written:
    origin = (data.get(ORIGIN) if isinstance(data, dict) else None) or {}
    line = origin.get("line")
    name = str(origin.get("file") or f"{subject.removesuffix('.json')}.json").removesuffix(f", line {line}")
    stem = PurePosixPath(name).stem
    if origin.get("format") == "table" and origin["delimiter"] is None:
        name = f"{stem}.xlsx"
    files = {name: _content(data, origin)}
    if origin.get("chunks"):
        files[f"{stem}.chunks.json"] = as_json(origin["chunks"])
    if origin.get("schema_map"):
        files[f"{stem}.schema_map.json"] = as_json(origin["schema_map"])
    if origin.get("document"):
        files[f"{stem}.html"] = Document.model_validate(origin["document"])
    return Written(stem, files, name if line else None)


def _content(data: Any, origin: dict[str, Any]) -> Content:
    match origin.get("format"):
        case "list":
            return as_json(data["requirements"])
        case "lines":
            # An empty file would be refused.
            return "".join(map(as_json_line, data["requirements"])) or "[]\n"
        case "table":
            rows = data["requirements"]
            columns = list(dict.fromkeys([*origin["columns"], *(key for row in rows for key in row)]))
            return Sheet(
                columns, ([str(row.get(key, "")) for key in columns] for row in rows), origin["delimiter"]
            )
    state = {key: value for key, value in data.items() if key != ORIGIN} if origin else data
    return as_json_line(state) if origin.get("line") else as_json(state)
