"""Turns what was found about the statements of a claim into one judgment, with its reason."""

from collections.abc import Sequence
from dataclasses import dataclass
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
_DENIED = -0.5
"""The most for a statement that a model reads as contradicted, however many words it shares."""


@dataclass(frozen=True)
class Reading:
    statement: Statement
    conflicts: Sequence[Conflict]
    signals: dict[str, float]
    evidence: Sequence[int]
    """Passages, the most telling first."""
    denied_by: int | None = None
    """A passage that a model reads as contradicting the statement."""

    @property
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
        most = _WEIGHED if self.denied_by is None else _DENIED
        return max(-_WEIGHED, min(most, scale.log_odds(self.signals, breadth(self.statement))))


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
    if log_odds >= 0:
        verbatim = all((r.statement.verbatim, r.statement.body.verbatim) != (None, None) for r in readings)
        reason = "The source says this word for word." if verbatim else "The source says much the same."
        same = [restated(reading.statement) for reading in readings]
        chosen = [
            n for r, own in zip(readings, same, strict=True) for n in (r.evidence if own is None else [own])
        ]
        return Judgment("supported", _probability(log_odds), reason, source.spans(chosen), sure)
    label, reason, passage = _fault(weakest)
    if len(readings) > 1:
        reason = f"“{shortened(weakest.statement.text, 90)}”: {reason}"
    chosen = [*([] if passage is None else [passage]), *weakest.evidence]
    return Judgment(label, _probability(log_odds), reason, source.spans(chosen), sure)


def _fault(reading: Reading) -> tuple[Label, str, int | None]:
    statement = reading.statement
    for conflict in reading.conflicts:
        if conflict.decisive and conflict.passage is None:
            return "not_stated", conflict.difference.message(), None
        if conflict.decisive or (conflict.passage is not None and conflict.passage == reading.denied_by):
            return "contradicted", conflict.difference.message(), conflict.passage
    if reading.denied_by is not None:
        said = shortened(statement.reading(reading.denied_by), 240)
        return "contradicted", f"The source says otherwise: “{said}”", reading.denied_by
    if not reading.evidence:
        return "not_stated", "Nothing in the source is about this.", None
    return "not_stated", "The nearest passages don't say this.", None


def _probability(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))
