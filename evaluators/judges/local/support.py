"""Do the passages state the claim? The models read the few passages that retrieval puts first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import log

import numpy as np

from evaluators.compare.kinds.parties import in_words_of
from evaluators.compare.kinds.references import points_to
from evaluators.compare.kinds.rulings import operative_part
from evaluators.compare.restatement.context import is_affirmed
from evaluators.compare.statement import Statement
from evaluators.judges.local.models import Reader
from evaluators.judges.protocol import Claim, Judgment
from evaluators.judges.rules import support as rules
from evaluators.judges.rules.verdict import Reading, decide
from evaluators.judges.weights import Weights
from evaluators.search.retrieval import Floats
from evaluators.text.modals import negations
from evaluators.text.terms import opposites

_PREMISE = 700
"""Characters. A source no longer than this is read whole."""
_SHORTLIST = 3
_FEW_WORDS = 0.1
"""Where no passage holds this share of a statement's words, every passage is embedded."""
_WORTH_JOINING = 0.15
"""The share of a statement's words that further passages must add, to be read with the best one."""
_WORDS_WORTH = 8
"""In log odds, what it is worth that a premise holds all of a statement's words."""
_DENIED = 0.85
_BACKED = 0.7
"""The probability from which nine in ten freely worded legal statements were right."""
_SAME_SUBJECT = 0.4

Premise = tuple[int, ...]


@dataclass(frozen=True)
class _Question:
    reading: Reading
    similarity: dict[int, float]
    premises: list[Premise]


def read(claims: Sequence[Claim], reader: Reader) -> list[list[Reading]]:
    """Per claim, its statements. What the rules settle is not put to the models."""
    by_rules = [rules.read(claim) for claim in claims]
    open_ones = [reading for readings in by_rules for reading in readings if _is_open(reading)]
    questions = _retrieve(open_ones, reader)
    pairs = [_pair(q.reading.statement, premise) for q in questions for premise in q.premises]
    answers = iter(reader.entail(pairs))
    done = {id(q.reading): _concluded(q, np.array([next(answers) for _ in q.premises])) for q in questions}
    for key, number in _reversed_clauses(done, reader).items():
        done[key] = replace(done[key], denied_by=number)
    return [[done.get(id(reading), reading) for reading in readings] for readings in by_rules]


def judgment(readings: Sequence[Reading], weights: Weights) -> Judgment:
    """Decide a claim. The answer is sure if a rule settles it, the model contradicts it, or it is likely."""
    answer = decide(readings, weights)
    if answer.sure or not readings:
        return answer
    backed = answer.probability >= _BACKED and all(r.certain or _is_beyond_doubt(r) for r in readings)
    if backed or answer.label == "contradicted":
        return replace(answer, sure=True)
    return replace(
        answer, reason="The local judge read the likeliest passage, and can't tell whether it is right."
    )


def _is_beyond_doubt(reading: Reading) -> bool:
    """Tell whether nothing speaks against it that the model doesn't read: a reference, or who is speaking."""
    statement, best = reading.statement, reading.evidence[0] if reading.evidence else None
    return (
        best is not None
        and not reading.conflicts
        and points_to(statement, best)
        and is_affirmed(statement, best)
    )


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
        questions.append(_Question(reading, similarity, _premises(reading.statement, similarity)))
    return questions


def _shortlist(statement: Statement) -> list[int]:
    scores = statement.match.scores
    ranked: list[int] = np.argsort(-scores, kind="stable").tolist()
    if statement.translated or scores.max() < _FEW_WORDS:
        return ranked
    return ranked[:_SHORTLIST]


def _premises(statement: Statement, similarity: dict[int, float]) -> list[Premise]:
    """The best passage with those that complete it. Of a short source, all of it and the best alone."""
    scores = statement.match.scores
    ranked = sorted(similarity, key=lambda number: -(scores[number] + 0.5 * similarity[number]))
    if statement.source.size <= _PREMISE:
        return list(dict.fromkeys([tuple(dict.fromkeys([*ranked, *range(len(scores))])), (ranked[0],)]))
    together = ranked[:1]
    for number in ranked[1:3] if statement.translated else statement.match.cover(3, first=ranked[0])[1:]:
        if len(_premise_text(statement, (*together, number))) <= _PREMISE:
            together.append(number)
    if not statement.translated and statement.share(*together) - statement.share(ranked[0]) < _WORTH_JOINING:
        return [(ranked[0],)]
    return [tuple(together)]


def _premise_text(statement: Statement, premise: Premise) -> str:
    """In the source's order, with each lead-in once."""
    parts, leads = [], set()
    for passage in (statement.source.passages[number] for number in sorted(premise)):
        parts.append(passage.text if passage.lead in leads else passage.reading)
        leads |= {passage, passage.lead or passage}
    return " ".join(parts)


def _pair(statement: Statement, premise: Premise) -> tuple[str, str]:
    text = _premise_text(statement, premise)
    return text, in_words_of(text, statement.text, statement.language)


def _concluded(question: _Question, answers: Floats) -> Reading:
    reading, statement = question.reading, question.reading.statement
    # The model finds entailment in unrelated legal prose now and then, so the premise's words count with it.
    grounded = [
        _log_odds(answer[0]) + _WORDS_WORTH * statement.share(*premise)
        for premise, answer in zip(question.premises, answers, strict=True)
    ]
    signals = {
        "entailment": float(answers[:, 0].max()),
        "entailment_with_words": max(grounded),
        "contradiction": float(answers[:, 2].min()),
        "similarity": max(question.similarity.values()),
    }
    best, *others = question.premises[0]
    evidence = [
        best,
        *(n for n in others if n in statement.nearest or (len(others) < 3 and statement.translated)),
    ]
    # It also calls any two unrelated sentences a contradiction.
    same_subject = statement.share(best) >= _SAME_SUBJECT or question.similarity[best] >= 0.6
    denied = signals["contradiction"] >= _DENIED and same_subject
    return replace(
        reading, signals=reading.signals | signals, evidence=evidence, denied_by=best if denied else None
    )


def _reversed_clauses(readings: Mapping[int, Reading], reader: Reader) -> dict[int, int]:
    """The passages that contradict one clause of a long statement, which the model misses in the whole."""
    asked = [
        (key, clause, number)
        for key, reading in readings.items()
        if reading.denied_by is None and not reading.statement.translated
        for clause in reading.statement.clauses
        for number in _about(clause)
        if clause.share(number) >= _SAME_SUBJECT and _may_be_reversed(clause, number)
    ]
    answers = reader.entail([_pair(clause, (number,)) for _, clause, number in asked])
    return {
        key: number for (key, _, number), answer in zip(asked, answers, strict=True) if answer[2] >= _DENIED
    }


def _about(clause: Statement) -> list[int]:
    """The passage that it is about. A decision's ruling goes before its reasons and the parties' views."""
    ruling = [number for number in operative_part(clause.source) if clause.share(number) >= 0.6]
    return [max(ruling, key=clause.share)] if ruling else clause.nearest[:1]


def _may_be_reversed(clause: Statement, number: int) -> bool:
    language = clause.language
    two_sided = not opposites(language).keys().isdisjoint(clause.match.terms)
    return two_sided or bool(negations(clause.text, language) or negations(clause.reading(number), language))


def _log_odds(probability: float) -> float:
    bounded = min(0.998, max(0.002, float(probability)))
    return log(bounded / (1 - bounded))
