"""Values that another tool wrote into a cell or a string: JSON, or a list as Python prints it."""

import ast
import re
import warnings
from contextlib import suppress
from math import isfinite
from typing import Any

from evaluators.errors import InputError
from evaluators.files.file import check_nesting, parse_json
from evaluators.files.surrogates import well_formed

_LITERAL = re.compile(r"""'(?:[^'\\\n]++|\\.)*+'|"(?:[^"\\\n]++|\\.)*+\"""")
_TEXTS = re.compile(rf"\[(?:\s*+(?:{_LITERAL.pattern})\s*+,?)++\s*+\]")
_MOST_PARSED = 5_000_000
"""Python's parser needs hundreds of bytes for each character of a long list."""


def decoded(value: Any) -> Any:
    """Return the text, list or object that a string encodes. Any other value comes back as it is."""
    text = value.strip() if isinstance(value, str) else ""
    if text[:1] + text[-1:] not in ('""', "[]", "{}"):
        return value
    with suppress(InputError):
        return well_formed(parse_json(text))
    with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return value if text[0] == '"' else well_formed(_python_value(text))
    return value


def unescaped(text: str) -> str:
    """Return the text inside a JSON string. Without any escape, the quotation marks are the text's own."""
    inner = decoded(text) if "\\" in text else text
    return inner if isinstance(inner, str) else text


def finite(data: Any) -> Any:
    """Return JSON with null for each NaN and infinity, which Python writes and JSON doesn't allow."""
    if isinstance(data, dict):
        return {key: finite(value) for key, value in data.items()}
    if isinstance(data, list):
        return [finite(value) for value in data]
    return None if isinstance(data, float) and not isfinite(data) else data


def _python_value(text: str) -> Any:
    with warnings.catch_warnings(action="ignore"):  # Python warns of an unknown escape.
        if _TEXTS.fullmatch(text):
            # One by one, since NumPy prints no commas, and Python would then join the texts.
            return [ast.literal_eval(literal) for literal in _LITERAL.findall(text)]
        value = ast.literal_eval(text) if len(text) <= _MOST_PARSED else text
    check_nesting(value)
    return value if isinstance(value, list | dict) else text
