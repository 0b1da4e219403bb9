"""A citation as it is written, before anything is looked up."""

from dataclasses import dataclass, field
from typing import Literal

from evaluators.answers.authorities.numbers import Key
from evaluators.files.provisions import Reference
from evaluators.files.provisions.patterns import PARTS
from evaluators.text.words import Range


@dataclass(frozen=True)
class Name:
    """An authority's name or number."""

    span: Range
    is_case: bool
    key: Key | None = None
    role: Literal["name", "definition", "kind", "unsure", "opinion"] = "name"
    """A `definition` gives the name before it a short form, and a `kind` is only "that Directive".

    An `unsure` one stands where a name would, but may be none. An `opinion` is "Opinion of AG Clay".
    """


class Onward(Reference):
    """A place with "et seq.", whose end is only a guess."""


@dataclass(frozen=True)
class Pinpoint:
    span: Range
    references: tuple[Reference, ...] = ()
    """Empty for the pages of a law report."""
    pages: tuple[int, ...] = ()
    of_a_judgment: bool = False

    @property
    def is_part(self) -> bool:
        """Tell whether it names no provision, and so is a judgment's paragraph or a part of an article."""
        return self.of_a_judgment or self.references[0].place[0][0] in PARTS

    @property
    def fits_a_case(self) -> bool:
        return self.is_part or self.references[0].place[0][0] in ("§", "ruling")


@dataclass(frozen=True)
class BackReference:
    """An "ibid.", or a "supra" after a name."""

    span: Range
    is_last: bool = True
    """It stands for the last citation, and not merely for an earlier one."""
    note: str | None = None
    """The footnote that it points to: the 1 of "supra note 1"."""


@dataclass(frozen=True)
class Marker:
    span: Range
    labels: tuple[str, ...]


Mention = Name | Pinpoint | BackReference | Marker


@dataclass
class Written:
    mentions: list[Mention]
    formal: bool = False
    """It stands apart from the wording: in brackets, in a footnote, or at the end of a sentence."""
    note: str | None = field(default=None, compare=False)
    """The label of the footnote that it stands in."""

    @property
    def span(self) -> Range:
        return self.mentions[0].span[0], self.mentions[-1].span[1]

    @property
    def names(self) -> list[Name]:
        return [mention for mention in self.mentions if isinstance(mention, Name)]

    @property
    def pinpoints(self) -> list[Pinpoint]:
        return [mention for mention in self.mentions if isinstance(mention, Pinpoint)]

    @property
    def refers_back(self) -> bool:
        return any(isinstance(one, BackReference) and (one.is_last or one.note) for one in self.mentions)

    @property
    def earlier_note(self) -> str | None:
        return next((one.note for one in self.mentions if isinstance(one, BackReference)), None)

    @property
    def marker(self) -> Marker | None:
        return self.mentions[0] if isinstance(self.mentions[0], Marker) else None
