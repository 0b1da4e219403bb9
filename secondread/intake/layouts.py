"""The kinds of table that are read, for a user whose columns have other names."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from evaluators.requirements.formats.chunks import CHUNK_TEXT
from evaluators.requirements.formats.fields import SPELLINGS as REQUIREMENT
from evaluators.summaries.formats.reader import SPELLINGS as SUMMARY


@dataclass(frozen=True)
class Field:
    label: str
    spellings: tuple[str, ...]
    needed: bool = False

    @property
    def name(self) -> str:
        return self.spellings[0]


@dataclass(frozen=True)
class Layout:
    row: str
    """What one row is."""
    fields: tuple[Field, ...]

    def found_in(self, columns: Collection[str]) -> dict[str, str]:
        """By field, the column key that is read for it as the table stands."""
        return {f.name: key for f in self.fields for key in reversed(f.spellings) if key in columns}

    def problem(self, chosen: Mapping[str, str]) -> str | None:
        if missing := [field.label for field in self.fields if field.needed and field.name not in chosen]:
            return f"Choose a column for: {', '.join(missing)}."
        return "A column can hold only one of these." if len(set(chosen.values())) < len(chosen) else None


_REQUIREMENTS = Layout(
    "a requirement",
    (
        Field("Requirement", REQUIREMENT["rule_description"], needed=True),
        Field("Quote", REQUIREMENT["grounded_in"]),
        Field("Id", REQUIREMENT["id"]),
        Field("Type", REQUIREMENT["rule_type"]),
        Field("Confidence", REQUIREMENT["confidence"]),
        Field("Place in the source", REQUIREMENT["source_location"]),
        Field("Chunk id", REQUIREMENT["source_chunk_id"]),
    ),
)
_SUMMARIES = Layout(
    "a summary",
    (
        Field("Summary", SUMMARY["summary"], needed=True),
        Field("Source text or file", SUMMARY["source"], needed=True),
        Field("Id", SUMMARY["id"]),
        Field("Language", SUMMARY["language"]),
        Field("Task", SUMMARY["task"]),
        Field("Reference summary", SUMMARY["reference"]),
    ),
)
_CHUNKS = Layout(
    "a chunk of the source",
    (
        Field("Text", CHUNK_TEXT, needed=True),
        Field("Id", ("chunk_id", "id")),
        Field("Place in the source", ("source_location", "parent_heading")),
    ),
)
LAYOUTS = (_REQUIREMENTS, _SUMMARIES, _CHUNKS)


def known_columns(layouts: Collection[Layout] = LAYOUTS) -> set[str]:
    return {key for layout in layouts for field in layout.fields for key in field.spellings}


def headers_for(layout: Layout, chosen: Mapping[str, str], columns: Mapping[str, str]) -> dict[str, str]:
    """For `mapped`, from the column key that was chosen for each field.

    A column that wasn't chosen loses a name by which it would be read anyway, or make the table one of
    requirements, which are tried first.
    """
    read_anyway = known_columns([layout, _REQUIREMENTS])
    others = {key: f"other {name}" if key in read_anyway else name for key, name in columns.items()}
    return others | {key: name for name, key in chosen.items()}
