"""Writes cells into a user's own workbook. Only one sheet and its table change, so all else stays."""

import io
import posixpath
import re
import shutil
import zipfile
from collections.abc import Mapping
from datetime import date, datetime, time, timedelta
from pathlib import Path
from typing import Any

from lxml import etree
from xlsxwriter import Workbook
from xlsxwriter.utility import xl_cell_to_rowcol, xl_rowcol_to_cell

from evaluators.errors import InputError
from evaluators.files.writer import AmendedTable
from secondread.export.tables import write_cell

_EXCEL_CHARACTERS = 32_767
_WIDTH, _WIDEST = "30", 60
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


def write_workbook(path: Path, table: AmendedTable) -> None:
    content = table.file.content if table.name == table.file.basename else _as_xlsx(table.file.content)
    try:
        with (
            zipfile.ZipFile(io.BytesIO(content)) as given,
            zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new,
        ):
            part = _part_of(given, table.header.sheet)
            sheet = _parsed(given, part)
            added, lost_formula = _amend(sheet, table)
            parts = {part: sheet} | _extended_tables(given, part, added, table.header.line)
            for name in dict.fromkeys(given.namelist()):
                if name in parts:
                    new.writestr(name, etree.tostring(parts[name], xml_declaration=True, encoding="UTF-8"))
                elif lost_formula and name.endswith(
                    ("calcChain.xml", "[Content_Types].xml", "workbook.xml.rels")
                ):
                    # Excel reports damage if its order of calculation names a cell without a formula.
                    if not name.endswith("calcChain.xml"):
                        new.writestr(name, re.sub(rb"<[^<>]*calcChain[^<>]*>", b"", given.read(name)))
                else:
                    with given.open(name) as old, new.open(name, "w") as copy:
                        shutil.copyfileobj(old, copy)
    except (zipfile.BadZipFile, etree.XMLSyntaxError, KeyError, ValueError, RuntimeError) as error:
        path.unlink(missing_ok=True)
        raise InputError(
            f"{table.file.basename} can't be written to. Save it as XLSX, and evaluate that"
        ) from error


def _parsed(archive: zipfile.ZipFile, name: str) -> Any:
    return etree.fromstring(archive.read(name), etree.XMLParser(resolve_entities=False))


def _part_of(archive: zipfile.ZipFile, name: str | None) -> str:
    """Find the file in the workbook that holds the sheet of this name."""
    sheets = {one.get("name"): one for one in _parsed(archive, "xl/workbook.xml").iter("{*}sheet")}
    [link] = (value for key, value in sheets[name].attrib.items() if key.endswith("}id"))
    return _links(archive, "xl/workbook.xml", "worksheet")[link]


def _links(archive: zipfile.ZipFile, part: str, kind: str) -> dict[str, str]:
    """Return the files of a kind that a file of the workbook refers to, by the ids that it gives them."""
    folder, name = posixpath.split(part)
    listing = f"{folder}/_rels/{name}.rels"
    return {
        one.get("Id"): posixpath.normpath(posixpath.join(f"/{folder}", one.get("Target"))).lstrip("/")
        for one in (_parsed(archive, listing) if listing in archive.namelist() else ())
        if one.get("Type", "").endswith(f"/{kind}")
    }


def _extended_tables(
    archive: zipfile.ZipFile, sheet: str, added: Mapping[int, str], header: int
) -> dict[str, Any]:
    """Take the new columns into an Excel table that ends beside them.

    Otherwise, sorting that table would part each row from its result.
    """
    for part in _links(archive, sheet, "table").values() if added else ():
        table = _parsed(archive, part)
        first, _, last = table.get("ref", "").partition(":")
        if xl_cell_to_rowcol(first)[0] + 1 == header and _index(last or first) + 1 == min(added):
            for ranged in (table, *table.iterfind("{*}autoFilter")):
                _stretch(ranged, max(added), header)
            for columns in table.iterfind("{*}tableColumns"):
                free = 1 + max(int(column.get("id", 0)) for column in columns)
                for id, name in enumerate(added.values(), free):
                    etree.SubElement(columns, _tag(table, "tableColumn"), id=str(id), name=name)
                columns.set("count", str(len(columns)))
            return {part: table}
    return {}


def _amend(sheet: Any, table: AmendedTable) -> tuple[dict[int, str], bool]:
    """Write the cells into a sheet. Return the new columns' headers, and whether a cell held a formula."""
    rows: dict[int, tuple[Any, dict[int, Any]]] = {}
    line = 0
    for row in sheet.iterfind("{*}sheetData/{*}row"):
        line, column, cells = int(row.get("r", line + 1)), -1, {}
        for cell in row.iterfind("{*}c"):
            column = _index(cell.get("r")) if cell.get("r") else column + 1
            cell.set("r", _address(column, line))
            cells[column] = cell
        rows[line] = row, cells
    width = 1 + max(column for _, cells in rows.values() for column, cell in cells.items() if len(cell))
    written, lost_formula = table.cells(width), False
    for line, texts in written.items():
        row, cells = rows[line]
        row.attrib.pop("spans", None)
        model = cells.get(table.styled_like)
        for column, text in texts.items():
            cell = _cell_at(row, cells, column, line)
            lost_formula |= cell.find("{*}f") is not None
            _fill(cell, text, (model if column >= width and model is not None else cell).get("s"))
    last = max(width - 1, *written[table.header.line])
    for dimension in sheet.iterfind("{*}dimension"):
        dimension.set("ref", f"A1:{_address(last, max(rows))}")
    _widen(sheet, width, last, table.header.line)
    return {at: name for at, name in written[table.header.line].items() if at >= width}, lost_formula


def _cell_at(row: Any, cells: dict[int, Any], column: int, line: int) -> Any:
    if column not in cells:
        cells[column] = etree.Element(_tag(row, "c"), r=_address(column, line))
        row.insert(sum(other < column for other in cells), cells[column])
    return cells[column]


def _fill(cell: Any, text: str, style: str | None) -> None:
    """Make a cell an inline string, which a spreadsheet never takes for a formula or a number."""
    address = cell.get("r")
    cell.clear()
    cell.attrib.update({"r": address} | ({"s": style} if style else {}))
    if text:
        cell.set("t", "inlineStr")
        holder = etree.SubElement(
            etree.SubElement(cell, _tag(cell, "is")), _tag(cell, "t"), {_SPACE: "preserve"}
        )
        holder.text = _UNWRITABLE.sub(lambda sign: f"_x{ord(sign[0]):04X}_", text[:_EXCEL_CHARACTERS])


def _widen(sheet: Any, first: int, last: int, header: int) -> None:
    """Give the new columns a width to read in, and take them into a filter on the header."""
    if last < first:
        return
    if (columns := sheet.find("{*}cols")) is None:
        sheet.find("{*}sheetData").addprevious(columns := etree.Element(_tag(sheet, "cols")))
    for column in list(columns):
        if int(column.get("min")) > first:
            columns.remove(column)
        else:
            column.set("max", str(min(int(column.get("max")), first)))
    etree.SubElement(
        columns, _tag(sheet, "col"), min=str(first + 1), max=str(last + 1), width=_WIDTH, customWidth="1"
    )
    for found in sheet.iterfind("{*}autoFilter"):
        _stretch(found, last, header)


def _stretch(ranged: Any, last: int, header: int) -> None:
    """Make a range that starts in the header's line reach to the last column."""
    if ends := re.fullmatch(rf"([A-Z]+{header}):[A-Z]+(\d+)", ranged.get("ref", "")):
        ranged.set("ref", f"{ends[1]}:{_address(last, int(ends[2]))}")


def _tag(beside: Any, name: str) -> str:
    return f"{{{etree.QName(beside).namespace}}}{name}"


def _index(address: str) -> int:
    return int(xl_cell_to_rowcol(address)[1])


def _address(column: int, line: int) -> str:
    return str(xl_rowcol_to_cell(line - 1, column))


def _as_xlsx(content: bytes) -> bytes:
    """Copy an XLS or ODS workbook's sheets with their values and types. Formats and formulas are lost."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    given, result = CalamineWorkbook.from_filelike(io.BytesIO(content)), io.BytesIO()
    with Workbook(result, {"in_memory": True}) as book:
        shapes = {date: "yyyy-mm-dd", datetime: "yyyy-mm-dd hh:mm", time: "hh:mm", timedelta: "[h]:mm"}
        formats = {kind: book.add_format({"num_format": to, "valign": "top"}) for kind, to in shapes.items()}
        wrapped = book.add_format({"text_wrap": True, "valign": "top"})
        for about in (one for one in given.sheets_metadata if one.typ == SheetTypeEnum.WorkSheet):
            sheet = book.add_worksheet(about.name)
            if about.visible != SheetVisibleEnum.Visible:
                sheet.hide()
            rows = given.get_sheet_by_name(about.name).to_python(skip_empty_area=False)
            for column, cells in enumerate(zip(*rows, strict=True)):
                longest = max(len(str(cell)) for cell in cells)
                sheet.set_column(column, column, min(longest + 2, _WIDEST), wrapped)
            for line, row in enumerate(rows):
                for column, value in enumerate(row):
                    if type(value) in formats:
                        sheet.write_datetime(line, column, value, formats[type(value)])
                    else:
                        write_cell(sheet, line, column, value)
    return result.getvalue()
