"""Compares a sentence that is a long list of figures, by their values and their order.

Weighing each figure against every other one takes too long there, and the words between them tell little.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from decimal import Decimal
from functools import lru_cache
from itertools import islice

from evaluators.compare.difference import Difference
from evaluators.compare.kinds.figures import is_definite, is_stated
from evaluators.compare.wording import Wording
from evaluators.languages import words_of
from evaluators.text.measures import Measure
from evaluators.text.quantities import PartialDate

_MOST_FIGURES, _MOST_PAIRS = 40, 400
_MOST_NAMED = 20
_LONGEST_LABEL = 20


class FigureIndex:
    """Finds the figures that state another one, without going through them all."""

    def __init__(self, measures: Iterable[Measure]) -> None:
        self._by_value: dict[object, list[Measure]] = defaultdict(list)
        for measure in {(one.value, one.kind, one.unit): one for one in measures}.values():
            values: set[object] = {measure.key, measure.value}
            if isinstance(day := measure.value, date | PartialDate):
                values |= {day.year, day.day, ("month", day.month)}
            for value in values:
                self._by_value[value].append(measure)

    def stating(self, said: Measure) -> list[Measure]:
        values: list[object] = [said.key, said.value]
        if isinstance(day := said.value, PartialDate):
            values += [("month", day.month) if day.month else day.year]
        found = dict.fromkeys(measure for value in values for measure in self._by_value.get(value, ()))
        return [measure for measure in found if is_stated(said, [measure])]


def is_a_list(ours: Wording, theirs: Wording) -> bool:
    """Tell whether the two have too many figures to weigh each against each."""
    counts = len(ours.measures), len(theirs.measures)
    return max(counts) > _MOST_FIGURES and counts[0] * counts[1] > _MOST_PAIRS


def changed_in_a_list(ours: Wording, theirs: Wording, context: Wording) -> Iterator[Difference]:
    """Find the first figures that the source doesn't give, or that it gives for another entry."""
    return islice(_changes(ours, theirs, context), _MOST_NAMED)


def _changes(ours: Wording, theirs: Wording, context: Wording) -> Iterator[Difference]:
    for at, said in enumerate(ours.measures):
        if not is_definite(said, ours.text) or _may_be_rounded(said, ours):
            continue
        rival, holders = _between_its_neighbours(at, ours, theirs), _index(theirs).stating(said)
        if rival and is_stated(said, [rival]):
            continue
        label = _label(said, ours)
        moved = rival and label == _label(rival, theirs) and all(label != _label(h, theirs) for h in holders)
        if moved or not (holders or _index(context).stating(said)):
            given = (rival.start, rival.end) if rival else None
            yield ours.difference("figure", (said.start, said.end), theirs, given)


@lru_cache(maxsize=16)
def _index(text: Wording) -> FigureIndex:
    return FigureIndex(text.measures)


@lru_cache(maxsize=16)
def _positions(text: Wording) -> dict[object, int]:
    """Return where each figure stands that the text gives only once."""
    counts = Counter(measure.key for measure in text.measures)
    return {measure.key: at for at, measure in enumerate(text.measures) if counts[measure.key] == 1}


def _between_its_neighbours(at: int, ours: Wording, theirs: Wording) -> Measure | None:
    """Find the source's figure in the place to which the figures before and after ours both point."""
    near = sorted(range(max(0, at - 2), min(len(ours.measures), at + 3)), key=lambda other: abs(other - at))
    found = {other: _positions(theirs).get(ours.measures[other].key) for other in near[1:3]}
    place, *others = {-1 if there is None else there + at - other for other, there in found.items()} or {-1}
    return theirs.measures[place] if not others and 0 <= place < len(theirs.measures) else None


def _may_be_rounded(said: Measure, text: Wording) -> bool:
    scaled = isinstance(said.value, Decimal) and int(said.value.as_tuple().exponent) > 0
    before = text.find(words_of(text.language).figures.roughly, (max(0, said.start - 30), said.start))
    return scaled or any(said.start - end <= 2 for _, end in before)


def _label(measure: Measure, text: Wording) -> list[str]:
    """Return the words of a figure's own entry."""
    start, end = map(text.gap, text.phrase(measure.start))
    return text.stems[start : min(end, start + _LONGEST_LABEL)]
