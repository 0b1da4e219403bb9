"""One requirement, from any of its spellings: nested, flat, or a table's row."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from evaluators.errors import InputError
from evaluators.files import column_key, parse_json, parse_number
from evaluators.files.surrogates import well_formed
from evaluators.files.tables.layout import KEPT
from evaluators.requirements.model import Requirement

MAX_TEXT = 10_000

SPELLINGS = {
    "id": ("requirement_id", "id", "req_id"),
    "rule_type": ("rule_type", "type"),
    "rule_description": ("rule_description", "description", "requirement", "text"),
    "grounded_in": ("grounded_in", "quote", "source_text", "grounding_source_text"),
    "confidence": ("confidence",),
    "source_chunk_id": ("source_chunk_id", "chunk_id", "metadata_source_chunk_id"),
    "source_location": ("source_location", "location", "metadata_source_location"),
    "extraction_iteration": ("extraction_iteration", "metadata_extraction_iteration"),
    "cited_act": ("cited_act",),
    "bound_party": ("bound_party",),
}
_ATTRIBUTES = {
    "threshold_value": ("timeline_value", "timeline", "value"),
    "metric": ("metric_type", "threshold_type"),
    "documentation_type": ("document_type",),
    "applies_when": ("trigger_event", "trigger", "trigger_condition", "required_by"),
}
PIPELINE_ATTRIBUTES = frozenset(_ATTRIBUTES)
OTHER_SPELLINGS = frozenset(key for others in _ATTRIBUTES.values() for key in others)
NUMERIC = {"confidence", "threshold", "threshold_value", *_ATTRIBUTES["threshold_value"]}
# The flat export lays the extractor's own additions beside the attributes. They aren't read from the source.
_NOTES = (
    *("attributes", "metadata", "grounding", "confidence_", "parent_component_id", "schema_version"),
    *("prompt_version", "control_objective", "risk_addressed", "control_owner", "test_procedure"),
    *("evidence_type", "system_mapping", "automation_level", "exception_threshold", "document_id"),
)
_NOT_GIVEN = {"n/a", "na", "#n/a", "null", "none", "-", "–", "—"}

key_of = lru_cache(maxsize=4096)(column_key)


def filled(value: Any) -> bool:
    """Zero and false are values."""
    return value.strip() != "" if isinstance(value, str) else value not in (None, [], {})


def first(record: Mapping[str, Any], *keys: str) -> Any:
    return next((record[key] for key in keys if filled(record.get(key))), None)


def text_of(value: Any, where: str) -> str | None:
    if isinstance(value, dict | list | bool):
        raise InputError(f"{where}: should be text")
    return None if value is None else str(value).strip() or None


def object_of(value: Any, where: str) -> dict[str, Any]:
    if not filled(value):
        return {}
    if isinstance(value, str) and value.startswith("{"):  # A table holds an object as JSON.
        try:
            value = well_formed(parse_json(value))
        except InputError as error:
            raise InputError(f"{where}: {error}") from None
    if not isinstance(value, dict):
        raise InputError(f"{where}: should be an object")
    return value


def whole_number(value: Any, where: str, least: int) -> int | None:
    if not filled(value):
        return None
    number = parse_number(str(value))
    if number is None or not number.is_integer() or not least <= number < 1e15:
        raise InputError(f"{where}: should be a whole number from {least}, not {value!r}")
    return int(number)


def read_requirement(raw: Any, where: str, number: int, iteration: int) -> Requirement:
    """`where` leads a field's name in a message."""
    if not isinstance(raw, dict):
        raise InputError(f"{where.rstrip('., ')}: should be an object")
    record = {key_of(str(key)): value for key, value in raw.items() if not str(key).startswith(("_", KEPT))}
    metadata = object_of(record.get("metadata"), f"{where}metadata")
    taken = {
        name: next((key for key in spellings if key in record and filled(record[key])), spellings[0])
        for name, spellings in SPELLINGS.items()
    }
    if "rule_description" in record:  # Then `requirement` is an attribute, even when this is empty.
        taken["rule_description"] = "rule_description"

    def value(name: str) -> Any:
        return first(record, taken[name]) if filled(record.get(taken[name])) else metadata.get(name)

    def text(name: str) -> str | None:
        found = text_of(value(name), where + name)
        if found and len(found) > MAX_TEXT:
            raise InputError(f"{where}{name}: is longer than the limit of {MAX_TEXT:,} characters")
        return found

    description, quote = text("rule_description"), text("grounded_in")
    if description is None:
        raise InputError(f"{where}rule_description: is missing")
    if quote is None and isinstance(grounding := record.get("grounding"), dict):
        # The flat export leaves out a quote that equals the description.
        quote = text_of(grounding.get("source_text", description), f"{where}grounding.source_text")
    elif quote is None and filled(record.get("grounding_jaccard_score")):
        quote = description
    given_id = text("id") or f"#{number}"
    loose = {k: v for k, v in record.items() if k not in taken.values() and not k.startswith(_NOTES)}
    # A flattened table names its columns `attributes.metric`, and the notes `attributes._rationale`.
    dotted = {
        key.partition(".")[2]: v for key, v in raw.items() if str(key).lower().startswith("attributes.")
    }
    return Requirement(
        id=given_id,
        given_id=given_id,
        rule_type=key_of(text("rule_type") or "") or "unknown",
        description=description,
        quote=quote,
        confidence=_confidence(value("confidence"), f"{where}confidence"),
        attributes=_attributes(loose | dotted | object_of(record.get("attributes"), f"{where}attributes")),
        chunk_id=text("source_chunk_id"),
        location=text("source_location"),
        iteration=whole_number(value("extraction_iteration"), f"{where}extraction_iteration", 1) or iteration,
        act=text("cited_act"),
        addressee=text("bound_party"),
        kept={k.removeprefix(KEPT): str(v) for k, v in raw.items() if str(k).startswith(KEPT) and filled(v)},
    )


def _confidence(value: Any, where: str) -> float | None:
    if not filled(value) or str(value).strip().lower() in _NOT_GIVEN:
        return None
    number = parse_number(str(value))
    if number is None or not 0 <= number <= 1:
        raise InputError(f"{where}: should be from 0 to 1, such as 0.85 or 85%, not {value!r}")
    return number


def _attributes(given: dict[str, Any]) -> dict[str, Any]:
    attributes = {key_of(str(k)): v for k, v in given.items() if not str(k).startswith("_") and filled(v)}
    for name, others in _ATTRIBUTES.items():
        if name not in attributes and (other := next((key for key in others if key in attributes), None)):
            attributes[name] = attributes.pop(other)
    return attributes
