"""CSV, TSV and Excel, as people really save them."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import datetime, time
from itertools import islice

from evaluators.errors import InputError
from evaluators.files import File
from evaluators.sources.limits import MAX_BYTES, MAX_ROWS, check_size

_WORKBOOKS = frozenset({".xlsx", ".xlsm", ".xls", ".ods"})
TABLE_SUFFIXES = _WORKBOOKS | {".csv", ".tsv"}

_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 30

_Lines = list[tuple[int, list[str]]]


@dataclass(frozen=True)
class Row:
    line: int
    """As an editor or a spreadsheet numbers it."""
    cells: dict[str, str]
    """By `column_key`. Always text, so `007` keeps its zeros; empty where the cell is."""


@dataclass(frozen=True)
class Table:
    columns: dict[str, str]
    """From each `column_key` to the header as it was typed, in order."""
    rows: list[Row]
    delimiter: str | None = None
    """None for a workbook."""


def column_key(header: str) -> str:
    """`Rule Type`, `rule-type`, `ruleType` and ` RULE_TYPE ` are all `rule_type`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", header))
    return re.sub(r"[\W_]+", "_", spaced).strip("_").lower()


def parse_number(text: str) -> float | None:
    """`0.85`, `0,85` and `85%` are all 0.85. None for anything else, such as the ambiguous `1,234`."""
    match = re.fullmatch(r"([+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][+-]?\d{1,2})?)\s*(%?)", text.strip())
    if not match or (re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", match[0]) and match[0] != "1,000"):
        return None
    value = float(match[1].replace(",", "."))
    return round(value / 100, 12) if match[2] else value


def read_table(file: File, expected: Collection[str] = ()) -> Table:
    """The rows under the header. `expected` column keys tell the header, and the sheet, from a title."""
    if file.suffix not in TABLE_SUFFIXES:
        raise InputError("is not a table that can be read: use CSV, TSV or Excel")
    check_size(file)
    if file.suffix in _WORKBOOKS:
        return _table(
            max(_sheets(file), key=lambda s: _header(s, expected)[0][:2], default=[]), expected, None
        )
    delimiter = max(
        _DELIMITERS, key=lambda d: _header(list(islice(_lines(file, d, False), _HEADER_WITHIN)), expected)[0]
    )
    return _table(
        list(islice(_lines(file, delimiter, True), MAX_ROWS + _HEADER_WITHIN + 1)), expected, delimiter
    )


def _lines(file: File, delimiter: str, strict: bool) -> Iterator[tuple[int, list[str]]]:
    csv.field_size_limit(MAX_BYTES)  # A cell may hold a whole document.
    text = io.StringIO(file.text, newline=None)
    reader = csv.reader(text, delimiter=delimiter, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            if any(stripped := [cell.strip() for cell in cells]):
                yield line, stripped
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(f"line {line}: a cell opens with \" and doesn't end with one") from None


def _sheets(file: File) -> list[_Lines]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(file.content))
        sheets = [workbook.get_sheet_by_name(name) for name in workbook.sheet_names]
        grids = [sheet.to_python(skip_empty_area=False) for sheet in sheets]
    except CalamineError as error:
        raise InputError("can't be opened as a workbook: it is damaged or has a password") from error
    return [
        [(line, cells) for line, row in enumerate(grid, 1) if any(cells := [_text(cell) for cell in row])]
        for grid in grids
    ]


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime) and cell.time() == time():
        return cell.date().isoformat()
    return str(cell).strip()


def _header(lines: _Lines, expected: Collection[str]) -> tuple[tuple[int, bool, int], int]:
    """How much the likeliest line looks like a header, and its index."""

    def likeness(cells: list[str]) -> tuple[int, bool, int]:
        names = [cell for cell in cells if 0 < len(cell) <= 60]
        return sum(column_key(name) in expected for name in names), bool(names), len(names)

    scores = [likeness(cells) for _, cells in lines[:_HEADER_WITHIN]]
    best = max(scores, default=(0, False, 0))
    # A row of data may fill a column that has no header, so the first line that comes close is taken.
    close = (i for i, s in enumerate(scores) if s[0] == best[0] and s[2] >= min(best[2], max(2, best[2] - 1)))
    index = next(close, 0)
    return (scores[index] if scores else best), index


def _table(lines: _Lines, expected: Collection[str], delimiter: str | None) -> Table:
    if not lines:
        raise InputError("is an empty table")
    (header_line, header), *body = lines[_header(lines, expected)[1] :]
    if len(body) > MAX_ROWS:
        raise InputError(f"has more than the limit of {MAX_ROWS:,} rows")
    positions: dict[str, int] = {}
    for position, name in enumerate(header):
        if name and positions.setdefault(column_key(name) or name, position) != position:
            raise InputError(f"line {header_line}: there are two columns named {name!r}")
    rows = []
    for line, cells in body:
        if any(cells[len(header) :]):
            raise InputError(
                f"line {line} has {len(cells)} cells and the header {len(header)}. "
                f"Put quotation marks around a cell that holds {delimiter!r}"
            )
        if cells != header:
            padded = cells + [""] * len(header)
            rows.append(Row(line, {key: padded[position] for key, position in positions.items()}))
    return Table({key: header[position] for key, position in positions.items()}, rows, delimiter)
