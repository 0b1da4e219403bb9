"""Reads a workbook's sheets as the text that their cells show."""

import io
import re
import zipfile
from datetime import datetime, time
from typing import Any

from evaluators.errors import InputError
from evaluators.files.file import File
from evaluators.files.limits import MAX_CELLS

WORKBOOK_SUFFIXES = frozenset({".xlsx", ".xlsm", ".xls", ".ods"})

Lines = list[tuple[int, list[str]]]
"""The rows that aren't empty, each with its number."""

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,7})(\d{1,10})"[^<>]*(?<!/)>')


def read_sheets(file: File) -> dict[str, Lines]:
    """Read the visible sheets, by name. A hidden sheet is not what its author meant to hand in."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        _check_extent(file)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(file.content))
        return {
            sheet.name: _lines(workbook.get_sheet_by_name(sheet.name))
            for sheet in workbook.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
        }
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in the Rust parser is no Exception.
        raise InputError("can't be opened as a workbook: it is damaged or has a password") from error


def _check_extent(file: File) -> None:
    """Refuse sheets that span too many cells. The parser's full grid of them would take all memory."""
    if not zipfile.is_zipfile(io.BytesIO(file.content)):
        return
    cells = 0
    with zipfile.ZipFile(io.BytesIO(file.content)) as archive:
        for name in filter(lambda name: "worksheets/" in name, archive.namelist()):
            column, row = b"", 0
            for cell in _FILLED_CELL.finditer(archive.read(name)):
                column = cell[1] if (len(cell[1]), cell[1]) > (len(column), column) else column
                row = max(row, int(cell[2]))
            cells += row * sum((letter - 64) * 26**place for place, letter in enumerate(column[::-1]))
            if cells > MAX_CELLS:
                raise InputError(
                    f"has more than the limit of {MAX_CELLS:,} cells: a sheet reaches to "
                    f"{column.decode()}{row}. Delete any stray cell far from the table"
                )


def _lines(sheet: Any) -> Lines:
    grid = sheet.to_python(skip_empty_area=False)
    # A cell merged over several rows holds for each of them. One merged over columns is a title.
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or []:
        if left == right and top < len(grid) and left < len(grid[top]):
            for row in grid[top + 1 : bottom + 1]:
                row[left] = grid[top][left] if any(row) else ""
    filled = ((line, row) for line, row in enumerate(grid, 1) if row.count("") < len(row))
    return [(line, cells) for line, row in filled if any(cells := [_text(cell) for cell in row])]


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime) and cell.time() == time():
        return cell.date().isoformat()
    return str(cell).replace("\r\n", "\n").strip()
