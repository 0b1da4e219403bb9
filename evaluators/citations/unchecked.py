"""Says why a teaching was not checked, and which blocks a reader should check it against."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from evaluators.citations import questions
from evaluators.citations.checks import reconstructability
from evaluators.citations.checks.completeness import Leads
from evaluators.citations.decision import Decision
from evaluators.citations.questions import Answers

_SHOWN = 3


@dataclass(frozen=True)
class Doubt:
    reason: str
    blocks: list[int] = field(default_factory=list)
    """The positions of the blocks to read, the likeliest first."""


NOT_SAMPLED = Doubt("It was left out of the sample.")


def doubt(leads: Leads, quoted: Sequence[int], answers: Answers, source: Decision) -> Doubt | None:
    """Return what the judge left open about a teaching whose citations quote these blocks."""
    for answer in map(answers.get, reconstructability.asked(leads)):
        if answer and answer.outcome == "unchecked":
            pointed = [p for span in answer.evidence for p in source.positions.get(span.block, [])]
            return Doubt(answer.reason, likeliest(leads, pointed))
    for position in quoted:
        answer = answers.get(questions.party(position))
        if answer and answer.label == "supported" and answer.outcome == "unchecked":
            reason = f"Block {source.label(position)} may give a party's argument. {answer.reason}"
            return Doubt(reason, [position])
    return None


def likeliest(leads: Leads, pointed: Sequence[int] = ()) -> list[int]:
    """Rank the cited blocks that the judge points to or that hold the court's words, then uncited ones."""
    traced = [p for found in leads.traces for place in found.places[:1] for p in place if p in leads.cited]
    return [*list(dict.fromkeys([*pointed, *traced, *leads.cited]))[:_SHOWN], *leads.candidates]
