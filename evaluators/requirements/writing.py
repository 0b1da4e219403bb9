"""The way back from a state to the file that it came in, with its source beside it."""

from html import escape
from itertools import groupby
from pathlib import PurePosixPath
from typing import Any

from evaluators.correction import Sheet, Written, as_json, as_json_line
from evaluators.document import Block, Document
from evaluators.requirements.reading import ORIGIN

_TAGS = {"h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "pre"}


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
        files[f"{stem}.html"] = _html(Document.model_validate(origin["document"]))
    return Written(stem, files, name if line else None)


def _content(data: Any, origin: dict[str, Any]) -> str | Sheet:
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


def _html(document: Document) -> str:
    """Only the source's blocks are kept, not its file. This reads back as the same text."""
    language = f' lang="{escape(document.language)}"' if document.language else ""
    lines = [f'<!doctype html><html{language}><meta charset="utf-8"><title>{escape(document.title)}</title>']
    for table, blocks in groupby(document.blocks, lambda block: block.cell and block.cell[:1]):
        if not table:
            lines += map(_paragraph, blocks)
            continue
        rows = (map(_cell, row) for _, row in groupby(blocks, lambda block: block.cell))
        lines += ["<table>", *(f"<tr>{''.join(row)}</tr>" for row in rows), "</table>"]
    return "\n".join([*lines, "</html>\n"])


def _paragraph(block: Block) -> str:
    tag = block.kind if block.kind in _TAGS else "p"
    return f"<{tag}>{escape(f'{block.marker} {block.text}'.strip())}</{tag}>"


def _cell(block: Block) -> str:
    tag = "th" if block.kind == "th" else "td"
    return f"<{tag}>{escape(block.text)}</{tag}>"
