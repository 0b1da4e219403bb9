"""What is known about one case's questions, and from whom."""

from dataclasses import dataclass, field
from datetime import datetime

from pydantic import BaseModel

from evaluators.judges import Failure
from evaluators.judges.counsel import Opinion

IN_THE_REQUEST = "the sender of the request"


class Ruling(BaseModel, frozen=True):
    """A person's answer, which no judge overrides."""

    decision: bool | None
    """None means that the facts don't say."""
    person: str = IN_THE_REQUEST
    note: str = ""
    at: datetime | None = None


@dataclass
class Sheet:
    """One case's answers, by the question's key so that all norms see a shared question alike."""

    rulings: dict[str, Ruling] = field(default_factory=dict)
    opinions: dict[str, Opinion] = field(default_factory=dict)
    failures: dict[str, Failure] = field(default_factory=dict)
    asking: set[str] = field(default_factory=set)

    def copy(self) -> "Sheet":
        return Sheet(self.rulings.copy(), self.opinions.copy(), self.failures.copy(), self.asking.copy())

    def standing(self, key: str) -> Opinion | None:
        if ruling := self.rulings.get(key):
            reasoning = f"Answered by {ruling.person}. {ruling.note}".strip()
            return Opinion(decision=ruling.decision, confidence=1.0, reasoning=reasoning)
        return self.opinions.get(key)

    def given(self, key: str) -> Opinion | None:
        """Return the model's answer, even if a person overruled it."""
        opinion = self.opinions.get(key)
        return opinion if opinion and opinion.given else None

    def decisions(self) -> dict[str, bool | None]:
        """Return people's answers, and the model's yes or no where they gave none. None is "don't know"."""
        judged = {
            key: opinion.decision for key, opinion in self.opinions.items() if opinion.decision is not None
        }
        return {**judged, **{key: ruling.decision for key, ruling in self.rulings.items()}}

    def answered(self, key: str) -> bool:
        return key in self.rulings or self.given(key) is not None
