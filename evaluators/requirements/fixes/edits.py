"""Writes a fix into a requirement, under the key spellings that the requirement itself uses."""

import json
from copy import deepcopy
from typing import Any

from evaluators.correction import Fix, Quote, same_words
from evaluators.errors import InputError
from evaluators.files import parse_number
from evaluators.requirements.checks.quotes import cites_chunks
from evaluators.requirements.formats.fields import SPELLINGS, filled, key_of, object_of, read_requirement
from evaluators.requirements.model import Extraction, Requirement
from evaluators.text.sentences import sentences
from evaluators.text.words import words

Json = dict[str, Any]

CELLS = {"reference": "source_location", "applies_to": "bound_party"}
"""The fields of a register's row that a fix edits as if they were attributes."""


def edited(raw: Json, old: Requirement, fix: Fix, extraction: Extraction) -> Json:
    if not fix.text.strip():
        raise InputError("The requirement has no text. To leave it out, reject it without a fix.")
    if len(fix.quotes) > 1:
        raise InputError("A requirement has one quote.")
    new = deepcopy(raw)
    if not same_words(fix.text, old.description):
        new[_key(new, "rule_description") or "rule_description"] = fix.text.strip()
    quote, chunk_id = _quoted(fix.quotes[0], fix.text, extraction) if fix.quotes else ("", None)
    if old.quote and same_words(quote, old.quote):
        quote = old.quote
    # The flat export leaves out a quote that equals the description, so editing that can change it.
    if quote != (_read(new).quote or ""):
        grounding = _spelled(new, "grounding")
        if not _key(new, "grounded_in") and grounding and isinstance(new[grounding], dict):
            new[grounding]["source_text"] = quote
        else:
            new[_key(new, "grounded_in") or "grounded_in"] = quote
    if chunk_id and chunk_id != old.chunk_id:
        _put(new, _key(new, "source_chunk_id"), "metadata", "source_chunk_id", chunk_id)
    for name, text in fix.attributes.items():
        field = CELLS.get(name) if name not in old.attributes else None
        if field and (key := _key(new, field)):
            new[key] = new[key] if same_words(text, str(new[key])) else text.strip()
        else:
            _set_attribute(new, old, key_of(name), text.strip())
    return new


def _read(raw: Json) -> Requirement:
    return read_requirement(raw, "", 1, 1)


def _spelled(record: Json, name: str) -> str | None:
    return next((key for key in record if key_of(key) == name and not key.startswith("_")), None)


def _key(record: Json, field: str) -> str | None:
    """Return the key that this field is read from."""
    keys = [key for spelling in SPELLINGS[field] if (key := _spelled(record, spelling))]
    return next((key for key in keys if filled(record[key])), keys[0] if keys else None)


def _put(record: Json, key: str | None, group: str, name: str, value: Any) -> None:
    """Set a value under its own key, or else in the object that groups such fields, or else at the top."""
    holder = _spelled(record, group)
    if key or not holder:
        record[key or name] = value
        return
    members = object_of(record[holder], group)
    members[_spelled(members, name) or name] = value
    record[holder] = json.dumps(members, ensure_ascii=False) if isinstance(record[holder], str) else members


def _quoted(quote: Quote, description: str, extraction: Extraction) -> tuple[str, str | None]:
    """Return a fix's quote, and the chunk that the requirement should name."""
    text = quote.text.strip()
    if quote.block is None or extraction.source is None:
        return text, None
    for chunk in extraction.source.chunks:
        for block in chunk.blocks:
            if block.id == quote.block:
                wanted = set(words(description))
                text = text or min(sentences(block.text), key=lambda s: len(wanted - {*words(s)}), default="")
                return text, chunk.id if cites_chunks(extraction) else None
    raise InputError(f"The source has no block {quote.block}.")


def as_text(value: Any) -> str:
    """Format an attribute's value as an item's details show it."""
    if isinstance(value, dict):
        return "; ".join(f"{key}: {as_text(part)}" for key, part in value.items())
    return ", ".join(map(as_text, value)) if isinstance(value, list) else str(value)


def _set_attribute(record: Json, old: Requirement, name: str, text: str) -> None:
    was = old.attributes.get(name, "")
    if same_words(text, as_text(was)):
        return
    if isinstance(was, dict):
        raise InputError(f"The attribute “{name.replace('_', ' ')}” has parts, and can't be edited as text.")
    value = _like(was, text)
    holder = _spelled(record, "attributes")
    grouped = object_of(record[holder], "attributes") if holder else {}
    if key := next((key for key in grouped if _is_read_as(name, key, grouped[key])), None):
        _put(record, None, "attributes", key_of(key), value)
    else:
        loose = next((key for key in record if _is_read_as(name, key, record[key])), None)
        _put(record, loose, "attributes", name, value)
    now = _read(record)
    if text and as_text(now.attributes.get(name, "")) != as_text(value):
        raise InputError(f"“{name.replace('_', ' ')}” is not an attribute.")


def _is_read_as(name: str, key: str, value: Any) -> bool:
    """Tell whether the reader takes this key for the attribute, which it knows under several names."""
    if key_of(key) in (name, f"attributes_{name}") and not key.startswith("_"):
        return True
    return name in _read({"rule_description": "-", "attributes": {key.rpartition(".")[2]: value}}).attributes


def _like(was: Any, text: str) -> Any:
    """Convert text to the type of the value that it replaces."""
    if isinstance(was, list):
        return [part for part in text.split(", ") if part]
    if isinstance(was, bool):
        return {"true": True, "false": False}.get(text.lower(), text)
    if isinstance(was, int | float) and "%" not in text and (number := parse_number(text)) is not None:
        return int(number) if number.is_integer() else number
    return text
