"""Compares a statement with a whole source, by finding the passages that it restates."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from evaluators.compare.difference import Difference
from evaluators.compare.differences import differences
from evaluators.compare.figures import is_definite, is_stated
from evaluators.compare.rulings import operative_part, reversed_outcomes
from evaluators.compare.statement import Statement
from evaluators.compare.wording import wording
from evaluators.document import Span
from evaluators.search.excerpt import Excerpt
from evaluators.search.retrieval import IndexedSource
from evaluators.text.measures import Measure, measures

_RESTATED = 0.65
"""A passage that holds this share of a statement's wording is taken to be the one that it restates."""
_MUTUAL = 0.6
"""The share of a clause's words that a statement must have in turn, unless the two share a `_RUN`."""
_RUN = 4
"""So many content words in a row, around the difference."""
_HOLDERS_READ = 8


@dataclass(frozen=True)
class Conflict:
    difference: Difference
    spans: list[Span]
    """The source's words that differ. Empty where the statement adds something."""
    passage: int | None
    """None for a figure that stands nowhere in the source, in a statement that restates no passage."""
    decisive: bool
    """It settles the answer whatever else agrees. Other conflicts are only weighed."""
    absent: bool = False
    """It is a figure that stands nowhere in the source."""


@lru_cache(maxsize=256)
def conflicts(statement: Statement) -> list[Conflict]:
    """Return how the statement differs from the passages that it is about, the decisive ones first."""
    if statement.verbatim is not None or not statement.source.passages:
        return []
    shares, ruling = statement.wording.weights @ statement.wording.found, operative_part(statement.source)
    ranked = np.argsort(-statement.wording.scores, kind="stable")[:4].tolist()
    nearest = [number for number in ranked if shares[number] >= shares[ranked[0]] - 0.05]
    # A decision quotes the argument that it rejects. Its ruling prevails; else one that agrees will do.
    each = [_against(statement, first) for first in [n for n in nearest if n in ruling] or nearest]
    found = min(each, key=lambda own: (any(conflict.decisive for conflict in own), bool(own)))
    if ruling and not statement.translated and not any(c.decisive for c in found):
        excerpt = statement.source.excerpt(ruling)
        for difference in list(reversed_outcomes(statement.text, excerpt.text, statement.language))[:1]:
            spans = _spans(difference, excerpt)
            found = [*found, Conflict(difference, spans, statement.source.numbers_of(spans)[0], True)]
    return sorted(found, key=lambda conflict: (not conflict.decisive, conflict.passage is None))


def _against(statement: Statement, first: int) -> list[Conflict]:
    source, language = statement.source, statement.language
    said = wording(statement.text, language).measures
    chosen = statement.wording.cover(3, first) + [n for c in statement.clauses for n in c.wording.cover(1)]
    holders = {measure: _holders(measure, statement) for measure in said}
    excerpt, context = source.excerpt(chosen), source.excerpt([n for each in holders.values() for n in each])
    found = []
    for difference in differences(
        statement.text, excerpt.text, language, context.text, statement.source_language
    ):
        spans = _spans(difference, excerpt)
        # The passage that differs may be only the lead-in of the one that is restated.
        differing = {source.passages[n] for n in source.numbers_of(spans)}
        own = [n for n in chosen if differing & {source.passages[n], source.passages[n].lead}] or chosen
        share, number = max((_closeness(statement, difference, n), n) for n in own)
        figure = next(
            (m for m in said if difference.kind == "figure" and m.start == difference.output[0]), None
        )
        absent = figure is not None and not holders[figure] and is_definite(figure, statement.text)
        asks = figure is None and "?" in source.passages[number].text[-3:]  # A question affirms nothing.
        close = not asks and share >= (_RESTATED / 2 if absent and spans else _RESTATED)
        close = close and (
            figure is not None or _is_same_rule(statement.text, excerpt.text, difference, language)
        )
        found.append(
            Conflict(difference, spans, number if close or not absent else None, close or absent, absent)
        )
    return found


def _closeness(statement: Statement, difference: Difference, number: int) -> float:
    """Return how much a passage holds of the statement's other words, or of the clause that differs."""
    ours, theirs = (wording(text, statement.language) for text in (statement.text, statement.reading(number)))
    start, end = difference.output if difference.said else (difference.output[0],) * 2
    whole, clause = (
        ours.stems_in(first, start) + ours.stems_in(end, last)
        for first, last in ((0, len(ours.text)), ours.phrase(start))
    )
    share = max(theirs.share(whole) if whole else 1, theirs.share(clause) ** 2 if len(clause) > 3 else 0)
    # A much longer passage holds common words by chance, so there the rare ones have to be found.
    return share if len(theirs.stems) <= 3 * len(ours.stems) else min(share, statement.share(number) ** 1.5)


def _is_same_rule(statement: str, excerpt: str, difference: Difference, language: str) -> bool:
    """Tell whether the source's clause that differs is restated, and not only a few words taken from it.

    A long clause has many modals, negations and exceptions, most of which bear on something else.
    """
    ours, theirs = wording(statement, language), wording(excerpt, language)
    place = ours.place(difference.output[0], theirs)
    start, end = difference.source or (theirs.offset(place) if place else 0,) * 2
    first, last = theirs.clause(start)
    rest = theirs.stems_in(first, start) + theirs.stems_in(end, last)
    back = theirs.place(start, ours)
    return (
        not rest or ours.share(rest) >= _MUTUAL or max(p.strength if p else 0 for p in (place, back)) >= _RUN
    )


def _spans(difference: Difference, excerpt: Excerpt) -> list[Span]:
    return [span for span in excerpt.part(*(difference.source or (0, 0))).spans if span.block]


def _holders(measure: Measure, statement: Statement) -> list[int]:
    """Find the passages nearest to the statement among those that give this figure."""
    given = _measures(statement.source, statement.source_language)
    numbers = {n for other, own in given.items() if is_stated(measure, [other]) for n in own}
    return sorted(numbers, key=lambda number: (-statement.wording.scores[number], number))[:_HOLDERS_READ]


@lru_cache(maxsize=8)
def _measures(source: IndexedSource, language: str) -> dict[Measure, Sequence[int]]:
    """Return each distinct figure of the source, with the passages that give it."""
    found: dict[Measure, list[int]] = defaultdict(list)
    for number, passage in enumerate(source.passages):
        for measure in measures(passage.text, language):
            found[Measure(measure.value, measure.kind, measure.unit, 0, 0)].append(number)
    return dict(found)
