"""Claims that people have marked as supported or not, read from a file."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field, field_validator

from evaluators.errors import InputError, validated, within
from evaluators.files import TABLE_SUFFIXES, File, column_key, read_records, read_table
from evaluators.files.limits import MAX_ROWS, check_size
from evaluators.files.surrogates import well_formed
from evaluators.languages import language_code

_ANSWERS = dict.fromkeys(("true", "yes", "y", "1", "1.0", "supported", "vrai", "oui", "waar", "ja"), True)
_ANSWERS |= dict.fromkeys(
    ("false", "no", "n", "0", "0.0", "unsupported", "faux", "non", "onwaar", "nee"), False
)
_REQUIRED = ("source", "claim", "supported")

_Name = Annotated[str, BeforeValidator(lambda value: str(value) if type(value) is int else value)]


class LabelledRow(BaseModel, frozen=True, str_strip_whitespace=True):
    id: _Name
    source: str = Field(min_length=1)
    claim: str = Field(min_length=1)
    supported: bool
    language: str | None = None
    fault: _Name | None = None
    """The kind of fault in an unsupported claim, by which the results are split."""

    @field_validator("supported", mode="before")
    @classmethod
    def _answer(cls, value: Any) -> bool:
        if (answer := _ANSWERS.get(str(value).strip().lower())) is None:
            raise ValueError(f"should be true or false, not {value!r}")
        return answer

    @field_validator("language")
    @classmethod
    def _code(cls, value: str | None) -> str | None:
        return language_code(value) if value else None


def read_labelled(file: File) -> list[LabelledRow]:
    """Read rows from JSON Lines, a JSON list, CSV or Excel. A row without an id gets its number."""
    rows: dict[str, LabelledRow] = {}
    for number, (place, record) in enumerate(_records(file), 1):
        within(number, MAX_ROWS, "rows")
        if isinstance(record, InputError):
            raise InputError(f"{place} {record}")
        try:
            if isinstance(record, dict):
                given = {column_key(key): value for key, value in record.items() if value not in (None, "")}
                record = {"id": number} | given
            row = validated(LabelledRow, well_formed(record))
        except InputError as error:
            raise InputError(f"{place}: {error}") from None
        if rows.setdefault(row.id, row) is not row:
            raise InputError(f"{place}: id: {row.id!r} is used twice")
    if not rows:
        raise InputError("has no rows")
    return list(rows.values())


def _records(file: File) -> Iterator[tuple[str, Any]]:
    check_size(file)
    if file.suffix in TABLE_SUFFIXES:
        table = read_table(file, LabelledRow.model_fields)
        if missing := [name for name in _REQUIRED if name not in table.columns]:
            raise InputError(f"has no column named {' or '.join(missing)}")
        yield from ((f"line {row.line}", row.cells) for row in table.rows)
    elif file.text.strip():
        records = read_records(file)
        noun = "row" if records.format == "list" else "line"
        yield from ((f"{noun} {number}", record) for number, record in records.numbered.items())
