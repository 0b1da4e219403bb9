"""Readers of the documents and tables that users bring. They raise `InputError` without the file's name."""

from evaluators.sources.documents import DOCUMENT_SUFFIXES, numbered, read_document
from evaluators.sources.tables import TABLE_SUFFIXES, Row, Table, column_key, parse_number, read_table

__all__ = [
    "DOCUMENT_SUFFIXES",
    "TABLE_SUFFIXES",
    "Row",
    "Table",
    "column_key",
    "numbered",
    "parse_number",
    "read_document",
    "read_table",
]
