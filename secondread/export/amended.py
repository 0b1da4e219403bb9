"""Gives a user's own table back, with fixes in its cells and further columns at the right."""

import csv
import io
from pathlib import Path

from evaluators.files.writer import AmendedTable
from secondread.export.tables import write_lines


def write_amended(path: Path, table: AmendedTable) -> None:
    if table.delimiter is None:
        from secondread.export.workbooks import write_workbook

        write_workbook(path, table)
        return
    reader = csv.reader(
        io.StringIO(table.file.text, newline=None), delimiter=table.delimiter, skipinitialspace=True
    )
    rows, line = {}, 1
    for cells in reader:
        rows[line], line = [cell.lstrip("\t") for cell in cells], reader.line_num + 1
    for line, texts in table.cells(max(map(len, rows.values()))).items():
        rows[line] += [""] * (max(texts) + 1 - len(rows[line]))
        for column, text in texts.items():
            rows[line][column] = text
    write_lines(path, rows.values(), table.delimiter)
