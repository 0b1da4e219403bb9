"""Reads a table's rows as release 0.1.0 did, so that the verdicts given then carry over.

That release needed a quote, and took every further column for an attribute.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from evaluators.errors import InputError
from evaluators.requirements.formats.fields import SPELLINGS, key_of, read_requirement
from evaluators.requirements.model import Requirement

_FIELDS = [keys for name, keys in SPELLINGS.items() if name not in ("cited_act", "bound_party")]


def as_once_mapped(own: Mapping[str, str]) -> dict[str, str]:
    """Return the header that each column got on that release's Upload page, given the user's own."""
    names, spellings = {keys[0] for keys in _FIELDS}, {key for keys in _FIELDS for key in keys}
    return {
        column: column if column in names else f"other {header}" if key_of(header) in spellings else header
        for column, header in own.items()
    }


def with_earlier_attributes(
    requirements: list[Requirement], rows: list[Any], headers: Mapping[str, str]
) -> list[Requirement]:
    """Add the attributes that each row with a quote has under these headers."""

    def attributes(row: dict[str, Any]) -> dict[str, Any] | None:
        try:
            return read_requirement({headers.get(k, k): cell for k, cell in row.items()}, "", 1, 1).attributes
        except InputError:  # That release refused the row.
            return None

    pairs = zip(requirements, rows, strict=True)
    return [replace(one, earlier_attributes=attributes(row)) if one.quote else one for one, row in pairs]
