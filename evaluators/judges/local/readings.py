"""Has the model read each statement beside its likeliest provision, and beside another where that fails."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log

import numpy as np

from evaluators.compare.statement import Statement
from evaluators.judges.local.faults import FAULTS, Fault
from evaluators.judges.local.models import Reader
from evaluators.judges.local.premises import ROOM, Premise, pair, premise
from evaluators.judges.local.relevance import Relevance, relevance
from evaluators.judges.local.scope import Scope, scope_of
from evaluators.search.definitions import definitions_for
from evaluators.search.retrieval import Floats

_SETTLED = 0.7
"""A first reading that finds support or contradiction with this probability needs no second one."""
_RIVAL = 5.0
"""A passage whose score is no further behind the best one's may be the deciding one."""
_SECOND_CHANCE = 0.5
"""In log odds, what a second reading must be better by: a fault has two chances to slip through."""


@dataclass(frozen=True)
class Answer:
    """What the model made of a statement beside one premise."""

    premise: Premise
    probabilities: Floats

    @property
    def log_odds(self) -> float:
        """For the premise stating it, against all else."""
        bounded = min(0.995, max(0.005, float(self.probabilities[0])))
        return log(bounded / (1 - bounded))

    @property
    def contradiction(self) -> float:
        return float(self.probabilities[2])

    @property
    def silence(self) -> float:
        return float(self.probabilities[1])

    @property
    def fault(self) -> tuple[Fault, float]:
        """The likeliest kind of fault, if the statement has one, and that kind's probability."""
        kinds = self.probabilities[3:]
        return FAULTS[int(np.argmax(kinds))], float(kinds.max())


@dataclass(frozen=True)
class Read:
    found: Relevance
    scope: Scope
    answer: Answer
    """Of what the statement claims to rest on."""
    elsewhere: Answer | None
    """Of a likelier passage outside its scope."""


def read_all(statements: Sequence[Statement], reader: Reader) -> list[Read]:
    each = relevance(statements, reader)
    scopes = list(map(scope_of, each))
    firsts = _answers({n: _first(each[n], scopes[n]) for n in range(len(each))}, each, reader)
    further = {n: _second(each[n], scopes[n], first) for n, first in firsts.items()}
    seconds = _answers({n: numbers for n, numbers in further.items() if numbers}, each, reader)
    reads = []
    for number, (found, scope) in enumerate(zip(each, scopes, strict=True)):
        first, second = firsts[number], seconds.get(number)
        if second and second.premise[0] not in scope.passages:
            reads.append(Read(found, scope, first, second))
        else:
            better = second and second.log_odds > max(0, first.log_odds + _SECOND_CHANCE)
            reads.append(Read(found, scope, second if second and better else first, None))
    return reads


def is_english(statement: Statement) -> bool:
    return statement.language == statement.source_language == "en"


def _first(found: Relevance, scope: Scope) -> Premise:
    # A statement that rightly cites its main provision may draw on a definition or an exception elsewhere.
    may_stray = scope.kind == "reference" and found.ranked()[0] in scope.passages
    among = range(len(found.scores)) if may_stray else scope.passages
    best, *others = premise(found, found.ranked(scope.passages)[:1], among)
    # A definition shares everyday words with the statement, but the rule that uses its term decides.
    source = found.statement.source
    if (
        others
        and found.scores[best] - found.scores[others[0]] < _RIVAL
        and best in definitions_for(source, others[0])
    ):
        return others[0], best, *others[1:]
    return best, *others


def _second(found: Relevance, scope: Scope, first: Answer) -> Premise:
    """Return what else is worth reading, which may be nothing."""
    if first.probabilities[0] >= _SETTLED:
        return ()
    best = found.ranked()[0]
    if best not in scope.passages:
        return premise(found, [best], range(len(found.scores)))
    if found.statement.source.size <= ROOM and not is_english(found.statement):
        # A short source is read whole, and its other sentences can mislead the smaller model.
        return (best,) if len(first.premise) > 1 else ()
    unread = [number for number in scope.passages if number not in first.premise]
    rival = found.ranked(unread)[:1]
    if not rival or first.contradiction >= _SETTLED or found.scores[best] - found.scores[rival[0]] > _RIVAL:
        return ()
    return premise(found, rival, [*unread, best])


def _answers(premises: dict[int, Premise], each: Sequence[Relevance], reader: Reader) -> dict[int, Answer]:
    answers: dict[int, Answer] = {}
    for english in (True, False):
        own = [number for number in premises if is_english(each[number].statement) == english]
        rows = reader.entail([pair(each[number].statement, premises[number]) for number in own], english)
        answers |= {number: Answer(premises[number], row) for number, row in zip(own, rows, strict=True)}
    return answers
