"""The single object and the merged export, read into an Extraction.

What the pipeline was given must be sound, or the input is refused. What it answered is read leniently,
because a broken answer is a result: the structure step reports it.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from pydantic import ValidationError

from evaluators.citations.model import (
    Citation,
    CitedDecision,
    Entry,
    Extraction,
    Provision,
    Teaching,
    Text,
    Totals,
    Validation,
    Wire,
)
from evaluators.document import Block, Document
from evaluators.errors import InputError, Model, validated, within
from evaluators.files.documents.html import html_blocks
from evaluators.files.documents.limits import MAX_BLOCKS, check_characters
from evaluators.files.surrogates import well_formed
from evaluators.languages import detect_language, language_code

MAX_TEACHINGS = 1_000
MAX_CITATIONS = 20_000
MAX_REFERENCES = 10_000
"""Provisions, decisions, and the teachings' links to them: so many of each."""
MAX_TEXT = 50_000

_MERGED = "relatedCitationsLegalTeachings"
_OLD = "relatedFullTextCitations"
_OWN_KEYS = {"transformedHtml", "legalTeachingsInput", "legalTeachings", _MERGED, _OLD}
_BLOCK_ID = re.compile(r"(.*):block-0*(\d{1,9})")


class _ListedBlock(Wire):
    block_id: str
    plain_text: str
    element_type: Text = ""


def recognises(data: Any) -> bool:
    return isinstance(data, dict) and not _OWN_KEYS.isdisjoint(data)


def read(data: Any) -> Extraction:
    if not isinstance(data, dict):
        raise InputError("the input should be an object")
    data = well_formed(data)
    merged = "extracted_output" not in data and "legalTeachingsInput" not in data
    given, answer = ("legalTeachings", _MERGED) if merged else ("legalTeachingsInput", "extracted_output")
    output = data.get(answer)
    answers = _unwrapped(output, answer, "legalTeachings")
    if _is_old(data, answers, _unwrapped(data.get(given), "legalTeachings")):
        raise InputError(
            f"is an older export: it has {_OLD} and no block ids, so its citations can't be checked "
            "against blocks. Run the citation stage (5B) again and export that"
        )
    if output is None:
        raise InputError(f"{answer}: is missing, so there are no citations (stage 5B) to check")
    has_totals = not merged or (isinstance(output, dict) and output.get("metadata") is not None)
    teachings = _listed(Teaching, data, given, MAX_TEACHINGS, "teachings", "legalTeachings")
    provisions = _listed(Provision, data, "citedProvisions", MAX_REFERENCES, "provisions")
    decisions = _listed(CitedDecision, data, "citedDecisions", MAX_REFERENCES, "decisions")
    within(sum(len(t.provisions) + len(t.decisions) for t in teachings), MAX_REFERENCES, "links", given)
    for key, listed in ((given, teachings), ("citedProvisions", provisions), ("citedDecisions", decisions)):
        _check_lengths(listed, key)
    citations = sum(len(_entries(_fields(entry).get("citations"))) for entry in _entries(answers))
    within(citations, MAX_CITATIONS, "citations", answer)
    within(len(_entries(answers)), MAX_CITATIONS, "entries", answer)
    return Extraction(
        document=_document(data),
        teachings=teachings,
        provisions={entry.id: entry for entry in provisions},
        decisions={entry.id: entry for entry in decisions},
        entries=[_entry(entry, merged) for entry in _entries(answers)],
        totals=_totals(_fields(output).get("metadata")) if has_totals else None,
    )


def _unwrapped(value: Any, *keys: str) -> Any:
    for key in keys:
        if isinstance(value, dict) and key in value:
            value = value[key]
    return value


def _is_old(data: dict[str, Any], answers: Any, teachings: Any) -> bool:
    if any("citations" in _fields(entry) for entry in _entries(answers)):
        return False
    return any(_OLD in _fields(entry) for entry in [data, *_entries(answers), *_entries(teachings)])


def _check_lengths(entries: Sequence[Wire], key: str) -> None:
    for index, entry in enumerate(entries):
        for name, value in vars(entry).items():
            if isinstance(value, str) and len(value) > MAX_TEXT:
                field = type(entry).model_fields[name].alias
                within(len(value), MAX_TEXT, "characters", f"{key}[{index}].{field}")


def _listed(
    model: type[Model], data: dict[str, Any], key: str, limit: int, things: str, *wrappers: str
) -> list[Model]:
    if key not in data:
        raise InputError(f"{key}: is missing")
    entries = _unwrapped(data[key], key, *wrappers)
    if not isinstance(entries, list | None):
        raise InputError(f"{key}: should be a list")
    within(len(entries or []), limit, things, key)
    return [validated(model, entry, f"{key}[{index}]") for index, entry in enumerate(entries or [])]


def _document(data: dict[str, Any]) -> Document:
    if html := _first_text(data, "transformedHtml", "full_html"):
        blocks = html_blocks(html)
    elif data.get("blocks"):
        blocks = [
            Block(id=entry.block_id, text=entry.plain_text.strip(), kind=entry.element_type.lower() or "p")
            for entry in _listed(_ListedBlock, data, "blocks", MAX_BLOCKS, "blocks")
        ]
        check_characters(sum(len(block.text) for block in blocks), "blocks")
    else:
        raise InputError("the decision's text is missing: give transformedHtml, full_html or blocks")
    if not any(block.id for block in blocks):
        raise InputError("the decision's HTML has no element with a data-id, so it has no blocks to cite")
    prefixes: Counter[str] = Counter()
    for block in blocks:
        if parts := _BLOCK_ID.fullmatch(block.id):
            block.label = parts[2]
            prefixes[parts[1]] += 1
    name = _first_text(data, "decision_id", "decisionId", "ecli") or max(
        prefixes, key=prefixes.__getitem__, default=""
    )
    if not name:
        raise InputError("ecli: is missing")
    language = _first_text(data, "proceduralLanguage", "language") or detect_language(
        " ".join(block.text for block in blocks[:100])
    )
    return Document(id=name, title=name, language=language_code(language), blocks=blocks)


def _first_text(data: dict[str, Any], *keys: str) -> str:
    for key in keys:
        value = data.get(key)
        if not isinstance(value, str | None):
            raise InputError(f"{key}: should be text")
        if value and value.strip():
            return value.strip()
    return ""


def _entry(entry: Any, merged: bool) -> Entry:
    fields = _fields(entry)
    stated = fields.get("relationshipValidation")
    try:
        validation = Validation.model_validate(stated)
    except ValidationError:
        validation = None
    citations = [
        Citation(_text(citation.get("blockId")), _text(citation.get("relevantSnippet")))
        for citation in map(_fields, _entries(fields.get("citations")))
    ]
    dropped = merged and stated is None
    return Entry(_text(fields.get("teachingId")), citations, validation, validation is None and not dropped)


def _totals(metadata: Any) -> Totals:
    fields = _fields(metadata)
    parts = {
        "totalTeachings": {"totalTeachings": fields.get("totalTeachings")},
        "citationStatistics": _fields(fields.get("citationStatistics")),
        "validationSummary": _fields(fields.get("validationSummary")),
    }
    figures = {
        part: {name: float(value) for name, value in entries.items() if _is_figure(value)}
        for part, entries in parts.items()
    }
    stated = {name: value for entries in figures.values() for name, value in entries.items()}
    return Totals(stated, [part for part, entries in figures.items() if not entries])


def _is_figure(value: Any) -> bool:
    return re.fullmatch(r"-?\d{1,15}(\.\d+)?", str(value)) is not None


def _fields(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _entries(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _text(value: Any) -> str:
    text = str(value) if isinstance(value, str | int) else ""
    return text if text.strip() else ""
