"""Turns records back into a file of the format that they came in."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import PurePosixPath
from typing import Any

from evaluators.document import Document
from evaluators.files.file import File
from evaluators.files.origin import Format, Origin
from evaluators.files.tables.table import Header


@dataclass(frozen=True)
class RecordFile:
    format: Format
    records: Iterable[Any]
    columns: Sequence[str] = ()
    delimiter: str | None = None
    headers: Mapping[str, str] = field(default_factory=dict)
    """The header to write for a column, where that is not its name."""

    @classmethod
    def like(cls, origin: Origin, records: Sequence[Any]) -> "RecordFile":
        """Put records in the format of their origin. A table gains the columns that a fix added."""
        if origin.get("format") == "table":
            columns = dict.fromkeys([*origin.get("columns", ()), *(key for row in records for key in row)])
            return cls("table", records, list(columns), origin.get("delimiter"))
        if origin.get("format") == "lines" or "line" in origin:
            return cls("lines", records)
        return cls("list" if origin.get("format") == "list" else "json", records)

    def name_for(self, name: str) -> str:
        """Return the name to write it under: every kind of workbook is written as XLSX."""
        return f"{PurePosixPath(name).stem}.xlsx" if self.format == "table" and not self.delimiter else name

    def rows(self) -> Iterator[list[str]]:
        """Yield a table's rows, without its header."""
        return ([str(record.get(column, "")) for column in self.columns] for record in self.records)

    def text(self) -> Iterator[str]:
        """Yield the text of a JSON format, a record at a time."""
        number = 0
        for number, record in enumerate(self.records, 1):
            text = json.dumps(record, ensure_ascii=False, indent=None if self.format == "lines" else 2)
            if self.format == "list":
                yield ("[" if number == 1 else ",") + f"\n{text}".replace("\n", "\n  ")
            else:
                yield f"{text}\n"
        if not number:
            yield "[]\n"  # Also for JSON Lines, since an empty file would be refused.
        elif self.format == "list":
            yield "\n]\n"


@dataclass(frozen=True)
class AmendedTable:
    """A user's own table file, with some cells changed and some columns added at the right."""

    file: File
    delimiter: str | None
    header: Header
    changed: Mapping[int, Mapping[int, str]]
    """New text by line and by the column's index."""
    columns: Sequence[str]
    """The headers to add. A column that has one of them already is written over."""
    added: Mapping[int, Sequence[str]]
    """Their cells, by line."""
    styled_like: int
    """The index of the column whose format those cells take."""

    @property
    def name(self) -> str:
        """The name to write it under. XLS and ODS become XLSX."""
        return f"{self.file.stem}.xlsx" if self.file.suffix in (".xls", ".ods") else self.file.basename

    def cells(self, width: int) -> dict[int, dict[int, str]]:
        """Return all that is to be written, by line and column, into a table that is this wide."""
        free, typed = count(width), self.header.typed
        places = [typed.index(name) if name in typed else next(free) for name in self.columns]
        return {
            line: {**self.changed.get(line, {}), **dict(zip(places, texts, strict=True))}
            for line, texts in {self.header.line: self.columns, **self.added}.items()
        }


Content = str | RecordFile | AmendedTable | Document
"""A source's file is not kept, so it is written from its blocks: as HTML, or else as text with pages."""


@dataclass(frozen=True)
class Written:
    """One input as files. Names come from users' data: whoever writes them makes them safe."""

    folder: str | None
    """The folder for files that go together. None for a single file that is complete by itself."""
    files: dict[str, Content]
    shared: str | None = None
    """The name of the `RecordFile` that other inputs add their line, row or entry to."""


def json_file(data: Any) -> RecordFile:
    return RecordFile("json", [data])
