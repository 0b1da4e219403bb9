"""A register's corrected export: the user's own file, with its fixes made and our columns at the right."""

import binascii
from base64 import b64decode
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath

from evaluators.correction import Corrected, Decided, Original, Remark
from evaluators.document import Document
from evaluators.errors import InputError
from evaluators.files import File
from evaluators.files.origin import origin_of
from evaluators.files.tables.table import ADDED, Header
from evaluators.files.writer import AmendedTable, Content, Written
from evaluators.report import Item
from evaluators.requirements.fixes.edits import edited
from evaluators.requirements.formats.fields import SPELLINGS, key_of
from evaluators.requirements.formats.reader import ExtractionOrigin

COLUMNS = tuple(ADDED + name for name in ("result", "reason", "suggestion", "verdict"))
_RESULTS = {"passed": "Backed", "flagged": "Flagged", "unassessed": "Not checked"}


def annotated(
    original: Original, items: Iterable[Item], verdicts: Sequence[Decided], dropped: dict[int, str]
) -> tuple[Corrected, Written]:
    """No row is left out, as other sheets may count on it. One that is `dropped` says so in its verdict."""
    origin, rows = origin_of(original.data, ExtractionOrigin), original.data["requirements"]
    register, name = origin["register"], origin.get("file", "register.xlsx")
    header = Header(register["sheet"], register["line"], tuple(register["typed"]))
    lines, places = origin.get("lines", []), dict(zip(origin.get("columns", ()), header.read, strict=False))
    decided, every = {one.position: one for one in verdicts}, list(items)
    changed: dict[int, dict[int, str]] = {}
    added = {one["line"]: ["Not read", one["fault"], "", ""] for one in origin.get("refused", [])}
    for position, (line, row, item) in enumerate(zip(lines, rows, every, strict=False)):
        one, verdict = decided.get(position), dropped.get(position, "")
        if one and one.fix and not verdict:
            new = edited(row, original.model.requirements[position], one.fix, original.model)
            differing = {key: str(value) for key, value in new.items() if value != row.get(key)}
            changed[line] = {places[key]: text for key, text in differing.items() if key in places}
            notes = (
                f"Was: {row[key]}" if key in places else f"Add: {text}" for key, text in differing.items()
            )
            verdict = "\n".join(["Fixed.", *notes])
        added[line] = [*_about(item), verdict or ("Approved." if one and one.approved else "")]
    try:
        file = File.holding(name, b64decode(register["content"]))
    except binascii.Error:
        raise InputError(f"{name} was not stored whole") from None
    worded = next((at for key, at in places.items() if key_of(key) in SPELLINGS["rule_description"]), 0)
    table = AmendedTable(file, origin.get("delimiter"), header, changed, COLUMNS, added, worded)
    stem = PurePosixPath(name).stem
    files: dict[str, Content] = {table.name: table}
    if document := origin.get("document"):
        files[f"{stem}.html"] = Document.model_validate(document)
    missed = [
        Remark(one.item.id, one.item.text, "An obligation was missed here, and still needs a row.")
        for one in verdicts
        if one.position >= len(rows) and not one.approved
    ]
    return Corrected(original.data, len(changed), [], missed), Written(stem, files)


def _about(item: Item) -> list[str]:
    flags = [finding for finding in item.findings if finding.flags]
    reason = " ".join(finding.message for finding in flags) or item.details.get("why_unchecked") or ""
    return [_RESULTS[item.status], reason, "; ".join(filter(None, (f.suggestion for f in flags)))]
