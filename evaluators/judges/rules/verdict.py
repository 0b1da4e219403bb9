"""Turns what was found about the statements of a claim into one judgment, with its reason."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp

from evaluators.compare.conflicts import Conflict
from evaluators.compare.statement import Statement
from evaluators.judges.protocol import Judgment, Label
from evaluators.judges.rules.signals import breadth
from evaluators.judges.weights import Weights
from evaluators.text.terms import terms
from evaluators.text.words import shortened, words

CERTAIN = 4.0
"""The log odds of a verbatim statement, and against a plain conflict. No weighed answer gets as far."""
_WEIGHED = 3.0
_DENIED = -0.5
"""The most for a statement that a model reads as contradicted, however many words it shares."""
_UNSURE = 0.62
"""Log odds within this of zero are a probability between 35% and 65%."""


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
        if self.statement.verbatim is not None:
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
    if not readings:
        return Judgment("not_stated", _probability(-CERTAIN), "There is no statement to check.")
    each = [reading.log_odds(weights) for reading in readings]
    lowest = min(each)
    weakest = readings[each.index(lowest)]
    log_odds = lowest
    if len(readings) > 1 and abs(lowest) < CERTAIN:
        log_odds = max(-_WEIGHED, min(_WEIGHED, weights.together(each)))
    source = weakest.statement.source
    hedge = "Unsure. " if abs(log_odds) < _UNSURE else ""
    if log_odds >= 0:
        reason = (
            "The source says this word for word." if lowest == CERTAIN else "The source says much the same."
        )
        chosen = [number for reading in readings for number in reading.evidence]
        return Judgment("supported", _probability(log_odds), hedge + reason, source.spans(chosen))
    label, reason, passage = _fault(weakest)
    if len(readings) > 1:
        reason = f"“{shortened(weakest.statement.text, 90)}”: {reason}"
    chosen = [*([] if passage is None else [passage]), *weakest.evidence]
    return Judgment(label, _probability(log_odds), hedge + reason, source.spans(chosen))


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
    missing = [] if statement.translated else _missing_words(reading)
    if missing:
        return "not_stated", f"The nearest passages don't mention {', '.join(missing)}.", None
    return "not_stated", "The nearest passages don't say this.", None


def _missing_words(reading: Reading) -> list[str]:
    statement, wording = reading.statement, reading.statement.wording
    spelled = {term: word for word in words(statement.text) for term in terms(word, statement.language)}
    held = wording.held(reading.evidence)
    ranked = sorted(zip(wording.terms, wording.weights, held, strict=True), key=lambda entry: -entry[1])
    return [f"“{spelled[term]}”" for term, _, found in ranked if not found and term in spelled][:4]


def _probability(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))
