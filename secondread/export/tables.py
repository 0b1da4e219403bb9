"""Rows to CSV, Excel or JSON Lines, one at a time. In a spreadsheet, text stays text."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import regex

from evaluators.errors import InputError
from evaluators.files.writer import RecordFile

_BLANK = r"[\s\p{C}\p{M}\p{Default_Ignorable_Code_Point}\N{BRAILLE PATTERN BLANK}]"
"""What shows as nothing, and what a spreadsheet or a clipboard may therefore drop."""
_FORMULA = regex.compile(rf"{_BLANK}*[=+\-@＝＋－＠﹦﹢﹣﹫]")
_FORMULA_INSIDE = regex.compile(rf"\t|[;,]{_FORMULA.pattern}")
_SIGNED_NUMBER = re.compile(r"[+-](?:\d+(?:[.,]\d+)?%?)?")
_CONVERTED = re.compile(r"(?!(?:0|[1-9]\d{0,10})$)\d[\d.,:/eE -]*%?$|(?i:true|false)$|[\t\r]")
"""Text that a spreadsheet would take for a number, a date or a truth value, and show otherwise."""
_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,10})(?:\.\d*[1-9])?")
_EXCEL_ROWS, _EXCEL_CHARACTERS = 1_048_576, 32_767
_WIDE = {"text", "message", "suggestion", "note", "source", "claim", "subject", "fixed_text", "fixed_quotes"}


def write_rows(
    path: Path, suffix: str, columns: Sequence[str], rows: Iterable[Mapping[str, Any]], *, read_back: bool
) -> int:
    """Write the rows and count them. `read_back` is for a file that the product reads again."""
    count = 0

    def counted() -> Iterator[list[Any]]:
        nonlocal count
        for row in rows:
            count += 1
            yield [row.get(column) for column in columns]

    cells = (
        [
            _as_json(value, suffix) if column == "metadata" else _flat(value)
            for column, value in zip(columns, row, strict=True)
        ]
        for row in counted()
    )
    if suffix == ".jsonl":
        records = (dict(zip(columns, row, strict=True)) for row in counted())
        write_text(path, (json.dumps(record, ensure_ascii=False) + "\n" for record in records))
    elif suffix == ".xlsx":
        _write_workbook(path, columns, cells)
    else:
        _write_csv(path, columns, cells, ",", _for_a_program if read_back else _for_a_person)
    return count


def write_records(path: Path, file: RecordFile) -> None:
    """Write a pipeline's output. In a workbook, cells that are plainly numbers become numbers again."""
    header = [file.headers.get(column, column) for column in file.columns]
    if file.format != "table":
        write_text(path, file.text())
    elif file.delimiter:
        _write_csv(path, header, file.rows(), file.delimiter, _for_a_program)
    else:
        _write_workbook(path, header, ([_typed(cell) for cell in row] for row in file.rows()))


def write_lines(path: Path, lines: Iterable[Sequence[str]], delimiter: str) -> None:
    """Write a user's own CSV again, whatever stands above its header."""
    first, *rest = lines
    _write_csv(path, first, rest, delimiter, _for_a_program)


def write_text(path: Path, pieces: Iterable[str]) -> None:
    # Half an emoji, which JSON can hold and UTF-8 can't, is written as JSON's own escape.
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
        file.writelines(pieces)


def _as_json(value: Any, suffix: str) -> str | None:
    """Write a value of any shape. For Excel a long one is cut, as it would cost the whole export."""
    text = value if value is None or isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    too_long = text and suffix == ".xlsx" and len(text) > _EXCEL_CHARACTERS
    return f"{text[: _EXCEL_CHARACTERS - 1]}…" if text and too_long else text


def _flat(value: Any) -> Any:
    if isinstance(value, dict):
        return "\n".join(f"{key}: {part}" for key, part in value.items())
    if isinstance(value, list):
        return "\n".join(": ".join(filter(None, v.values())) if isinstance(v, dict) else v for v in value)
    return value


def _typed(cell: str) -> str | float:
    return float(cell) if _NUMBER.fullmatch(cell) and f"{float(cell):.15g}" == cell else cell


def _for_a_person(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) or _CONVERTED.match(text) else text


def _for_a_program(text: str) -> str:
    """Keep a formula from running with a tab, which is gone for a reader that trims cells, as ours does."""
    return f"\t{text}" if _FORMULA.match(text) and not _SIGNED_NUMBER.fullmatch(text) else text


def _write_csv(
    path: Path,
    columns: Sequence[str],
    rows: Iterable[Sequence[Any]],
    delimiter: str,
    guard: Callable[[str], str],
) -> None:
    # Without the byte order mark, Excel misreads accents.
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        plain = csv.writer(file, delimiter=delimiter)
        quoting = csv.writer(file, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
        for row in chain([columns], rows):
            cells = [guard(cell) if isinstance(cell, str) else cell for cell in row]
            # A spreadsheet that splits at another sign than ours must not find a formula after it.
            risky = any(isinstance(cell, str) and _FORMULA_INSIDE.search(cell) for cell in cells)
            (quoting if risky else plain).writerow(cells)


def _write_workbook(path: Path, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    from xlsxwriter import Workbook

    with path.open("wb") as file, Workbook(file, {"constant_memory": True, "use_zip64": True}) as workbook:
        sheet, bold = workbook.add_worksheet(), workbook.add_format({"bold": True})
        sheet.freeze_panes(1, 0)
        for column, name in enumerate(columns):
            sheet.set_column(column, column, 60 if name in _WIDE else max(14, min(len(name) + 4, 60)))
            sheet.write_string(0, column, name, bold)
        line = 0
        for line, row in enumerate(rows, 1):
            if line >= _EXCEL_ROWS:
                raise InputError(f"Excel holds at most {_EXCEL_ROWS:,} rows. Choose CSV or JSON Lines.")
            for column, cell in enumerate(row):
                if isinstance(cell, str) and len(cell) > _EXCEL_CHARACTERS:
                    raise InputError(
                        f"Row {line + 1}, {columns[column]}: an Excel cell holds at most "
                        f"{_EXCEL_CHARACTERS:,} characters. Choose CSV or JSON Lines."
                    )
                write_cell(sheet, line, column, cell)
        sheet.autofilter(0, 0, line, len(columns) - 1)


def write_cell(sheet: Any, line: int, column: int, cell: Any) -> None:
    if isinstance(cell, bool):
        sheet.write_boolean(line, column, cell)
    elif isinstance(cell, int | float):
        sheet.write_number(line, column, cell)
    elif cell and cell.startswith("<r>") and cell.endswith("</r>"):
        # XlsxWriter takes such a string for its own markup, and would not escape it.
        sheet.write_rich_string(line, column, cell[0], cell[1], cell[2:])
    elif cell:
        sheet.write_string(line, column, cell.encode(errors="replace").decode())
