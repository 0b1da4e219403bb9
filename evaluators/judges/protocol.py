"""What evaluators may ask of a judge. They never need to know which one they have."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, runtime_checkable

from evaluators.document import Block, Span
from evaluators.report import Usage

Label = Literal["supported", "contradicted", "not_stated"]
Outcome = Literal["backed", "flagged", "unchecked"]
"""What the product may claim of a statement. Only a judge that is sure enough backs or flags one."""
Confidence = Literal["LOW", "MEDIUM", "HIGH"]
Question = Literal["support", "basis", "party"]
"""What is asked about a claim's text:

- `support`: do the passages state it?
- `basis`: is it drawn from the passages? Looser, for a legal teaching that puts a court's rule in
  general words.
- `party`: is it a party's argument rather than the court's own reasoning? The text is that of the last
  passage; the others lead up to it. "Supported" means yes.
"""
_SURE_FROM = 0.75


@dataclass(frozen=True)
class Claim:
    text: str
    passages: Sequence[Block]
    """The source, from a sentence to a whole document. Claims on one source should share one sequence."""
    language: str | None = None
    """The code of the text's language. It is detected when left out."""
    question: Question = "support"
    on_excerpt: bool = False
    """The passages are only a part of the document that the text may refer to."""
    document_size: int = 0
    """That document's length in characters, for a text that sums up a provision of it in free words.

    The fitted weights expect few shared words from such a text, but many where the source is only a sentence.
    """


@dataclass(frozen=True)
class Judgment:
    label: Label
    probability: float
    """The probability that the claim is supported."""
    reason: str
    evidence: Sequence[Span] = ()
    sure: bool | None = None
    """Whether the label may be relied on, or is only a guess. Left out, the probability decides."""
    likeliest: Sequence[Span] = field(default=(), compare=False)
    """Where else a person should look, the likeliest first. These are not evidence."""

    @property
    def outcome(self) -> Outcome:
        if not (self.certainty >= _SURE_FROM if self.sure is None else self.sure):
            return "unchecked"
        return "backed" if self.label == "supported" else "flagged"

    @property
    def certainty(self) -> float:
        """The probability of the answer given."""
        return self.probability if self.label == "supported" else 1 - self.probability


@dataclass(frozen=True)
class Failure:
    """The judge gave no judgment. This is never a score, never cached and never a pass."""

    reason: str


@dataclass(frozen=True)
class NotOffered(Failure):
    """Nothing went wrong: the judge isn't set up for this. What needs it is left out, with the reason."""


@runtime_checkable
class Embedder(Protocol):
    """A judge that can also embed texts."""

    def embed(self, texts: Sequence[str]) -> list[list[float]] | Failure:
        """Return a unit vector for each text."""


class Judge(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def confidence(self) -> Confidence:
        """The most that a report resting on this judge may claim."""

    @property
    def settings(self) -> Mapping[str, Any]:
        """Whatever may change its answers, as JSON. Stored with each report, so never a key."""

    @property
    def destination(self) -> str | None:
        """The server that judged text is sent to. None when it stays in this process."""

    def take_usage(self) -> Usage:
        """Return what was spent since this was last called."""

    def judge(self, claims: Sequence[Claim]) -> list[Judgment | Failure]:
        """Return one answer for each claim, in order."""
