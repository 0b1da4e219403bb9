"""What a user has said that their tables' columns hold, applied to the tables of any folder or zip."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, model_validator

from evaluators.errors import InputError, validated
from evaluators.files import TABLE_SUFFIXES, File, Table, column_key, mapped, read_table
from evaluators.files.tables.layout import Column, Layout, likely_headers
from secondread.intake.inputs import Folder, Refusal
from secondread.intake.layouts import headers_for, layouts

_NEXT_PAIR = re.compile(r"[,;](?=\s*[\w ]+=)")
_Headers = Annotated[list[str], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]


class ColumnNames(BaseModel, extra="allow", frozen=True):
    """The header of each field, under any of the field's names. Fields that are left out are proposed."""

    checked: _Headers = []
    """Further columns to check against the source."""
    kept: _Headers = []
    """Further columns to keep without checking them."""

    @classmethod
    def parse(cls, option: str) -> "ColumnNames":
        """Read `id=Req ID,requirement=Obligation,checked=Deadline`. A header may hold a comma."""
        given: dict[str, Any] = {"checked": [], "kept": []}
        for pair in _NEXT_PAIR.split(option.strip(" ,;")):
            name, _, header = (part.strip().strip("\"'") for part in pair.partition("="))
            if not header:
                raise InputError(f'--columns: {pair!r} should be FIELD=HEADER, such as "id=Req ID"')
            if isinstance(given.get(name), list):
                given[name].append(header)
            elif given.setdefault(name, header) != header:
                raise InputError(f"--columns: {name} is given twice")
        return validated(cls, given, "--columns")

    @model_validator(mode="after")
    def _check(self) -> "ColumnNames":
        if not any(self._fields_in(layout) is not None for layout in layouts()):
            known = "; ".join(", ".join(column.name for column in one.columns) for one in layouts())
            raise ValueError(f"{', '.join(self._given)} are not the fields of one table. Those are {known}")
        if len(set(map(_key, self.headers))) < len(self.headers):
            raise ValueError("a column can hold only one of these")
        return self

    @property
    def headers(self) -> list[str]:
        return [*self._given.values(), *self.checked, *self.kept]

    @property
    def _given(self) -> dict[str, str]:
        return {name: str(header) for name, header in (self.model_extra or {}).items()}

    def _fields_in(self, layout: Layout) -> dict[str, str] | None:
        def column(name: str) -> Column | None:
            spelled = (one for one in layout.columns if name in (*one.spellings, column_key(one.label)))
            return next(spelled, next((one for one in layout.columns if name in one.common), None))

        found = [(column(_ALIASES.get(key := column_key(name), key)), h) for name, h in self._given.items()]
        return {one.name: _key(h) for one, h in found if one} if all(one for one, _ in found) else None

    def applied_to(self, table: Table) -> dict[str, str]:
        """Return the headers for `mapped`. Raises `InputError` for a table that these names don't fit."""
        if missing := [header for header in self.headers if _key(header) not in table.columns]:
            listed = ", ".join(name[:40] for name in table.columns.values())
            raise InputError(f"has no column {missing[0]!r}. Its columns are: {listed}")
        named, problems = set(map(_key, self.headers)), []
        for layout in layouts():
            if (fields := self._fields_in(layout)) is None:
                continue
            chosen = {name: key for name, key in layout.proposed(table).items() if key not in named} | fields
            if problem := layout.problem(chosen):
                problems.append(problem)
                continue
            checked = None
            if layout.checked:
                checked = {*layout.checked(table, chosen), *map(_key, self.checked)} - set(
                    map(_key, self.kept)
                )
            return headers_for(layout, chosen, table.columns, checked)
        raise InputError(f"can't be read with these columns. {problems[0]}")


_ALIASES = {"reference": "source_location"}
"""As a header this is often a row's own number, but as a field's name it is the provision."""


@dataclass(frozen=True)
class Mappings:
    said: Sequence[Mapping[str, str]] = ()
    """Headers for `mapped`, each for the tables with exactly its column keys. The first that fits is used."""
    names: ColumnNames | None = None
    """For any other table that has these columns."""
    must_fit: bool = False
    """Refuse a folder's tables if `names` fits none of them."""

    def read(self, file: File) -> Table:
        """Read a table under its own headers, which these mappings help to find."""
        expected = likely_headers(layouts()) | set(map(_key, self.names.headers if self.names else ()))
        return read_table(replace(file), expected, lenient=True)

    def headers(self, table: Table) -> Mapping[str, str] | None:
        """Return the headers to read a table under. Raises `InputError` if only `names` could give them."""
        said = next((one for one in self.said if one.keys() == table.columns.keys()), None)
        return said or (self.names.applied_to(table) if self.names else None)

    def applied(self, folders: Iterable[Folder | Refusal]) -> Iterator[Folder | Refusal]:
        for folder in folders:
            if isinstance(folder, Refusal) or not (self.said or self.names):
                yield folder
                continue
            found, unfit = {}, {}
            for file in (file for file in map(folder.file, folder.entries) if file.suffix in TABLE_SUFFIXES):
                try:
                    if headers := self.headers(self.read(file)):
                        found[file.name] = headers
                except InputError as error:
                    unfit[file.name] = str(error)
            if self.must_fit and unfit and not found:
                yield from (Refusal(name, why) for name, why in unfit.items())
                folder = replace(
                    folder, entries=[e for e in folder.entries if folder.file(e).name not in unfit]
                )
            yield replace(folder, file=partial(_mapped, folder.file, found))


def configured_names(config: Mapping[str, Any]) -> ColumnNames | None:
    return validated(ColumnNames, config["columns"], "columns") if config.get("columns") else None


def command_line_mappings(option: str | None, config: Mapping[str, Any]) -> Mappings:
    """`--columns` replaces the configuration's names, and must fit."""
    if option is None:
        return Mappings(names=configured_names(config))
    return Mappings(names=ColumnNames.parse(option), must_fit=True)


def _key(header: str) -> str:
    return column_key(header) or header


def _mapped(make: Callable[[Any], File], headers: Mapping[str, Mapping[str, str]], entry: Any) -> File:
    file = make(entry)
    return mapped(file, headers[file.name]) if file.name in headers else file
