"""Amounts and dates with their unit and the words around them, so that a changed one can be named."""

import re
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import lru_cache

from evaluators.judges.retrieval import Source
from evaluators.judges.vocabulary import terms
from evaluators.text.quantities import Quantity, dates, quantities

_SCALES = {
    3: "thousand|mille|duizend|k",
    6: "millions?|miljoen|mn|mln|m",
    9: "billions?|milliards?|miljard|bn|mld",
}
_UNITS = {
    "%": r"%|per ?cent|pour ?cent|procent|pct",
    "EUR": r"€|eur|euros?",
    "USD": r"\$|usd|dollars?",
    "GBP": r"£|gbp",
    "hour": r"hours?|heures?|uur|uren",
    "day": r"days?|jours?|(?:werk|kalender)?dag(?:en)?",
    "week": r"weeks?|semaines?|weken",
    "month": r"months?|mois|maand(?:en)?",
    "year": r"years?|ans?|années?|ja(?:ar|ren)",
}
_CURRENCIES = {"EUR", "USD", "GBP"}
_PERIODS = {"hour": ("hour", 1), "day": ("hour", 24), "week": ("hour", 168), "month": ("month", 1)}
_PERIODS["year"] = ("month", 12)
_SCALE = re.compile(
    rf"\s?(?:{'|'.join(f'(?P<e{power}>{names})' for power, names in _SCALES.items())})\b", re.I
)
_BETWEEN = r"\)?[\s-]*(?:\(\d+\)\s)?(?:d['’]|de |(?:business|working|calendar) )?"
_AFTER = {unit: re.compile(rf"{_BETWEEN}(?:{names})(?![^\W\d])", re.I) for unit, names in _UNITS.items()}
_BEFORE = {unit: re.compile(rf"(?<![^\W\d])(?:{_UNITS[unit]})\s?$", re.I) for unit in sorted(_CURRENCIES)}
_ROUGHLY = re.compile(
    r"\b(?:about|around|roughly|approximately|nearly|almost|some|over|(?<!no )(?<!not )more than|environ"
    r"|près de|presque|quelque|plus de|ongeveer|bijna|ruim|circa|zo['’]n|meer dan)\s+(?:\S{1,3}\s?)?$",
    re.I,
)
_MONTH = re.compile(r"(?<=\d )[^\W\d]{3,9}|\b[^\W\d]{3,9}(?=\.? \d)|(?<=\bin )[A-Z][a-z]{2,8}")
_VAGUE = re.compile(r"(?:hundred|thousand|[mb]illion|millier|milliard)s|(?:honderd|duizend|miljoen)en", re.I)
_NUMBERING = re.compile(r"\W*\d{1,2}[.)]\s")


@dataclass(frozen=True)
class Figure:
    value: Decimal | date | str
    unit: str
    """Also `date`, and `month name` for a month outside a whole date. Empty for a bare number."""
    text: str
    start: int
    end: int
    context: frozenset[str]
    rough: bool = False

    @property
    def minor(self) -> bool:
        """A small count in words, which a writer may have reached by counting."""
        small = isinstance(self.value, Decimal) and self.value <= 10
        return small and not self.unit and not any(map(str.isdigit, self.text))

    def stated_by(self, other: "Figure") -> bool:
        if isinstance(other.value, date) and not isinstance(self.value, date):
            parts = [other.value.month] if self.unit == "month name" else [other.value.day, other.value.year]
            return self.unit in ("", "month name") and self.value in parts
        if not (isinstance(self.value, Decimal) and isinstance(other.value, Decimal)):
            return self.value == other.value
        if self.unit in _PERIODS and other.unit in _PERIODS:
            (ours, size), (theirs, other_size) = _PERIODS[self.unit], _PERIODS[other.unit]
            if ours == theirs and self.value * size == other.value * other_size:
                return True
        if self.unit != other.unit and (
            (self.unit and other.unit) or "month name" in (self.unit, other.unit)
        ):
            return False
        rounded = self.rough and not other.rough and abs(self.value - other.value) <= other.value / 20
        return rounded or self.value == other.value

    def comparable(self, other: "Figure") -> bool:
        return self.unit == other.unit or any(
            {self.unit, other.unit} <= set(k) for k in (_CURRENCIES, _PERIODS)
        )


@lru_cache(maxsize=20_000)
def figures(text: str, language: str) -> tuple[Figure, ...]:
    numbering = _NUMBERING.match(text)
    found: list[Figure] = []
    for quantity in quantities(text, language):
        taken = found[-1].end if found else numbering.end() if numbering else 0
        if quantity.start >= taken and not _VAGUE.fullmatch(text, quantity.start, quantity.end):
            found.append(_figure(quantity, text, language))
    for word in _MONTH.finditer(text):
        day = dates(f"1 {word[0]} 2000") if word[0] != "may" else []
        if day and isinstance(day[0].value, date) and not any(f.start <= word.start() < f.end for f in found):
            context = _context(text, *word.span(), language)
            found.append(Figure(Decimal(day[0].value.month), "month name", word[0], *word.span(), context))
    return tuple(sorted(found, key=lambda figure: figure.start))


@lru_cache(maxsize=8)
def source_figures(source: Source, language: str) -> list[tuple[int, Figure]]:
    """With the number of the passage that each is read in."""
    readings = (passage.reading for passage in source.passages)
    return [(number, figure) for number, text in enumerate(readings) for figure in figures(text, language)]


def without_figures(text: str, language: str) -> str:
    for figure in reversed(figures(text, language)):
        text = f"{text[: figure.start]} {text[figure.end :]}"
    return text


def _figure(quantity: Quantity, text: str, language: str) -> Figure:
    value, start, end = quantity.value, quantity.start, quantity.end
    unit = "date" if isinstance(value, date) else ""
    if isinstance(value, Decimal):
        for name, pattern in _BEFORE.items():
            if sign := pattern.search(text, max(0, start - 9), start):
                unit, start = name, sign.start()
        # Without a currency, "5 m" is a length.
        if (scale := _SCALE.match(text, end)) and (unit or len(scale[0].strip()) > 1):
            value, end = value * 10 ** int(str(scale.lastgroup)[1:]), scale.end()
        for name, pattern in _AFTER.items():
            if not unit and (word := pattern.match(text, end)):
                unit, end = name, word.end()
    rough = bool(_ROUGHLY.search(text, max(0, start - 24), start))
    return Figure(value, unit, text[start:end], start, end, _context(text, start, end, language), rough)


def _context(text: str, start: int, end: int, language: str) -> frozenset[str]:
    before = [term for term in terms(text[max(0, start - 60) : start], language) if term.isalpha()]
    after = [term for term in terms(text[end : end + 60], language) if term.isalpha()]
    return frozenset(before[-2:] + after[:2])
