"""Describes a kind of table, so that a user can say which of their columns holds what."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Column:
    label: str
    spellings: tuple[str, ...]
    """The column keys that it is read from, in order of preference."""
    needed: bool = False

    @property
    def name(self) -> str:
        return self.spellings[0]


@dataclass(frozen=True)
class Layout:
    row: str
    """What one row is: "a summary"."""
    columns: tuple[Column, ...]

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
