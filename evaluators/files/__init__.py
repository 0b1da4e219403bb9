"""Readers of the files that users bring. They raise `InputError` without the file's name."""

from evaluators.files.documents.formats import DOCUMENT_SUFFIXES, numbered, read_document
from evaluators.files.file import Bundle, File, parse_json
from evaluators.files.records import JSON_SUFFIXES, RECORD_SUFFIXES, Records, read_records
from evaluators.files.tables.table import (
    TABLE_SUFFIXES,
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
    "RECORD_SUFFIXES",
    "TABLE_SUFFIXES",
    "Bundle",
    "File",
    "Records",
    "Table",
    "TableError",
    "column_key",
    "mapped",
    "numbered",
    "parse_json",
    "parse_number",
    "read_document",
    "read_records",
    "read_table",
]
