"""Amounts and dates with the words around them, so that a changed one can be told from another one."""

import re
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from functools import lru_cache

from evaluators.search.retrieval import Source
from evaluators.text.measures import Measure, measures
from evaluators.text.quantities import MONTHS
from evaluators.text.terms import terms

_ROUGHLY = re.compile(
    r"\b(?:about|around|roughly|approximately|nearly|almost|some|over|(?<!no )(?<!not )more than|environ"
    r"|près de|presque|quelque|plus de|ongeveer|bijna|ruim|circa|zo['’]n|meer dan)\s+$",
    re.IGNORECASE,
)
_VAGUE = re.compile(r"(?:hundred|thousand|[mb]illion|millier|milliard)s|(?:honderd|duizend|miljoen)en", re.I)
_SHORT_SCALE = re.compile(r" ?(?:(m|mn|mln)|bn|mld)\b")
_SHORT_MONTH = re.compile(r"\b[A-Z][a-z]{2,3}(?=\.? \d)")
_MINUS = re.compile(r"(?<![\w%)-])(?<![\d%] )[-−]")
_NUMBERING = re.compile(r"\W*\d{1,2}[.)]\s")


@dataclass(frozen=True)
class Figure:
    measure: Measure
    text: str
    context: frozenset[str]
    rough: bool
    """It follows a word such as "about", so it may be rounded."""

    @property
    def minor(self) -> bool:
        """A small count in words, which a writer may have reached by counting."""
        value = self.measure.value
        small = isinstance(value, Decimal) and value <= 10 and not self.measure.unit
        return self.measure.implied or (small and not any(map(str.isdigit, self.text)))

    def stated_by(self, other: "Figure") -> bool:
        ours, theirs = self.measure, other.measure
        if ours.key == theirs.key:
            return True
        if not isinstance(ours.value, Decimal) or isinstance(theirs.value, str):
            return False
        if isinstance(theirs.value, date):
            parts = {"month name": [theirs.value.month], "": [theirs.value.day, theirs.value.year]}
            return ours.value in parts.get(ours.unit, [])
        # A table gives its unit in the header, so a bare number may stand for any unit.
        if ours.unit != theirs.unit and ((ours.unit and theirs.unit) or "date" in (ours.kind, theirs.kind)):
            return False
        rounded = self.rough and not other.rough and abs(ours.value - theirs.value) <= theirs.value / 20
        return rounded or ours.value == theirs.value

    def comparable(self, other: "Figure") -> bool:
        ours, theirs = self.measure, other.measure
        if ours.implied != theirs.implied or ours.kind != theirs.kind:
            return False
        return ours.kind != "date" or ours.unit == theirs.unit or ours.unit == "month name"


@lru_cache(maxsize=20_000)
def figures(text: str, language: str) -> tuple[Figure, ...]:
    numbering = _NUMBERING.match(text)
    found = measures(text, language)
    for month in _SHORT_MONTH.finditer(text):
        if month[0].lower() in MONTHS and not any(m.start <= month.start() < m.end for m in found):
            found.append(Measure(Decimal(MONTHS[month[0].lower()]), "date", "month name", *month.span()))
    return tuple(
        _figure(measure, text, language)
        for measure in sorted(found, key=lambda measure: measure.start)
        if measure.start >= (numbering.end() if numbering else 0)
        and not _VAGUE.fullmatch(text, measure.start, measure.end)
    )


@lru_cache(maxsize=8)
def source_figures(source: Source, language: str) -> list[tuple[int, Figure]]:
    """With the number of the passage that each is read in."""
    readings = (passage.reading for passage in source.passages)
    return [(number, figure) for number, text in enumerate(readings) for figure in figures(text, language)]


def without_figures(text: str, language: str) -> str:
    for figure in reversed(figures(text, language)):
        if not figure.measure.implied:
            text = f"{text[: figure.measure.start]} {text[figure.measure.end :]}"
    return text


def _figure(measure: Measure, text: str, language: str) -> Figure:
    if isinstance(value := measure.value, Decimal):
        if measure.kind == "money" and (scale := _SHORT_SCALE.match(text, measure.end)):
            value = value.scaleb(6 if scale[1] else 9)
            measure = replace(measure, value=value, end=scale.end())
        if measure.start and measure.unit and _MINUS.match(text, measure.start - 1, measure.start):
            measure = replace(measure, value=-value, start=measure.start - 1)
    start, end = measure.start, measure.end
    before = [term for term in terms(text[max(0, start - 60) : start], language) if term.isalpha()]
    after = [term for term in terms(text[end : end + 60], language) if term.isalpha()]
    rough = bool(_ROUGHLY.search(text, max(0, start - 24), start))
    return Figure(measure, text[start:end], frozenset(before[-2:] + after[:2]), rough)
