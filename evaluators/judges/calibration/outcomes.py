"""How much a judge backs and flags, and how rightly."""

from collections import Counter
from collections.abc import Iterable

from pydantic import BaseModel, TypeAdapter

from evaluators.judges.protocol import Outcome
from evaluators.judges.weights import FOLDER

MEASURED = FOLDER / "outcomes.json"


class Counts(BaseModel, frozen=True):
    backed: int = 0
    flagged: int = 0
    unchecked: int = 0

    @property
    def total(self) -> int:
        return self.backed + self.flagged + self.unchecked


class Outcomes(BaseModel, frozen=True):
    """The outcomes of the rows labelled as supported, and of the others."""

    faithful: Counts
    faulty: Counts

    @classmethod
    def of(cls, truths_and_outcomes: Iterable[tuple[bool, Outcome]]) -> "Outcomes":
        pairs = list(truths_and_outcomes)
        faithful, faulty = (Counter(o for truth, o in pairs if truth == side) for side in (True, False))
        return cls(faithful=Counts.model_validate(faithful), faulty=Counts.model_validate(faulty))

    @property
    def rightly_backed(self) -> float | None:
        backed = self.faithful.backed + self.faulty.backed
        return self.faithful.backed / backed if backed else None

    @property
    def rightly_flagged(self) -> float | None:
        flagged = self.faithful.flagged + self.faulty.flagged
        return self.faulty.flagged / flagged if flagged else None


BY_JUDGE = TypeAdapter(dict[str, Outcomes])


def measured_outcomes(judge_name: str) -> Outcomes | None:
    """Return a shipped judge's outcomes on freely worded legal statements. `llm` has none."""
    return BY_JUDGE.validate_json(MEASURED.read_bytes()).get(judge_name)
