"""Reads a table's numbers and dates in the notation of its spreadsheet, whatever its text's language.

A cell is rewritten only where the table's cells prove the notation, and only to an unambiguous form.
"""

import re
from collections.abc import Collection

from evaluators.files.tables.table import Table

_SLASHED = re.compile(r"(\d{1,2})/(\d{1,2})/(\d{4})")
# By decimal sign. Three digits after a sign could be thousands, unless the number starts with a zero.
_DECIMAL = {sign: re.compile(rf"-?(?:\d+[{sign}](?:\d\d?|\d{{4,}})|0[{sign}]\d+)") for sign in ".,"}
_GROUPED = {
    sign: re.compile(rf"-?[1-9]\d{{0,2}}(?:[{other}]\d{{3}})+(?:[{sign}]\d+)?")
    for sign, other in (".,", ",.")
}


def settle_dates(table: Table) -> None:
    """Rewrite a column's dates in ISO form if one such as `3/25/2027` shows that the month comes first."""
    for key in table.columns:
        days = [(row, day) for row in table.rows if (day := _SLASHED.fullmatch(row.cells[key]))]
        if any(int(day[2]) > 12 for _, day in days) and all(int(day[1]) <= 12 for _, day in days):
            for row, day in days:
                row.cells[key] = f"{day[3]}-{day[1]:0>2}-{day[2]:0>2}"


def settle_numbers(table: Table, keys: Collection[str]) -> None:
    """Remove thousands separators where they are certain: in `1.234,5`, or in `12.500` beside `0,95`."""
    places = [(row.cells, key) for row in table.rows for key in keys]
    # A workbook's numbers are given with a point whatever it shows, so they prove nothing.
    typed = [cells[key] for cells, key in places if table.delimiter]
    signs = {sign for sign, decimal in _DECIMAL.items() if any(map(decimal.fullmatch, typed))}
    for cells, key in places:
        for sign, grouped in _GROUPED.items():
            if grouped.fullmatch(cell := cells[key]) and (
                signs == {sign} or len(re.findall("[.,]", cell)) > 1
            ):
                cells[key] = re.sub(rf"[^-\d{sign}]", "", cell)
                break
