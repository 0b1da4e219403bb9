"""Scores each passage of a source for a statement, by words, by meaning and by the statement's reference."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from evaluators.compare.statement import Statement
from evaluators.judges.local.models import Reader
from evaluators.search.retrieval import Floats

# These weights were fitted to the training statements, so that a score is a passage's log odds of deciding.
_WORDS, _PROVISION_WORDS = 12.5, 10.0
_MEANING, _MEANING_TRANSLATED, _PROVISION_MEANING = 10.5, 20.0, 4.6
_CITED = 3.9
_EMBEDDED = 300
"""Of a longer source in the statement's language, only so many passages with its words are embedded."""
_FEW_WORDS = 0.1
"""Where no passage holds this share of a statement's words, they are no guide to what is worth embedding."""


@dataclass(frozen=True)
class Relevance:
    statement: Statement
    scores: Floats
    similarity: Floats
    """How near each passage is in meaning. It is 0 for one that was not embedded."""

    def ranked(self, among: Sequence[int] | None = None) -> list[int]:
        """Return the passages, the likeliest first."""
        numbers = range(len(self.scores)) if among is None else among
        return sorted(numbers, key=lambda number: -self.scores[number])


def relevance(statements: Sequence[Statement], reader: Reader) -> list[Relevance]:
    """Score the passages for statements whose sources have any."""
    shortlists = list(map(_shortlist, statements))
    texts = [
        [" ".join(statement.body.text.split()), *map(statement.reading, shortlist)]
        for statement, shortlist in zip(statements, shortlists, strict=True)
    ]
    distinct = list(dict.fromkeys(text for group in texts for text in group))
    vectors = dict(zip(distinct, reader.embed(distinct), strict=True))
    found = []
    for statement, shortlist, (own, *others) in zip(statements, shortlists, texts, strict=True):
        similarity = np.zeros(len(statement.source.passages), dtype=np.float32)
        similarity[shortlist] = np.array([vectors[text] for text in others]) @ vectors[own]
        found.append(Relevance(statement, _scores(statement, similarity), similarity))
    return found


def _shortlist(statement: Statement) -> list[int]:
    scores = statement.body.match.scores
    if statement.translated or scores.max() < _FEW_WORDS:
        return list(range(len(scores)))
    return sorted({*np.argsort(-scores, kind="stable")[:_EMBEDDED].tolist(), *statement.cited})


def _scores(statement: Statement, similarity: Floats) -> Floats:
    ranking = statement.body.ranking
    owners = np.asarray(ranking.owners)
    nearest = np.maximum.reduceat(similarity, [provision.numbers[0] for provision in ranking.provisions])
    scores = (
        _WORDS * statement.body.match.scores
        + _PROVISION_WORDS * ranking.scores[owners]
        + (_MEANING_TRANSLATED if statement.translated else _MEANING) * similarity
        + _PROVISION_MEANING * nearest[owners]
    )
    scores[statement.cited] += _CITED
    return np.asarray(scores, dtype=np.float32)
