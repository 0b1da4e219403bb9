"""Writes an input as JSON, in pieces that other inputs may have too, such as a source."""

import json
from collections.abc import Iterator
from typing import Any

from evaluators.files.origin import ORIGIN


def input_json(data: Any) -> str:
    return json.dumps(data, default=str)


def input_pieces(data: Any) -> Iterator[str]:
    """Yield `input_json`, with a piece for each field of the input and of its origin, and each authority."""
    if isinstance(data, dict) and data and all(isinstance(key, str) for key in data):
        for number, (key, value) in enumerate(data.items()):
            yield f"{', ' if number else '{'}{input_json(key)}: "
            yield from (
                input_pieces(value) if key == ORIGIN or _lists_documents(value) else [input_json(value)]
            )
        yield "}"
    elif _lists_documents(data):
        for number, entry in enumerate(data):
            yield from (", " if number else "[", input_json(entry))
        yield "]"
    else:
        yield input_json(data)


def _lists_documents(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(entry, dict) and "document" in entry for entry in value)
