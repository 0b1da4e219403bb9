"""Files as users bring them, from a folder, a zip or an upload."""

import io
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import IO, Any, ClassVar

from evaluators.errors import InputError

MAX_FILE_BYTES = 100_000_000
MAX_NESTING = 100
TOO_LARGE = f"is larger than the limit of {MAX_FILE_BYTES // 1_000_000} MB"
_TOO_DEEP = f"is JSON that is nested too deeply: the limit is {MAX_NESTING} levels"
_ENCODINGS = ("utf-8", "cp1252", "utf-16le", "utf-16be")
_MOST_ZEROS = 0.05
"""Text copied from a PDF can hold a stray zero byte. A binary file holds many."""


@dataclass(eq=False)
class File:
    """A file that is read and parsed once, when needed. A copy by `dataclasses.replace` starts empty."""

    name: str
    """Its path for messages, with `/` and through any zip. It is never opened."""
    opener: Callable[[], IO[bytes]]
    size: int = 0
    """In bytes. 0 where that is only known after reading, as for a pipe."""
    by_line: ClassVar[bool] = False
    """Whether it is a piece of JSON Lines, whatever its own lines look like."""

    @classmethod
    def at(cls, path: Path) -> "File":
        size = 0
        with suppress(OSError):  # Reading it will say why.
            size = path.stat().st_size
        return cls(path.as_posix(), lambda: path.open("rb"), size)

    @classmethod
    def holding(cls, name: str, content: bytes) -> "File":
        return cls(name, partial(io.BytesIO, content), len(content))

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle it with its content, since a worker may be on another machine."""
        try:
            return File.holding, (self.name, self.content)
        except InputError as error:
            return File, (self.name, partial(_refuse, str(error)))

    @cached_property
    def basename(self) -> str:
        return PurePosixPath(self.name).name

    @cached_property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem

    @cached_property
    def folder(self) -> str:
        return str(PurePosixPath(self.name).parent)

    @cached_property
    def suffix(self) -> str:
        return PurePosixPath(self.basename).suffix.lower()

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """Open it to be read a part at a time, whatever its size."""
        try:
            with self.opener() as stream:
                yield stream
        except OSError as error:
            raise InputError(f"can't be read: {error.strerror or error}") from None

    @cached_property
    def content(self) -> bytes:
        if self.size <= MAX_FILE_BYTES:
            with self.open() as stream:
                content = stream.read(-1 if self.size else MAX_FILE_BYTES + 1)
            if len(content) <= MAX_FILE_BYTES:
                return content
        raise InputError(TOO_LARGE)

    @cached_property
    def text(self) -> str:
        """The content as UTF-8, else as Windows-1252, or as its byte order mark says."""
        from bs4 import UnicodeDammit

        if not self.content:
            return ""
        decoded = UnicodeDammit(self.content, user_encodings=["utf-8", "cp1252"])
        text = decoded.unicode_markup or ""
        guessed = decoded.original_encoding not in _ENCODINGS or decoded.contains_replacement_characters
        if text and (guessed or text.count("\0") > len(text) * _MOST_ZEROS):
            raise InputError("is not a text file in UTF-8, UTF-16 or Windows-1252")
        return text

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
        data = json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"is not valid JSON: {place}: {_cause(error)}") from None
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except ValueError:
        raise InputError("is JSON that holds an endless number") from None
    check_nesting(data)
    return data


def _cause(error: json.JSONDecodeError) -> str:
    """Say what to mend. The parser only says what it expected."""
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :].lstrip()
    if after.startswith("```"):
        return "take away the ``` lines around it"
    if after.startswith(("//", "/*", "#")):
        return "JSON can't hold a comment"
    if "trailing comma" in error.msg or (before.endswith(",") and after.startswith(("}", "]"))):
        return "take away the comma before the closing bracket"
    if after.startswith(("'", "“", "”")):
        return 'JSON needs straight double quotation marks, "like these"'
    if not after or error.msg.startswith("Unterminated"):
        return "it ends too early, as if cut off" if before else "it is empty"
    return error.msg


def check_nesting(data: Any) -> None:
    level = [data] if type(data) in (dict, list) else []
    for _ in range(MAX_NESTING):
        inside = (outer.values() if type(outer) is dict else outer for outer in level)
        if not (level := [part for parts in inside for part in parts if type(part) in (dict, list)]):
            return
    raise InputError(_TOO_DEEP)


def _refuse(reason: str) -> IO[bytes]:
    raise InputError(reason)
