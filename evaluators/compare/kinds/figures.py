"""Figures that a statement changes, adds, or takes from another clause."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise

from evaluators.compare.difference import Difference
from evaluators.compare.wording import Place, Wording
from evaluators.languages import words_of
from evaluators.text.measures import Measure
from evaluators.text.quantities import PartialDate
from evaluators.text.terms import terms
from evaluators.text.words import Range

_PLAIN = ("number", "reference")
_MOST_BESIDE = 40
_FADING = 0.75
"""What a word says about a figure, beside the word that stands one nearer to it."""
_CLEAR_LEAD = 0.45
"""By this much a rival must fit a statement better than the source's figure of the same value.

A rival that fits fully needs two thirds of it.
"""


@dataclass(frozen=True, eq=False)
class Figure:
    measure: Measure
    text: Wording
    clause: Range
    """The stretch that is about it, and not about the next figure of its kind."""
    words: dict[str, float]
    """The stems of that clause, of which the nearer weigh more, and its figures of other kinds."""
    lead: str
    """The word before it, which tells "from 20%" from "to 20%"."""
    counted: list[str]
    """The words right after a bare number or a percentage."""

    @property
    def span(self) -> Range:
        return self.measure.start, self.measure.end

    def fit(self, other: "Figure", against: "Figure | None" = None) -> float:
        """Return how much of this figure's clause the other's has, by the words that `against` lacks."""
        own = {w: n for w, n in self.words.items() if not (against and w in against.words)} or self.words
        return sum(n for w, n in own.items() if other.text.holds(w, other.words)) / (sum(own.values()) or 1)


def changed_figures(ours: Wording, theirs: Wording, context: Wording) -> Iterator[Difference]:
    said, given = _figures(ours), _figures(theirs) if ours.measures else []
    # For each of the source's figures, the statement's that give it.
    stated = {other: [one for one in said if _states(other, one)] for other in given}
    for figure in said:
        holders = [other for other in given if figure in stated[other]]
        holders = holders or [other for other in _figures(context) if _states(other, figure)]
        rivals = [o for o in given if figure not in stated[o] and _comparable(figure.measure, o.measure)]
        if holders:
            rival = next(
                (other for other in rivals if _displaced(other, figure, holders, stated[other])), None
            )
            changed = rival or all(_is_about_another_rule(holder, figure, theirs) for holder in holders)
        else:
            unused = {other for other in rivals if not stated[other]}
            rival = _replaced(figure, rivals, unused)
            changed = rival or is_definite(figure.measure, ours.text)
            changed = changed and not _is_date_in_parts(
                figure.measure, theirs.measures + context.measures, rival
            )
        if changed and rival and rival.measure.key == figure.measure.key:
            yield ours.difference("figure", _with_counted(figure), theirs, _with_counted(rival))
        elif changed:
            yield ours.difference("figure", figure.span, theirs, rival.span if rival else None)


def is_stated(measure: Measure, among: Sequence[Measure]) -> bool:
    """Tell whether a figure is among others. Without its unit, or as a part of a date, it still is."""
    return any(_has_value(other, measure) for other in among)


def is_definite(measure: Measure, text: str) -> bool:
    """Tell an amount from "one row each", "the annual test" or "under Article 9", which invent none."""
    bare = measure.kind == "number" and not text[measure.start].isalpha()
    return bare or (measure.kind not in _PLAIN and not measure.implied)


def _has_value(source: Measure, said: Measure) -> bool:
    if source.key == said.key:
        return True
    if isinstance(day := source.value, date | PartialDate):
        parts = day.year, day.month, day.day
        if isinstance(said.value, PartialDate):
            return all(part in (None, other) for part, other in zip(said.value, parts, strict=True))
        return not said.unit and said.value in (day.year, day.day)
    # A table gives its unit in the header, and a list gives it once at its end.
    return source.value == said.value and (not said.unit or source.kind == "number")


def _states(source: Figure, said: Figure) -> bool:
    theirs, ours = source.measure, said.measure
    if not _has_value(theirs, ours):
        return _is_rounded(source, said)
    if bool(ours.unit) != bool(theirs.unit) and "date" not in (ours.kind, theirs.kind):
        bare, other = (source, said) if ours.unit else (said, source)  # "Three tests" is not "three years".
        return not (bare.counted and bare.measure.kind == "number") or other.measure.kind == "money"
    # A rewording may rename what is counted, so that only shows where nothing else is new.
    named = terms(said.text.text[slice(*_with_counted(said))], said.text.language)
    renamed = (
        source.counted
        and set(said.counted[:1]) & set(named)
        and not any(map(source.text.holds, said.counted))
    )
    rest = [word for word in said.text.stems if word not in said.counted]
    return not (renamed and not said.text.holds(source.counted[0]) and source.text.share(rest) == 1)


def _is_rounded(source: Figure, said: Figure) -> bool:
    """Tell "about 2,000" for 1,980, or "48.2 million" for 48,213,000. A limit is never rounded."""
    theirs, ours = source.measure, said.measure
    if (
        not (isinstance(theirs.value, Decimal) and isinstance(ours.value, Decimal))
        or ours.unit != theirs.unit
    ):
        return False
    if abs(ours.value - theirs.value) > abs(theirs.value) / 20:
        return False
    roughly = words_of(said.text.language).figures.roughly
    _, digits, exponent = ours.value.as_tuple()
    scaled = (
        int(exponent) > 0 and len(digits) > 1 and abs(ours.value - theirs.value) * 2 <= 10 ** int(exponent)
    )
    if any(0 <= theirs.start - bound.end <= 2 for bound in source.text.bounds):
        return False
    return scaled or any(0 <= ours.start - end <= 2 for _, end in said.text.find(roughly))


def _is_date_in_parts(said: Measure, given: Sequence[Measure], rival: Figure | None) -> bool:
    """Tell whether the source gives a date's day and month in one place, and its year in another."""
    if not isinstance(day := said.value, date) or (rival and isinstance(rival.measure.value, date)):
        return False
    years = {getattr(measure.value, "year", measure.value) for measure in given}
    return day.year in years and any(m.value == PartialDate(None, day.month, day.day) for m in given)


def _comparable(one: Measure, other: Measure) -> bool:
    if "reference" in (one.kind, other.kind):
        return one.kind == other.kind
    if _is_year(other) and one.kind not in ("date", "number"):
        return False
    return (
        (one.kind in _PLAIN) == (other.kind in _PLAIN) or one.value == other.value or other.kind == "number"
    )


@lru_cache(maxsize=256)
def _place(figure: Figure, source: Wording) -> Place | None:
    return figure.text.place(figure.measure.start, source)


def _stands_for(rival: Figure, figure: Figure) -> int:
    """Count the shared words around two figures that stand in the same place. 0 if they don't."""
    place = _place(figure, rival.text)
    return place.strength if place and rival.text.gap(rival.measure.start) == place.gap else 0


def _replaced(figure: Figure, rivals: list[Figure], unused: set[Figure]) -> Figure | None:
    """Find the source's figure that was replaced by one that the source doesn't give."""
    ours, ranked = figure.measure, []
    for rival in rivals:
        theirs, placed, fit = rival.measure, _stands_for(rival, figure), rival.fit(figure)
        alike = theirs.kind == ours.kind or theirs.value == ours.value
        if ours.kind == "reference" and placed < 2:  # Any two references share the word "Article".
            continue
        needed = 0.01 if ours.kind not in _PLAIN and not (ours.implied or theirs.implied) else 0.8
        if (placed > (0 if alike and rival in unused else 1)) or (
            alike and rival in unused and fit >= needed
        ):
            ranked.append(((rival in unused, alike, fit + placed / 10, rival.lead == figure.lead), rival))
        elif (
            rival in unused and theirs.kind == "number" and is_definite(ours, figure.text.text) and fit >= 0.5
        ):
            ranked.append(((True, False, fit, False), rival))  # A table's cell has no unit of its own.
    return max(ranked, key=lambda entry: entry[0])[1] if ranked else None


def _displaced(rival: Figure, figure: Figure, holders: list[Figure], its_own: list[Figure]) -> bool:
    """Tell whether a statement gives, where the rival belongs, a figure that is about something else."""
    if rival.measure.implied or figure.measure.implied or _kind(rival) != _kind(figure):
        return False

    def beats(holder: Figure) -> bool:
        if holder.text is rival.text and holder.clause == rival.clause:
            here, there = _stands_for(rival, figure), _stands_for(holder, figure)
            return (here >= 3 and not there) or (
                here == there > 0 and rival.lead == figure.lead != holder.lead
            )
        fit = rival.fit(figure, holder)
        lead = _CLEAR_LEAD if fit < 1 else _CLEAR_LEAD / 1.5
        if any(rival.fit(other, holder) >= fit for other in its_own):
            return False  # The statement gives the rival too, and in its right place.
        if figure.counted[:1] == holder.counted[:1] != rival.counted[:1] and figure.counted:
            return False
        return figure.measure.kind != "reference" and fit >= max(0.5, holder.fit(figure, rival) + lead)

    return all(map(beats, holders))


def _kind(figure: Figure) -> str:
    """Dates and periods both say when."""
    return "period" if figure.measure.kind == "date" else figure.measure.kind


def _is_about_another_rule(holder: Figure, figure: Figure, theirs: Wording) -> bool:
    """Tell whether a figure was moved from a rule of its own into a restatement of another rule."""
    text, start = holder.text, holder.measure.start
    clause, said = text.clause(start), figure.text
    place = said.place(figure.measure.start, theirs)
    if not place or place.strength < 2 or figure.measure.kind in _PLAIN or figure.measure.implied:
        return False
    restated = theirs.clause(theirs.offset(place))
    own = [word for word in text.stems_in(*clause) if not theirs.holds(word, theirs.stems_in(*restated))]
    is_rule = any(clause[0] <= modal.start < clause[1] for modal in text.modals)
    is_rule = is_rule or (text.grammar.duty_in_present_tense and len(own) > 3)
    return is_rule and len(own) > 1 and not said.share(own) and not text.find(text.grammar.pointer, clause)


def _with_counted(figure: Figure) -> Range:
    text, (start, end) = figure.text, figure.span
    return start, text.spans[text.gap(end)][1] if figure.counted else end


@lru_cache(maxsize=512)
def _figures(text: Wording) -> list[Figure]:
    clauses = {measure: text.clause(measure.start) for measure in text.measures}
    for kinds in (("period", "date"), ("percent",), ("money",), ("size",), ("number",)):
        for one, other in pairwise(m for m in text.measures if m.kind in kinds and not _is_year(m)):
            if other.start < clauses[one][1] and (cut := _cut(text, one.end, other.start)):
                clauses[one], clauses[other] = (clauses[one][0], cut), (cut, clauses[other][1])
    return [_figure(measure, text, clauses[measure]) for measure in text.measures]


def _cut(text: Wording, start: int, end: int) -> int | None:
    """Find where the clause of one figure ends and that of the next begins."""
    grammar = text.grammar
    joints = text.find(f"{grammar.joint}\n{grammar.contrast}", (start, end))
    commas = [match.start() for match in re.compile(r"[,(]").finditer(text.text, start, end)]
    after_comma = [first for first, _ in joints if first - 2 in commas]
    return next(iter(after_comma + [first for first, _ in joints] + commas), None)


def _is_year(measure: Measure) -> bool:
    short = measure.kind == "number" and measure.end - measure.start == 4
    return short and isinstance(measure.value, Decimal) and 1900 <= measure.value <= 2100


def _figure(measure: Measure, text: Wording, clause: Range) -> Figure:
    gap, near = text.gap(measure.start), dict[str, float]()
    for index in range(max(text.gap(clause[0]), gap - 12), min(text.gap(clause[1]), gap + 12)):
        word = text.stems[index]
        near[word] = max(near.get(word, 0), _FADING ** (abs(index - gap + 0.5) - 0.5))
    first, last = (bisect_left(text.measures, edge, key=lambda m: m.start) for edge in clause)
    others = [m for m in text.measures[first:last][:_MOST_BESIDE] if not m.implied and m != measure]
    near |= {f"<{hash(m.key)}>": 1.0 for m in others if _is_year(m) or m.kind != measure.kind}
    lead = text.text[max(0, measure.start - 20) : measure.start].lower().split()[-1:]
    # What a percentage is of follows a small word or two; what a number counts follows at once.
    reach = r"(?:\s+[\w'’]+){1,4}" if measure.kind == "percent" else r"(?:[\s-]+[^\W\d]{4,}){1,2}"
    after = re.compile(reach).match(text.text, measure.end) if measure.kind in ("number", "percent") else None
    counted = text.stems_in(*after.span())[:2] if after and not _is_year(measure) else []
    return Figure(measure, text, clause, near, "".join(lead), counted)
