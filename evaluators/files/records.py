"""Reads JSON, a JSON list, JSON Lines or a table as numbered records. A bad line costs only itself."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from evaluators.errors import InputError
from evaluators.files.file import File, parse_json
from evaluators.files.origin import Format, Origin
from evaluators.files.tables.table import TABLE_SUFFIXES, Header, Table, read_table

LINES_SUFFIXES = frozenset({".jsonl", ".ndjson"})
JSON_SUFFIXES = LINES_SUFFIXES | {".json"}
RECORD_SUFFIXES = JSON_SUFFIXES | TABLE_SUFFIXES

_OBJECT_PER_LINE = re.compile(r"\s*\{.*\}[ \t]*[\r\n]\s*\{")


@dataclass(frozen=True)
class Records:
    file: File
    format: Format
    numbered: dict[int, Any]
    """Each record or its `InputError`, by its line or its place in a list. A row is keyed by its headers."""
    columns: Sequence[str] = ()
    delimiter: str | None = None
    header: Header | None = None

    @classmethod
    def of_table(cls, file: File, table: Table) -> "Records":
        rows: dict[int, Any] = {line: InputError(why) for line, why in table.faults.items()}
        for row in table.rows:
            rows[row.line] = {table.columns[key]: cell for key, cell in row.cells.items()}
        columns = list(table.columns.values())
        return cls(file, "table", dict(sorted(rows.items())), columns, table.delimiter, table.header)

    @property
    def sound(self) -> dict[int, Any]:
        return {n: record for n, record in self.numbered.items() if not isinstance(record, InputError)}

    @property
    def faults(self) -> dict[int, InputError]:
        return {n: record for n, record in self.numbered.items() if isinstance(record, InputError)}

    @property
    def whole(self) -> Any:
        """The file as one JSON value, without its bad lines."""
        return self.numbered[1] if self.format == "json" else list(self.sound.values())

    def place(self, number: int) -> str:
        """Return what follows the file's name when a message names a record, such as `, line 3`."""
        return {"json": "", "list": f", entry {number}"}.get(self.format, f", line {number}")

    def origin(self, number: int | None = None) -> Origin:
        """Return what it takes to write the file again, or the one record with this number."""
        origin = Origin(format=self.format)
        if self.format == "table":
            origin.update(Origin(columns=list(self.columns), delimiter=self.delimiter))
        if number and self.format != "json":
            origin.update(Origin(entry=number) if self.format == "list" else Origin(line=number))
        return origin


def read_records(file: File, expected: Collection[str] = ()) -> Records:
    """Read a table by its suffix, and anything else as JSON. `expected` column keys help to find a header."""
    if file.suffix in TABLE_SUFFIXES:
        return Records.of_table(file, read_table(file, expected, lenient=True))
    if not file.by_line:
        try:
            if isinstance(file.json, list):
                return Records(file, "list", dict(enumerate(file.json, 1)))
            return Records(file, "json", {1: file.json})
        except InputError:
            if not _has_record_per_line(file):
                raise
    return Records(file, "lines", {number: _parse_line(line) for number, line in _lines(file)})


def _has_record_per_line(file: File) -> bool:
    """Tell JSON Lines from broken JSON, of which one line may happen to be a whole object."""
    whole = sum(line[0] + line[-1] in ("{}", "[]") for _, line in _lines(file))
    return whole >= (1 if file.suffix in LINES_SUFFIXES else 2) or bool(_OBJECT_PER_LINE.match(file.text))


def _lines(file: File) -> Iterator[tuple[int, str]]:
    # Not splitlines: JSON may hold U+2028 as it is.
    lines = enumerate(file.text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1)
    return ((number, line.rstrip()) for number, line in lines if line and not line.isspace())


def _parse_line(line: str) -> Any:
    try:
        return parse_json(line)
    except InputError as error:
        return InputError(str(error).replace("line 1, ", ""))
