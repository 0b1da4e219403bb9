"""Reads a CSV, TSV or Excel table, and finds its separator, sheet and header."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import Any

from evaluators.errors import InputError, within
from evaluators.files.file import File
from evaluators.files.limits import MAX_BYTES, MAX_CELLS, MAX_ROWS, check_size
from evaluators.files.tables.workbooks import WORKBOOK_SUFFIXES, Lines, read_sheets

TABLE_SUFFIXES = WORKBOOK_SUFFIXES | {".csv", ".tsv"}
ADDED = "Second Read: "
"""Opens the headers of the columns that an export adds to a user's table. They are not read again."""

_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 30
_CODE_FENCE = re.compile(r"```\w*")


@dataclass(frozen=True)
class Row:
    line: int
    """The row's number, as an editor or a spreadsheet shows it."""
    cells: dict[str, str]
    """The cells by `column_key`. They are always text, so `007` keeps its zeros."""


@dataclass(frozen=True)
class Header:
    """Where a table's header stands in its file, and how the user typed it."""

    sheet: str | None = None
    line: int = 1
    typed: tuple[str, ...] = ()
    """Its cells from the sheet's first column on, empty ones too."""

    @property
    def read(self) -> dict[int, str]:
        """The headers of the columns that are read, by their positions."""
        return {at: name for at, name in enumerate(self.typed) if name and not name.startswith(ADDED)}


@dataclass(frozen=True)
class Table:
    columns: dict[str, str]
    """Maps each `column_key` to the header as it was typed, in order."""
    rows: list[Row]
    delimiter: str | None = None
    """The separator between cells, or None for a workbook."""
    faults: dict[int, str] = field(default_factory=dict)
    """Maps the line of each row that was left out to the reason."""
    header: Header = Header()


class TableError(InputError):
    """An error in a table. It keeps the header, by which an evaluator can tell if the table is its own."""

    def __init__(self, message: str, header: Collection[str] = ()) -> None:
        super().__init__(message)
        self.header = header


@dataclass(eq=False)
class MappedFile(File):
    """A table whose user has said what its columns hold."""

    headers: Mapping[str, str] = field(default_factory=dict)
    """Maps a `column_key` to the header to read in its place."""

    def __reduce__(self) -> tuple[Any, ...]:
        return mapped, (File(self.name, self.opener, self.size), self.headers)


def mapped(file: File, headers: Mapping[str, str]) -> MappedFile:
    return MappedFile(file.name, file.opener, file.size, headers)


def column_key(header: str) -> str:
    """Normalise a header: `Rule Type`, `rule-type`, `ruleType` and ` RULE_TYPE ` all give `rule_type`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", header))
    return re.sub(r"[\W_]+", "_", spaced).strip("_").lower()


def parse_number(text: str) -> float | None:
    """Parse `0.85`, `0,85` or `85%` as 0.85. Return None for other text, or for an ambiguous `1,234`."""
    match = re.fullmatch(r"([+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][+-]?\d{1,2})?)\s*(%?)", text.strip())
    if not match or (re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", match[0]) and match[0] != "1,000"):
        return None
    value = float(match[1].replace(",", "."))
    return round(value / 100, 12) if match[2] else value


def read_table(file: File, expected: Collection[str] = (), *, lenient: bool = False) -> Table:
    """Read the rows under a table's header. The `expected` column keys help to find header and sheet.

    A row with too many cells refuses the table, unless the caller is `lenient` and reports its `faults`.
    """
    if file.suffix not in TABLE_SUFFIXES:
        raise InputError("is not a table that can be read: use CSV, TSV or Excel")
    check_size(file)
    renamed = file.headers if isinstance(file, MappedFile) else {}
    expected = renamed or expected
    delimiter = None if file.suffix in WORKBOOK_SUFFIXES else _delimiter(file, expected)
    sheet, rows = (None, _lines(file, delimiter, True)) if delimiter else _sheet(file, expected)
    lines = iter(rows)
    opening = list(islice(_lines(file, delimiter, False) if delimiter else lines, _HEADER_WITHIN))
    if not opening:
        raise InputError("is an empty table")
    start, typed = opening[_header(opening, expected)[1]]
    header = [renamed.get(column_key(name) or name, name) for name in typed]
    try:
        body = (line for line in chain([] if delimiter else opening, lines) if line[0] > start)
        table = _table(start, header, (line for line in body if line[1] != typed), delimiter)
        if table.faults and not lenient:
            raise InputError("line {} {}".format(*min(table.faults.items())))
    except InputError as error:
        raise TableError(str(error), header) from None
    return replace(table, header=Header(sheet, start, tuple(typed)))


def _delimiter(file: File, expected: Collection[str]) -> str:
    return max(
        _DELIMITERS, key=lambda d: _header(list(islice(_lines(file, d, False), _HEADER_WITHIN)), expected)[0]
    )


def _lines(file: File, delimiter: str, strict: bool) -> Iterator[tuple[int, list[str]]]:
    csv.field_size_limit(MAX_BYTES)  # A cell may hold a whole document.
    text = io.StringIO(file.text, newline=None)
    reader = csv.reader(text, delimiter=delimiter, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            within(len(cells), MAX_CELLS, "cells")
            stripped = [cell.strip() for cell in cells]
            if any(stripped) and not (len(cells) == 1 and _CODE_FENCE.fullmatch(stripped[0])):
                yield line, stripped
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(f"line {line}: a cell opens with \" and doesn't end with one") from None


def _sheet(file: File, expected: Collection[str]) -> tuple[str | None, Lines]:
    """Choose the sheet whose header has most of the expected columns, or else the one with most rows."""
    sheets = read_sheets(file)
    fits = {}
    for name, lines in sheets.items():
        (known, *_), index = _header(lines, expected)
        fits[name] = known, index + 1 < len(lines), 0 if known else len(lines)
    best = [name for name, fit in fits.items() if fit == max(fits.values())]
    if len(best) > 1 and fits[best[0]][0] > 1 and fits[best[0]][1]:
        lines = sheets[best[0]]
        raise TableError(
            f"has such a table on several sheets: {', '.join(best)}. Put the rows on one sheet, "
            "save each sheet as a file of its own, or hide the others",
            lines[_header(lines, expected)[1]][1],
        )
    return (best[0], sheets[best[0]]) if best else (None, [])


def _header(lines: Lines, expected: Collection[str]) -> tuple[tuple[int, bool, int], int]:
    """Find the line that looks most like a header, and return its score and its index."""

    def likeness(cells: list[str]) -> tuple[int, bool, int]:
        names = [cell for cell in cells if 0 < len(cell) <= 60]
        return sum(column_key(name) in expected for name in names), bool(names), len(names)

    scores = [likeness(cells) for _, cells in lines[:_HEADER_WITHIN]]
    best = max(scores, default=(0, False, 0))
    # A row of data may fill a column that has no header, so the first line that comes close is taken.
    close = (i for i, s in enumerate(scores) if s[0] == best[0] and s[2] >= min(best[2], max(2, best[2] - 1)))
    index = next(close, 0)
    return (scores[index] if scores else best), index


def _table(
    start: int, header: list[str], body: Iterator[tuple[int, list[str]]], delimiter: str | None
) -> Table:
    positions: dict[str, int] = {}
    for position, name in Header(typed=tuple(header)).read.items():
        if positions.setdefault(column_key(name) or name, position) != position:
            raise InputError(f"line {start}: there are two columns named {name!r}")
    table = Table({key: header[position] for key, position in positions.items()}, [], delimiter)
    for count, (line, cells) in enumerate(body, 1):
        within(count, MAX_ROWS, "rows")
        within((count + 1) * len(header), MAX_CELLS, "cells")
        if any(cells[len(header) :]):
            table.faults[line] = (
                f"has {len(cells)} cells and the header {len(header)}. "
                f"Put quotation marks around a cell that holds {delimiter!r}"
            )
        else:
            padded = cells + [""] * (len(header) - len(cells))
            table.rows.append(Row(line, {key: padded[position] for key, position in positions.items()}))
    return table
