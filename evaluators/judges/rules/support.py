"""Do the passages state the claim? By shared words, figures, negation and modality."""

from evaluators.judges.protocol import Claim, Judgment
from evaluators.judges.rules.comparison import comparisons
from evaluators.judges.rules.conflicts import conflicts
from evaluators.judges.rules.signals import signals
from evaluators.judges.rules.verdict import Reading, decide
from evaluators.judges.weights import shipped


def judge_support(claim: Claim) -> Judgment:
    return decide(read(claim), shipped("rules"))


def read(claim: Claim) -> list[Reading]:
    readings = []
    for statement in comparisons(claim):
        found = conflicts(statement)
        readings.append(Reading(statement, found, signals(statement, found), statement.nearest))
    return readings
