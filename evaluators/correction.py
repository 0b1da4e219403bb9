"""A person's fix of one item, in a shape that is the same for every kind, and what a kind does with it."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import BaseModel, Field

from evaluators.document import Document
from evaluators.judges import Judge
from evaluators.report import Item


class Quote(BaseModel, extra="forbid"):
    block: str | None = None
    text: str = Field(max_length=20_000)


class Fix(BaseModel, extra="forbid"):
    """The item as it should be: all of it, not only what changed."""

    text: str = Field(max_length=20_000)
    quotes: list[Quote] = Field([], max_length=500)
    attributes: dict[str, Annotated[str, Field(max_length=20_000)]] = Field({}, max_length=500)
    """A requirement's, as text. One that isn't named stays as it is; empty text clears it."""


class Offer(BaseModel):
    """What a reviewer can do to an item."""

    draft: Fix
    """The item as the pipeline gave it."""
    suggested: Fix | None
    """With the findings' suggestions taken, if any can be."""
    most_quotes: int
    """0 where an item has none to change, 1 where a new quote replaces the old."""


@dataclass(frozen=True)
class Original:
    """An input as it was stored. It may be shared, so nothing changes it in place."""

    data: Any
    model: Any
    """What the evaluator's `read` makes of it."""


@dataclass(frozen=True)
class Decided:
    """An item with the verdict that stands on it."""

    item: Item
    position: int
    """Among its report's items."""
    approved: bool
    reason: str | None = None
    choice: str | None = None
    fix: Fix | None = None


@dataclass(frozen=True)
class Remark:
    id: str
    text: str
    why: str


@dataclass(frozen=True)
class Corrected:
    data: Any
    """An input again, in the original's shape."""
    fixed: int
    left_out: list[Remark]
    remarks: list[Remark] = field(default_factory=list)
    """What the output should say and can't be made to."""


@dataclass(frozen=True)
class Sheet:
    columns: Sequence[str]
    rows: Iterable[Sequence[str]]
    delimiter: str | None
    """None for a workbook."""


@dataclass(frozen=True)
class ListEntry:
    """Of a JSON list that holds several inputs."""

    data: Any


Content = str | Sheet | ListEntry | Document
"""A source's file is not kept, so it is written from its blocks: as HTML, or else as text with pages."""


@dataclass(frozen=True)
class Written:
    """One input as files. Names come from users' data: whoever writes them makes them safe."""

    folder: str | None
    """For files that go together. None for a single file that is complete by itself."""
    files: dict[str, Content]
    shared: str | None = None
    """The one file of which this input is only a line, a row or an entry. Other inputs add theirs."""


@dataclass(frozen=True)
class Labelled:
    """What a verdict says about whether a source supports an item's text."""

    item: Item
    source: str
    supported: bool


@dataclass(frozen=True)
class Corrections:
    """How one kind of output is mended and given back."""

    offer: Callable[[Item], Offer | None]
    recheck: Callable[[Original, Decided, Judge, Any], Item]
    """The item once its fix is applied, under the evaluator's settings. Raises `InputError`."""
    correct: Callable[[Original, Sequence[Decided]], Corrected]
    write: Callable[[Any, str], Written]
    """From corrected data and its subject, in the format that it came in."""
    label: Callable[[Original, Sequence[Decided]], Iterable[Labelled]]


def as_json(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False, indent=2) + "\n"


def as_json_line(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False) + "\n"


def same_words(one: str, other: str) -> bool:
    """A text field gives back its text with other white space, which is no edit."""
    return one.split() == other.split()
