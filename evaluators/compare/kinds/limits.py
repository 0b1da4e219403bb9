"""Limits that a statement turns round: "at most" for "at least", "after" for "within"."""

from collections.abc import Iterator

from evaluators.compare.difference import Difference
from evaluators.compare.wording import Wording
from evaluators.text.bounds import Bound
from evaluators.text.measures import Measure


def changed_bounds(ours: Wording, theirs: Wording) -> Iterator[Difference]:
    for bound, other in opposed_bounds(ours, theirs):
        # "Not be kept for more than a year" is "be kept for at most a year".
        if _is_denied(bound, ours) == _is_denied(other, theirs):
            yield ours.difference("bound", (bound.start, bound.end), theirs, (other.start, other.end))


def opposed_bounds(ours: Wording, theirs: Wording) -> Iterator[tuple[Bound, Bound]]:
    """Pair the bounds on one figure, or in one place, that point in opposite directions."""
    for bound in ours.bounds:
        figure = _figure_of(bound, ours)
        there = [b for b in theirs.bounds if figure and (m := _figure_of(b, theirs)) and m.key == figure.key]
        place = ours.place(bound.start, theirs)
        last = ours.gap(bound.end) == len(ours.stems)
        if place and (place.right or last) and place.strength >= 2:
            placed = [other for other in theirs.bounds if theirs.gap(other.start) == place.gap]
            there = [other for other in placed if bool(_figure_of(other, theirs)) == bool(figure)] or there
        if there and all(_is_upper(other, theirs) != _is_upper(bound, ours) for other in there):
            yield bound, there[0]


def _is_denied(bound: Bound, text: Wording) -> bool:
    """Two negations in its phrase, as in "not without a break", undo each other."""
    start, end = text.phrase(bound.start)
    end = end if text.grammar.verb_comes_late else bound.start
    return sum(start <= denial < end for denial, _ in text.denials) % 2 == 1


def _is_upper(bound: Bound, text: Wording) -> bool:
    """Counted back from an event, a deadline is a floor: "no later than a week before" is at least a week."""
    figure = _figure_of(bound, text)
    counted_back = figure and text.find(text.grammar.beforehand, (figure.end, figure.end + 2))
    on_time = text.find(text.grammar.lateness, (bound.start, bound.end))
    return (bound.direction == "upper") != bool(counted_back and on_time)


def _figure_of(bound: Bound, text: Wording) -> Measure | None:
    """Return the figure that a bound limits: the next one, or the one before it in "25% or more"."""
    after = [
        m for m in text.measures if 0 <= m.start - bound.end <= 12 and not text.stems_in(bound.end, m.start)
    ]
    after = [m for m in after if not any(bound.end <= other.start < m.start for other in text.bounds)]
    trails = " " in text.text[bound.start : bound.end] or not text.stems_in(
        bound.end, text.phrase(bound.start)[1]
    )
    return next(iter(after or [m for m in text.measures if trails and 0 <= bound.start - m.end <= 1]), None)
