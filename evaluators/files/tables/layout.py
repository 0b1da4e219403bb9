"""Describes a kind of table, so that a user can say which of their columns holds what."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass

from evaluators.files.tables.table import Table

KEPT = "kept."
"""What stands before the header of a column that is only kept, and not checked."""
SAMPLE = 20
"""How many rows a proposal may look at."""


@dataclass(frozen=True)
class Column:
    label: str
    spellings: tuple[str, ...]
    """The column keys that it is read from, in order of preference."""
    needed: bool = False
    common: tuple[str, ...] = ()
    """The keys of other headers that people give it. They are proposed, and not read as they are."""

    @property
    def name(self) -> str:
        return self.spellings[0]


@dataclass(frozen=True)
class Layout:
    row: str
    """What one row is: "a summary"."""
    columns: tuple[Column, ...]
    guess: Callable[[Table], dict[str, str]] | None = None
    """Proposes a column key for each column's name, where it knows more than the spellings."""
    checked: Callable[[Table, Mapping[str, str]], list[str]] | None = None
    """Proposes which further columns to check, given the chosen ones. None if none can be checked."""

    def proposed(self, table: Table) -> dict[str, str]:
        return self.guess(table) if self.guess else self.found_in(table.columns)

    def found_in(self, keys: Collection[str]) -> dict[str, str]:
        """Map each column's name to the one of these column keys that it is read from."""
        return {c.name: key for c in self.columns for key in reversed(c.spellings) if key in keys}

    def problem(self, chosen: Mapping[str, str]) -> str | None:
        """Say what is wrong with a choice of column keys, if anything."""
        if missing := [c.label for c in self.columns if c.needed and c.name not in chosen]:
            return f"Choose a column for: {', '.join(missing)}."
        return "A column can hold only one of these." if len(set(chosen.values())) < len(chosen) else None


def known_columns(layouts: Iterable[Layout]) -> set[str]:
    return {key for layout in layouts for column in layout.columns for key in column.spellings}


def likely_headers(layouts: Iterable[Layout]) -> set[str]:
    """Return the column keys by which a table's header and sheet are found."""
    return {key for layout in layouts for c in layout.columns for key in (*c.spellings, *c.common)}
