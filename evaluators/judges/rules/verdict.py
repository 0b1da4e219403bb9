"""Turns what was found about the statements of a claim into one judgment, with its reason."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import exp

from evaluators.compare.conflicts import Conflict
from evaluators.compare.restatement.same import restated
from evaluators.compare.statement import Statement
from evaluators.judges.protocol import Judgment, Label
from evaluators.judges.rules.signals import breadth
from evaluators.judges.weights import Weights
from evaluators.text.words import shortened

CERTAIN = 4.0
"""The log odds of a close restatement, and against a plain conflict. No weighed answer gets as far."""
_WEIGHED = 3.0


@dataclass(frozen=True)
class Objection:
    label: Label
    reason: str
    passage: int | None


@dataclass(frozen=True)
class Reading:
    statement: Statement
    conflicts: Sequence[Conflict]
    signals: dict[str, float]
    evidence: Sequence[int]
    """Passages, the most telling first."""
    objection: Objection | None = None
    """What a model holds against the statement, should that turn out to be unsupported."""
    likeliest: Sequence[int] = ()
    """A passage of each of the provisions that a model finds nearest."""

    @cached_property
    def settled(self) -> float | None:
        """The log odds where there is nothing to weigh."""
        if restated(self.statement) is not None:
            return CERTAIN
        if any(conflict.decisive for conflict in self.conflicts):
            return -CERTAIN
        return None if self.evidence else -_WEIGHED

    @property
    def certain(self) -> bool:
        return abs(self.settled or 0) == CERTAIN

    def log_odds(self, weights: Weights) -> float:
        if self.settled is not None:
            return self.settled
        scale = (self.statement.translated and weights.translated) or weights.statement
        return max(-_WEIGHED, min(_WEIGHED, scale.log_odds(self.signals, breadth(self.statement))))


def decide(readings: Sequence[Reading], weights: Weights) -> Judgment:
    """Give the likelier label. It is marked as sure only where no weighing was needed."""
    if not readings:
        return Judgment("not_stated", _probability(-CERTAIN), "There is no statement to check.", sure=False)
    each = [reading.log_odds(weights) for reading in readings]
    lowest = min(each)
    weakest = readings[each.index(lowest)]
    log_odds = lowest
    if len(readings) > 1 and abs(lowest) < CERTAIN:
        log_odds = max(-_WEIGHED, min(_WEIGHED, weights.together(each)))
    source, sure = weakest.statement.source, abs(lowest) == CERTAIN
    nearest = [source.passages[number].spans[0] for number in weakest.likeliest]
    if log_odds >= 0:
        verbatim = all((r.statement.verbatim, r.statement.body.verbatim) != (None, None) for r in readings)
        reason = "The source says this word for word." if verbatim else "The source says much the same."
        same = [restated(reading.statement) for reading in readings]
        chosen = [
            n for r, own in zip(readings, same, strict=True) for n in (r.evidence if own is None else [own])
        ]
        return Judgment("supported", _probability(log_odds), reason, source.spans(chosen), sure, nearest)
    fault = _fault(weakest)
    reason = fault.reason
    if len(readings) > 1:
        reason = f"“{shortened(weakest.statement.text, 90)}”: {reason}"
    chosen = [*([] if fault.passage is None else [fault.passage]), *weakest.evidence]
    return Judgment(fault.label, _probability(log_odds), reason, source.spans(chosen), sure, nearest)


def _fault(reading: Reading) -> Objection:
    for conflict in reading.conflicts:
        if conflict.decisive:
            label: Label = "not_stated" if conflict.passage is None else "contradicted"
            return Objection(label, conflict.difference.message(), conflict.passage)
    silent = (
        "The nearest passages don't say this." if reading.evidence else "Nothing in the source is about this."
    )
    return reading.objection or Objection("not_stated", silent, None)


def _probability(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))
