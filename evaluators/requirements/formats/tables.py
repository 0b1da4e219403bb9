"""The tables that requirements and chunks come in."""

from dataclasses import replace

from evaluators.files import TABLE_SUFFIXES, File, Records, mapped, read_records, read_table
from evaluators.files.tables.layout import KEPT, Column, Layout, likely_headers
from evaluators.files.tables.notation import settle_dates, settle_numbers
from evaluators.files.tables.table import MappedFile
from evaluators.requirements.formats.chunks import CHUNK_TEXT
from evaluators.requirements.formats.fields import NUMERIC, SPELLINGS
from evaluators.requirements.formats.headers import COMMON, checked_columns, guess_columns, headers_to_read

REQUIREMENTS = Layout(
    "a requirement",
    (
        Column("Requirement", SPELLINGS["rule_description"], needed=True, common=COMMON["requirement"]),
        Column("Quote", SPELLINGS["grounded_in"], common=COMMON["quote"]),
        Column("Id", SPELLINGS["id"], common=COMMON["id"]),
        Column("Type", SPELLINGS["rule_type"], common=COMMON["type"]),
        Column("Confidence", SPELLINGS["confidence"]),
        Column("Place in the source", SPELLINGS["source_location"], common=COMMON["place"]),
        Column("Law", SPELLINGS["cited_act"], common=COMMON["act"]),
        Column("Applies to", SPELLINGS["bound_party"], common=COMMON["addressee"]),
        Column("Chunk id", SPELLINGS["source_chunk_id"]),
    ),
    guess_columns,
    checked_columns,
)
CHUNKS = Layout(
    "a chunk of the source",
    (
        Column("Text", CHUNK_TEXT, needed=True),
        Column("Id", ("chunk_id", "id")),
        Column("Place in the source", ("source_location", "parent_heading")),
    ),
)
_COLUMNS = {
    *CHUNK_TEXT,
    *likely_headers([REQUIREMENTS]),
    *(key for spellings in SPELLINGS.values() for key in spellings),
}


def read_settled(file: File, is_meant: bool = False) -> Records:
    """Read a file's records, with a table's dates and amounts in a form that reads the same everywhere.

    A table of requirements is read under the headers that are proposed for it. `is_meant` says that the
    user named this kind.
    """
    if file.suffix not in TABLE_SUFFIXES:
        return read_records(file)
    table = read_table(file, _COLUMNS, lenient=True)
    if not isinstance(file, MappedFile) and (headers := headers_to_read(table, is_meant)):
        table = read_table(mapped(file, headers), lenient=True)
    checked = {key: name for key, name in table.columns.items() if not name.startswith(KEPT)}
    settle_dates(replace(table, columns=checked))
    settle_numbers(table, [key for key in table.columns if key.removeprefix("attributes_") in NUMERIC])
    return Records.of_table(file, table)
