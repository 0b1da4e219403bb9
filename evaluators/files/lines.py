"""JSON Lines, in which a bad line costs only itself."""

import io
from collections.abc import Iterator
from typing import Any

from evaluators.errors import InputError
from evaluators.files.file import File, parse_json

JSON_SUFFIXES = frozenset({".json", ".jsonl", ".ndjson"})


def json_lines(file: File) -> Iterator[tuple[int, Any]]:
    """Each line's number, with its JSON or an `InputError`."""
    # Not splitlines: JSON may hold U+2028 as it is.
    for number, line in enumerate(io.StringIO(file.text, newline=None), 1):
        if not line.isspace():
            try:
                yield number, parse_json(line.rstrip())
            except InputError as error:
                yield number, InputError(str(error).replace("line 1, ", ""))
