"""Do the passages state the claim? The models read the few passages that retrieval puts first."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import log

import numpy as np

from evaluators.judges.local.models import Reader
from evaluators.judges.protocol import Claim
from evaluators.judges.retrieval import Floats
from evaluators.judges.rules import support as rules
from evaluators.judges.rules.comparison import Comparison
from evaluators.judges.rules.verdict import Reading
from evaluators.judges.vocabulary import ROLES

_PREMISE = 700
"""Characters. A source no longer than this is read whole."""
_SHORTLIST = 12
_FEW_WORDS = 0.25
"""Where no passage holds this share of a statement's words, every passage is embedded."""
_CONVINCED = 0.9

Premise = tuple[int, ...]


@dataclass
class _Question:
    reading: Reading
    similarity: dict[int, float]
    premises: list[Premise]
    answers: list[Floats]


def read(claims: Sequence[Claim], reader: Reader) -> list[list[Reading]]:
    """Per claim, its statements. What the rules settle is not put to the models."""
    by_rules = [rules.read(claim) for claim in claims]
    open_ones = [reading for readings in by_rules for reading in readings if _is_open(reading)]
    questions = _retrieve(open_ones, reader)
    _ask(questions, slice(0, 1), reader)
    _ask([question for question in questions if question.answers[0][0] < _CONVINCED], slice(1, None), reader)
    done = {id(question.reading): _concluded(question) for question in questions}
    return [[done.get(id(reading), reading) for reading in readings] for readings in by_rules]


def _is_open(reading: Reading) -> bool:
    return bool(reading.statement.source.passages) and not reading.certain


def _retrieve(readings: Sequence[Reading], reader: Reader) -> list[_Question]:
    shortlists = [_shortlist(reading.statement) for reading in readings]
    texts = [
        [reading.statement.text, *map(reading.statement.reading, shortlist)]
        for reading, shortlist in zip(readings, shortlists, strict=True)
    ]
    distinct = list(dict.fromkeys(text for group in texts for text in group))
    vectors = dict(zip(distinct, reader.embed(distinct), strict=True))
    questions = []
    for reading, shortlist, (own, *others) in zip(readings, shortlists, texts, strict=True):
        similarity = {
            n: float(vectors[own] @ vectors[text]) for n, text in zip(shortlist, others, strict=True)
        }
        questions.append(_Question(reading, similarity, _premises(reading.statement, similarity), []))
    return questions


def _shortlist(statement: Comparison) -> list[int]:
    scores = statement.match.scores
    ranked: list[int] = np.argsort(-scores, kind="stable").tolist()
    if statement.translated or scores.max() < _FEW_WORDS:
        return ranked
    return list(dict.fromkeys([*ranked[:_SHORTLIST], *statement.nearest]))


def _premises(statement: Comparison, similarity: dict[int, float]) -> list[Premise]:
    """The best passage with those that complete it, and then the best ones alone."""
    scores = statement.match.scores
    ranked = sorted(similarity, key=lambda number: -(scores[number] + 0.5 * similarity[number]))
    if statement.source.size <= _PREMISE:
        return [tuple(range(len(statement.source.passages)))]
    together = ranked[:1]
    for number in ranked[1:3] if statement.translated else statement.match.cover(3, first=ranked[0])[1:]:
        if len(_premise_text(statement, (*together, number))) <= _PREMISE:
            together.append(number)
    return list(dict.fromkeys([tuple(together), *((number,) for number in ranked[:2])]))


def _premise_text(statement: Comparison, premise: Premise) -> str:
    """In the source's order, with each lead-in once."""
    parts, leads = [], set()
    for passage in (statement.source.passages[number] for number in sorted(premise)):
        parts.append(passage.text if passage.lead in leads else passage.reading)
        leads |= {passage, passage.lead or passage}
    return " ".join(parts)


def _pair(statement: Comparison, premise: Premise) -> tuple[str, str]:
    text, hypothesis = _premise_text(statement, premise), statement.text
    for role in ROLES:
        if name := role.search(text):
            hypothesis = role.sub(name[0], hypothesis)
    return text, hypothesis


def _ask(questions: Sequence[_Question], which: slice, reader: Reader) -> None:
    asked = [(question, premise) for question in questions for premise in question.premises[which]]
    answers = reader.entail([_pair(question.reading.statement, premise) for question, premise in asked])
    for (question, _), answer in zip(asked, answers, strict=True):
        question.answers.append(answer)


def _concluded(question: _Question) -> Reading:
    answers = np.array(question.answers)
    best = int(answers[:, 0].argmax())
    signals = {
        "entailment": _log_odds(answers[best, 0]),
        "contradiction": float(answers[0, 2]),
        "similarity": max(question.similarity.values()),
        "e0": _log_odds(answers[0, 0]),
        "emean": float(np.mean([_log_odds(a) for a in answers[:, 0]])),
        "ep": float(answers[best, 0]),
        "neutral": _log_odds(answers[:, 1].min()),
        "cmax": float(answers[:, 2].max()),
    }
    return replace(
        question.reading, signals=question.reading.signals | signals, evidence=question.premises[best]
    )


def _log_odds(probability: float) -> float:
    bounded = min(0.998, max(0.002, float(probability)))
    return log(bounded / (1 - bounded))
