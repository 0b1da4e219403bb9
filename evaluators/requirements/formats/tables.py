"""The tables that requirements and chunks come in."""

from collections.abc import Iterable

from evaluators.files import TABLE_SUFFIXES, File, Records, read_records, read_table
from evaluators.files.tables.layout import Column, Layout
from evaluators.files.tables.notation import settle_dates, settle_numbers
from evaluators.requirements.formats.chunks import CHUNK_TEXT
from evaluators.requirements.formats.fields import NUMERIC, SPELLINGS, key_of
from evaluators.requirements.formats.reader import is_requirement

REQUIREMENTS = Layout(
    "a requirement",
    (
        Column("Requirement", SPELLINGS["rule_description"], needed=True),
        Column("Quote", SPELLINGS["grounded_in"]),
        Column("Id", SPELLINGS["id"]),
        Column("Type", SPELLINGS["rule_type"]),
        Column("Confidence", SPELLINGS["confidence"]),
        Column("Place in the source", SPELLINGS["source_location"]),
        Column("Chunk id", SPELLINGS["source_chunk_id"]),
    ),
)
CHUNKS = Layout(
    "a chunk of the source",
    (
        Column("Text", CHUNK_TEXT, needed=True),
        Column("Id", ("chunk_id", "id")),
        Column("Place in the source", ("source_location", "parent_heading")),
    ),
)
_COLUMNS = {*CHUNK_TEXT, *(key for spellings in SPELLINGS.values() for key in spellings)}


def read_settled(file: File) -> Records:
    """Read a file's records, with a table's dates and amounts in a form that reads the same everywhere."""
    if file.suffix not in TABLE_SUFFIXES:
        return read_records(file)
    table = read_table(file, _COLUMNS, lenient=True)
    settle_dates(table)
    settle_numbers(table, [key for key in table.columns if key.removeprefix("attributes_") in NUMERIC])
    return Records.of_table(file, table)


def is_header_of_requirements(header: Iterable[str]) -> bool:
    keys = set(map(key_of, header))
    described = bool(keys & {"description", "requirement"} and keys & {"quote", "confidence", "type"})
    return described or is_requirement(dict.fromkeys(keys))
