"""A citation with the source and the place that it points to."""

from dataclasses import dataclass, field
from typing import Literal

from evaluators.answers.authorities.authority import Authority
from evaluators.answers.authorities.numbers import Key
from evaluators.answers.citing.written import Written
from evaluators.document import Block
from evaluators.files.provisions import Reference, place_name
from evaluators.judges.protocol import Outcome


@dataclass(eq=False)
class Citation:
    written: Written
    words: str
    """As the text has it."""
    name: str
    """Of the authority that it cites, whether or not that is among the sources."""
    authority: Authority | None = None
    references: list[Reference] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    """The place that it points to. Empty if it cites the whole authority, or a place that wasn't found."""
    keys: tuple[Key, ...] = ()
    is_case: bool = False
    named: tuple[Authority, ...] = ()
    """All the sources that have its name, excerpts too."""
    label: str | None = None
    """The marker for which it stands."""
    fault: tuple[Literal["authority_not_found", "pinpoint_not_found", "wrong_source"], str] | None = None
    """The check that it fails before anything is read, and the message."""
    doubt: str = ""
    """Why it can be neither confirmed nor called wrong."""
    guessed: bool = False
    """Its authority is only the likeliest one, so it may back the statement but is never called wrong."""
    named_twice: bool = False
    """Its statement names the authority in another place too, which a mended citation would leave wrong."""
    outcome: Outcome = "unchecked"

    @property
    def place(self) -> str:
        return ", ".join(
            place_name(r.place) + (f" to {place_name(r.last)}" if r.last else "") for r in self.references
        )

    @property
    def description(self) -> str:
        """Its name in a message: "paragraph 42 of C-300/21"."""
        return f"{self.place} of {self.name}" if self.place and self.name != self.words else self.name
