"""Files as users bring them, from a folder, a zip or an upload."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

import charset_normalizer

from evaluators.errors import InputError


@dataclass(eq=False)
class File:
    """Read and parsed when first needed, once."""

    name: str
    """For messages: its path, with `/`, through any zip. Never opened."""
    load: Callable[[], bytes]

    @classmethod
    def at(cls, path: Path) -> "File":
        return cls(path.as_posix(), path.read_bytes)

    @classmethod
    def holding(cls, name: str, content: bytes) -> "File":
        return cls(name, lambda: content)

    @property
    def basename(self) -> str:
        return PurePosixPath(self.name).name

    @property
    def folder(self) -> str:
        return str(PurePosixPath(self.name).parent)

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @cached_property
    def content(self) -> bytes:
        try:
            return self.load()
        except OSError as error:
            raise InputError(f"can't be read: {error.strerror or error}") from None

    @cached_property
    def text(self) -> str:
        decoded = charset_normalizer.from_bytes(
            self.content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0
        ).best()
        if decoded is None:
            raise InputError("is not a text file")
        return str(decoded)

    @cached_property
    def json(self) -> Any:
        return parse_json(self.text)


@dataclass(frozen=True)
class Bundle:
    """One input, and the files that it came from. Several bundles may share a file."""

    name: str
    files: Sequence[File]
    data: Any
    """Self-contained JSON for the evaluator's `read`, kept as the original; or an `InputError`."""


def parse_json(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(
            f"is not valid JSON: line {error.lineno}, column {error.colno}: {error.msg}"
        ) from None
    except (RecursionError, ValueError):
        raise InputError("is JSON that is nested too deeply or holds an endless number") from None
