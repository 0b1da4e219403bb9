"""Compares a statement with a whole source, by finding the passages that it restates."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from evaluators.compare.closeness import closeness, is_close
from evaluators.compare.difference import Difference
from evaluators.compare.differences import differences
from evaluators.compare.kinds.figure_lists import FigureIndex, is_a_list
from evaluators.compare.kinds.figures import is_definite
from evaluators.compare.kinds.misplaced import misplaced_figures
from evaluators.compare.kinds.references import absent_quotations, wrong_references
from evaluators.compare.kinds.rulings import operative_part, reversed_outcomes
from evaluators.compare.statement import Statement
from evaluators.compare.wording import wording
from evaluators.document import Span
from evaluators.search.excerpt import Excerpt
from evaluators.search.retrieval import IndexedSource, kept_with_source
from evaluators.text.measures import Measure, measures

_HOLDERS_READ, _MOST_WEIGHED = 8, 8
_PART_OF_A_LIST, _TELLING_FIGURES = 8, 12


@dataclass(frozen=True)
class Conflict:
    difference: Difference
    spans: list[Span]
    """The source's words that differ. Empty where the statement adds something."""
    passage: int | None
    """None for what stands nowhere in the source, in a statement that restates no passage."""
    decisive: bool
    """It settles the answer whatever else agrees. Other conflicts are only weighed."""
    absent: bool = False
    """It is a figure, provision or quotation that stands nowhere in the source."""


@lru_cache(maxsize=256)
def conflicts(statement: Statement) -> list[Conflict]:
    """Return how the statement differs from the passages that it is about, the decisive ones first."""
    if statement.verbatim is not None or not statement.source.passages:
        return []
    named: list[tuple[Difference, int | None]] = []
    if not statement.on_excerpt:
        named = [*wrong_references(statement), *((d, None) for d in absent_quotations(statement))]
    found = [Conflict(difference, [], passage, True, passage is None) for difference, passage in named]
    # A reference that is wrong as a whole is not also a changed figure.
    found += [
        conflict
        for conflict in _of_wording(statement.body)
        if not any(one.output[0] <= conflict.difference.output[0] < one.output[1] for one, _ in named)
    ]
    return sorted(found, key=lambda conflict: (not conflict.decisive, conflict.passage is None))


def _of_wording(statement: Statement) -> list[Conflict]:
    if statement.verbatim is not None:
        return []
    shares, ruling = statement.wording.weights @ statement.wording.found, operative_part(statement.source)
    ranked = np.argsort(-statement.wording.scores, kind="stable")[:4].tolist()
    # Of passages that fit alike, one that counts in hours is likelier meant by a statement that does.
    units = {m.unit for m in wording(statement.text, statement.language).measures if m.unit and not m.implied}
    for number in ranked if units else ():
        given = wording(statement.reading(number), statement.source_language).measures
        shares[number] *= 1.25 if any(measure.unit in units for measure in given) else 1
    best = shares[ranked].max() if units else shares[ranked[0]]
    nearest = [number for number in ranked if shares[number] >= best - 0.05]
    is_list = lists_figures(statement)
    # A decision quotes the argument that it rejects. Its ruling prevails; else one that agrees will do.
    tried = [number for number in nearest if number in ruling] or nearest
    ours = wording(statement.text, statement.language)
    if len(ours.measures) > _TELLING_FIGURES:  # So many figures tell which passage is meant.
        held = Counter(number for measure in ours.measures for number in _holders(measure, statement))
        tried = [max(tried, key=held.__getitem__)]
    each = [_against(statement, first, is_list) for first in tried]
    found = min(each, key=lambda own: (any(conflict.decisive for conflict in own), bool(own)))
    if not (any(conflict.decisive for conflict in found) or is_list):
        holders = {measure: _holders(measure, statement) for measure in ours.measures}
        found = [*found, *(Conflict(*each, True) for each in misplaced_figures(statement, holders))]
    if ruling and not statement.translated and not any(c.decisive for c in found):
        excerpt = statement.source.excerpt(ruling)
        for difference in list(reversed_outcomes(statement.text, excerpt.text, statement.language))[:1]:
            spans = _spans(difference, excerpt)
            found = [*found, Conflict(difference, spans, statement.source.numbers_of(spans)[0], True)]
    return found


def lists_figures(statement: Statement) -> bool:
    """Tell whether it and its nearest passage have so many figures that they are compared as lists."""
    ours = wording(statement.text, statement.language)
    theirs = (wording(statement.reading(n), statement.source_language) for n in statement.nearest[:1])
    return is_a_list(ours, ours) or any(is_a_list(ours, passage) for passage in theirs)


def _against(statement: Statement, first: int, is_list: bool) -> list[Conflict]:
    source, language = statement.source, statement.language
    said = wording(statement.text, language).measures
    of_clauses = (number for clause in statement.clauses for number in clause.wording.cover(1))
    chosen = list(dict.fromkeys([*statement.wording.cover(3, first), *of_clauses]))
    holders = {measure: _holders(measure, statement) for measure in said}
    if is_list:  # Its words don't tell which part of a long list it restates, but its figures do.
        held = Counter(number for own in holders.values() for number in own[:1])
        chosen += [n for n, count in held.items() if count >= _PART_OF_A_LIST and n not in chosen]
    excerpt = source.excerpt(chosen)
    if is_list and not statement.translated:
        # Its figures may stand all over the source, and it is enough to know which of them do.
        context = "; ".join(statement.text[one.start : one.end] for one in said if holders[one])
    else:
        context = source.excerpt([number for own in holders.values() for number in own]).text
    found = []
    for difference in differences(statement.text, excerpt.text, language, context, statement.source_language):
        spans = _spans(difference, excerpt)
        # The passage that differs may be only the lead-in of the one that is restated.
        differing = {source.passages[n] for n in source.numbers_of(spans)}
        own = [n for n in chosen if differing & {source.passages[n], source.passages[n].lead}] or chosen
        share, number = max((_closeness(statement, difference, n), n) for n in own[:_MOST_WEIGHED])
        figure = next(
            (m for m in said if difference.kind == "figure" and m.start == difference.output[0]), None
        )
        absent = figure is not None and not holders[figure] and is_definite(figure, statement.text)
        absent = absent and not (figure and _is_in_a_number(figure, source))
        asks = figure is None and "?" in source.passages[number].text[-3:]  # A question affirms nothing.
        ours, theirs = wording(statement.text, language), wording(excerpt.text, language)
        # The condition of another entry in the same list is no part of this one.
        entry = source.passages[first]
        beside = any(entry.lead and other.lead is entry.lead for other in differing)
        of_sibling = not difference.said and beside and entry not in differing
        close = not (asks or of_sibling) and is_close(ours, theirs, difference, share, absent and bool(spans))
        close = close or (is_list and absent and bool(spans))  # The figures around it place it.
        found.append(
            Conflict(difference, spans, number if close or not absent else None, close or absent, absent)
        )
    return found


def _closeness(statement: Statement, difference: Difference, number: int) -> float:
    ours, theirs = (wording(text, statement.language) for text in (statement.text, statement.reading(number)))
    share = closeness(ours, theirs, difference)
    # A much longer passage holds common words by chance, so there the rare ones have to be found.
    return share if len(theirs.stems) <= 3 * len(ours.stems) else min(share, statement.share(number) ** 1.5)


def _spans(difference: Difference, excerpt: Excerpt) -> list[Span]:
    return [span for span in excerpt.part(*(difference.source or (0, 0))).spans if span.block]


def _holders(measure: Measure, statement: Statement) -> list[int]:
    """Find the passages nearest to the statement among those that give this figure."""
    given = _measures(statement.source, statement.source_language)
    # "Article 17" doesn't give "17 drafts".
    names = any(r.start <= measure.start < r.end for r in statement.references)
    counts = (
        measure.kind == "number"
        and not names
        and measure.end - measure.start < 4
        and bool(re.match(r" [a-zà-ÿ]{4}", statement.text[measure.end : measure.end + 5]))
    )
    numbers = {
        number
        for other in _figure_index(statement.source, statement.source_language).stating(measure)
        if not (counts and other.kind == "reference")
        for number in given[other]
        if other.unit or not measure.unit or _gives_unit_apart(statement, number, measure)
    }
    return sorted(numbers, key=lambda number: (-statement.wording.scores[number], number))[:_HOLDERS_READ]


def _gives_unit_apart(statement: Statement, number: int, measure: Measure) -> bool:
    """A bare 2 may be "two years" in a table or in "2, 3 or 5 years". Elsewhere it numbers a paragraph."""
    passage = statement.source.passages[number]
    if passage.pieces[0].block.cell or "|" in passage.text or measure.kind != "period":
        return True
    own = wording(passage.reading, statement.source_language).measures
    return any(
        one.value == measure.value and other.unit == measure.unit and 0 < other.start - one.end < 20
        for one in own
        for other in own
    )


def _is_in_a_number(figure: Measure, source: IndexedSource) -> bool:
    """Tell a year that the source gives in the number of an act or a case: 1995 in "Directive 95/46"."""
    year = str(figure.value) if figure.kind == "number" else ""
    short = re.compile(rf"(?<!\d){year[2:]}/\d|\d/{year[2:]}(?!\d)")
    return bool(re.fullmatch(r"(?:19|20)\d\d", year)) and any(short.search(b.text) for b in source.blocks)


@kept_with_source
def _measures(source: IndexedSource, language: str) -> dict[Measure, Sequence[int]]:
    """Return each distinct figure of the source, with the passages that give it."""
    found: dict[Measure, list[int]] = defaultdict(list)
    for number, passage in enumerate(source.passages):
        for measure in measures(passage.text, language):
            found[Measure(measure.value, measure.kind, measure.unit, 0, 0)].append(number)
    return dict(found)


@kept_with_source
def _figure_index(source: IndexedSource, language: str) -> FigureIndex:
    return FigureIndex(_measures(source, language))
