"""What a pipeline wrote on a record to find it again: its tags, its trace's id and its metadata.

No check rests on them, so no value here refuses an input.
"""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from evaluators.files.encoded import decoded, finite
from evaluators.files.file import check_nesting
from evaluators.files.surrogates import well_formed
from evaluators.files.tables.table import column_key

LABEL_KEYS = ("tags", "trace_id", "metadata")
MAX_TAGS, MAX_TAG_CHARACTERS = 100, 200
"""Each item of a report is stored with its tags."""


@dataclass(frozen=True)
class Labels:
    tags: dict[str, str] = field(default_factory=dict)
    trace_id: str | None = None
    metadata: Any = None

    def tags_beside(self, own: Mapping[str, str], reserved: Collection[str]) -> dict[str, str]:
        """Join the tags to an evaluator's own. One whose name is taken or `reserved` gets a prefix."""
        return {
            f"record.{name}" if name in own or name in reserved else name: value
            for name, value in self.tags.items()
            if own.get(name) != value
        } | dict(own)


def label_fields(record: Any) -> dict[str, Any]:
    """Return those fields of a record as they came, under our names."""
    fields = record.items() if isinstance(record, dict) else ()
    return {name: value for key, value in fields if (name := column_key(str(key))) in LABEL_KEYS}


def labels_of(record: Any) -> Labels:
    given = label_fields(record)
    tags, trace_id, metadata = (_as_json(given.get(name)) for name in LABEL_KEYS)
    return Labels(_tags(tags), _text(trace_id) or None, None if metadata == "" else metadata)


def _as_json(value: Any) -> Any:
    """Return the value as plain JSON, or None if it can't be. A caller in Python may pass any object."""
    try:
        plain = json.loads(json.dumps(decoded(value), default=str, skipkeys=True))
        check_nesting(plain)
    except (ValueError, RecursionError):
        return None
    return well_formed(finite(plain))


def _tags(given: Any) -> dict[str, str]:
    """An object gives names and values. Each entry of a list, or of a text with commas, is set to `true`."""
    if not isinstance(given, dict):
        names = given.split(",") if isinstance(given, str) else given if isinstance(given, list) else [given]
        given = dict.fromkeys(map(_text, names), True)
    pairs = ((_text(name), _text(value)) for name, value in given.items())
    kept = islice(((name, value) for name, value in pairs if name and value), MAX_TAGS)
    return {name[:MAX_TAG_CHARACTERS]: value[:MAX_TAG_CHARACTERS] for name, value in kept}


def _text(value: Any) -> str:
    if value is None or isinstance(value, str):
        return (value or "").strip()
    return json.dumps(value, ensure_ascii=False)
