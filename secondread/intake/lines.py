"""Cuts a JSON Lines file of any size into small files of a few lines each."""

import codecs
import io
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from functools import cached_property, partial
from itertools import islice
from typing import IO, Any

from evaluators.errors import InputError
from evaluators.evaluator import Hints
from evaluators.files import JSON_SUFFIXES
from evaluators.files.file import MAX_FILE_BYTES, TOO_LARGE, File
from secondread.intake.inputs import Refusal
from secondread.intake.single_files import is_input

PIECE_BYTES = 500_000
_PIECE_LINES = 32
_LINES_TRIED = 5


def has_input_per_line(file: File, hints: Hints) -> bool:
    """Tell whether each line is a whole input. Lines that are parts of one input must stay together."""
    if file.suffix not in JSON_SUFFIXES or not file.size:
        return False
    with suppress(InputError):
        if file.suffix == ".json" and file.size > MAX_FILE_BYTES and not _has_early_line_end(file):
            return False
    with suppress(InputError), closing(_lines(file)) as lines:
        first = list(islice((line for line in lines if line is None or line.strip()), _LINES_TRIED))
        # In indented JSON, one line may happen to be a whole object.
        tried = first[:1] if file.suffix == ".json" else first
        return len(first) > 1 and any(_is_input(line, file, hints) for line in tried if line)
    return False


def pieces(file: File) -> Iterator[tuple[File | Refusal, float]]:
    """Yield each piece with its share of the file. Empty lines in front keep the line numbers right."""
    lines: list[bytes] = []
    start = size = filled = 0
    try:
        for number, line in enumerate(_lines(file), 1):
            if line is None:
                yield Refusal(f"{file.name}, line {number}", TOO_LARGE), 0
            lines.append(line or b"\n")
            size += len(lines[-1])
            filled += not lines[-1].isspace()
            if filled and (size >= PIECE_BYTES or filled >= _PIECE_LINES + number // 1000):
                yield _piece(file, start, lines)
                lines, start, size, filled = [], number, 0, 0
    except InputError as error:
        yield Refusal(file.name, str(error)), 0
    if filled:
        yield _piece(file, start, lines)


class _Piece(File):
    """A few lines of a file. The limit on size holds for each line, and not for them together."""

    by_line = True

    @cached_property
    def content(self) -> bytes:
        return self.opener().read()

    def __reduce__(self) -> tuple[Any, ...]:
        return _Piece, (self.name, self.opener, self.size)


def _piece(file: File, skipped: int, lines: list[bytes]) -> tuple[File, float]:
    content = b"".join(lines)
    return _Piece(file.name, partial(_padded, skipped, content), len(content)), len(content) / file.size


def _padded(skipped: int, content: bytes) -> IO[bytes]:
    return io.BytesIO(b"\n" * skipped + content)


def _lines(file: File) -> Generator[bytes | None, None, None]:
    """Yield each line, or None for one past the limit. Only UTF-16 is decoded, to find its line ends."""
    with file.open() as stream:
        wide = stream.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    with file.open() as stream:
        text = io.TextIOWrapper(stream, "utf-16" if wide else "latin-1", errors="replace")
        while line := text.readline(MAX_FILE_BYTES + 1):
            if len(line.removesuffix("\n")) <= MAX_FILE_BYTES:
                yield line.encode("utf-8" if wide else "latin-1")
                continue
            while line and not line.endswith("\n"):
                line = text.readline(PIECE_BYTES)
            yield None


def _has_early_line_end(file: File) -> bool:
    """Look for a line end near the start, so that one huge line is refused without being read."""
    with file.open() as stream:
        return b"\n" in stream.read(10 * PIECE_BYTES)


def _is_input(line: bytes, file: File, hints: Hints) -> bool:
    try:
        data = File.holding(file.name, line).json
    except InputError:
        return False
    return isinstance(data, dict) and (bool(hints.norms) or is_input(data, hints.kind))
