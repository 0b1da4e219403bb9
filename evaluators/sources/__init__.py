"""Readers of the documents and tables that users bring. They raise `InputError` without the file's name."""

from evaluators.sources.documents import DOCUMENT_SUFFIXES, numbered, read_document
from evaluators.sources.lines import JSON_SUFFIXES, json_lines
from evaluators.sources.tables import (
    TABLE_SUFFIXES,
    Row,
    Table,
    TableError,
    column_key,
    mapped,
    parse_number,
    read_table,
)

__all__ = [
    "DOCUMENT_SUFFIXES",
    "JSON_SUFFIXES",
    "TABLE_SUFFIXES",
    "Row",
    "Table",
    "TableError",
    "column_key",
    "json_lines",
    "mapped",
    "numbered",
    "parse_number",
    "read_document",
    "read_table",
]
