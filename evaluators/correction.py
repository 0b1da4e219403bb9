"""A person's fix of one item, in a shape that is the same for every kind, and what a kind does with it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import BaseModel, Field

from evaluators.errors import InputError
from evaluators.files.writer import Written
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
    """The item's attributes as text. One that isn't named stays as it is; empty text clears it."""


class Offer(BaseModel):
    """What a reviewer can do to an item."""

    draft: Fix
    """The item as the pipeline gave it."""
    suggested: Fix | None
    """The item with its findings' suggestions applied, if any can be."""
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
    """Its index among its report's items."""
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
class Labelled:
    """What a verdict says about whether a source supports an item's text."""

    item: Item
    source: str
    supported: bool


@dataclass(frozen=True)
class Pairs:
    """How the answer to a question about two items leaves out one that has no verdict of its own."""

    check: str
    """The check that every item of a pair has a finding of."""
    dropped: Callable[[Mapping[int, Item], Sequence[Decided]], dict[str, str]]
    """Given some items by position and the verdicts on all pairs, maps the ids left out to the reason."""


@dataclass(frozen=True)
class Corrections:
    """How one kind of output is mended and given back."""

    offer: Callable[[Item], Offer | None]
    recheck: Callable[[Original, Decided, Judge, Any], Item]
    """Evaluates the item with its fix applied, under the evaluator's settings. Raises `InputError`."""
    correct: Callable[[Original, Sequence[Decided]], Corrected]
    write: Callable[[Any, str], Written]
    """Turns corrected data and its subject into files of the format that it came in."""
    label: Callable[[Original, Sequence[Decided]], Iterable[Labelled]]
    annotate: Callable[[Original, Iterable[Item], Sequence[Decided]], tuple[Corrected, Written] | None] = (
        lambda original, items, verdicts: None
    )
    """In place of `correct` and `write`, gives a file that people keep back with each item's result in it."""
    pairs: Pairs | None = None


def same_words(one: str, other: str) -> bool:
    """Compare two texts without their white space, which a text field changes by itself."""
    return one.split() == other.split()


def rechecked(id: str, items: Sequence[Item], span: tuple[int, int]) -> Item:
    """Join the statements that stand in a fixed stretch of a text, which may now be more than one."""
    own = [item for item in items if item.details["span"][0] < span[1] and span[0] < item.details["span"][1]]
    if not own:
        raise InputError("That makes no claim. To leave the sentence out, reject it without a fix.")
    return Item.of(
        id,
        " ".join(item.text for item in own),
        (finding for item in own for finding in item.findings),
        evidence=[item.fingerprint for item in own],
        assessed=all(item.status != "unassessed" for item in own),
        marks=[mark for item in own for mark in item.marks],
        details=own[0].details,
    )
