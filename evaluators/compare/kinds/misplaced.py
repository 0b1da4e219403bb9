"""Figures that a source has, but not in the provision that a freely worded statement is plainly about."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from evaluators.compare.difference import Difference
from evaluators.compare.kinds.figures import is_stated
from evaluators.compare.statement import Statement
from evaluators.compare.wording import Wording, wording
from evaluators.document import Span
from evaluators.text.measures import Measure

_PLAINLY_ABOUT = 0.2
"""The least score of the provision that a statement is taken to be about."""
_FAR_BEHIND = 0.45
"""Of that score, the most for any provision that gives the statement's figure."""


def misplaced_figures(
    statement: Statement, holders: Mapping[Measure, Sequence[int]]
) -> Iterator[tuple[Difference, list[Span], int]]:
    """Give each such figure with the provision's own, and that one's passage."""
    ours, ranking = wording(statement.text, statement.language), statement.ranking
    for provision in ranking.first(1) if not statement.translated else ():
        best = ranking.score(provision.numbers)
        for measure in ours.measures if best >= _PLAINLY_ABOUT else ():
            if not _is_amount(measure, ours) or ranking.score(holders[measure]) > _FAR_BEHIND * best:
                continue
            for number in sorted(provision.numbers, key=statement.share, reverse=True)[:1]:
                excerpt = statement.source.excerpt([number])
                theirs = wording(excerpt.text, statement.language)
                rivals = [other for other in theirs.measures if _is_rival(other, theirs, measure, ours)]
                for rival in rivals[:1]:
                    where = (measure.start, measure.end), (rival.start, rival.end)
                    spans = [span for span in excerpt.part(*where[1]).spans if span.block]
                    yield ours.difference("figure", where[0], theirs, where[1]), spans, number


def _is_amount(measure: Measure, text: Wording) -> bool:
    """Leave out dates, of which one story has many. "A month" counts only after a limit such as "within"."""
    limited = any(0 <= measure.start - bound.end <= 2 for bound in text.bounds)
    return measure.kind not in ("reference", "date") and (limited or not measure.implied)


def _is_rival(other: Measure, theirs: Wording, measure: Measure, ours: Wording) -> bool:
    """Tell a figure of the same kind that the statement lacks. Bare numbers must count the same thing."""
    if other.kind != measure.kind or not _is_amount(other, theirs) or is_stated(other, ours.measures):
        return False
    if (
        isinstance(other.value, Decimal)
        and isinstance(measure.value, Decimal)
        and other.unit == measure.unit
        and abs(other.value - measure.value) <= abs(other.value) / 20
    ):
        return False  # It may be rounded.
    counted = set(ours.stems[ours.gap(measure.end) :][:1]) & set(theirs.stems[theirs.gap(other.end) :][:2])
    return measure.kind != "number" or (bool(counted) and 1 not in (measure.value, other.value))
