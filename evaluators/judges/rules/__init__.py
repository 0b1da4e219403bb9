"""The judge that needs no model: it weighs shared words and the differences that `compare` finds."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from evaluators.judges.protocol import Claim, Confidence, Failure, Judgment, Question
from evaluators.judges.rules.basis import judge_basis
from evaluators.judges.rules.party import judge_party
from evaluators.judges.rules.support import judge_support
from evaluators.judges.rules.version import version
from evaluators.report import Usage

_ANSWERS: dict[Question, Callable[[Claim], Judgment]] = {
    "support": judge_support,
    "basis": judge_basis,
    "party": judge_party,
}


class RulesJudge:
    name = "rules"
    confidence: Confidence = "MEDIUM"
    destination = None

    @property
    def settings(self) -> Mapping[str, Any]:
        return {"name": self.name, "version": version()}

    def take_usage(self) -> Usage:
        return Usage()

    def judge(self, claims: Sequence[Claim]) -> list[Judgment | Failure]:
        return [_ANSWERS[claim.question](claim) for claim in claims]
