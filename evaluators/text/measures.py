"""Figures with their signs and units: "thirty (30) business days", "EUR 1,5 million", "-5%", "annually"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from functools import cache, cached_property
from typing import Literal

from evaluators.languages import either, phrase, words_of
from evaluators.text.quantities import PartialDate, Quantity, quantities

Kind = Literal["date", "period", "percent", "money", "size", "number", "reference"]

_SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86_400, "week": 604_800}
_MONTHS = {"month": 1, "quarter": 3, "year": 12}
_UNITS: dict[Kind, list[str]] = {
    "period": ["business day", "business hour", *_SECONDS, *_MONTHS],
    "percent": ["percent", "basis point"],
    "money": ["EUR", "USD", "GBP", "CHF"],
    "size": ["kg", "g", "mg", "t", "km", "m", "l", "MB", "GB", "°C"],
}
_KIND_AND_UNIT = [(kind, unit) for kind, units in _UNITS.items() for unit in units]
_SYMBOLS = {
    "hour": "h",
    "percent": "%",
    "EUR": "€|eur",
    "USD": r"(?:US)?\$|usd",
    "GBP": "£|gbp",
    "°C": r"°\s?C",
}
_SYMBOLS |= {unit: unit for unit in ("CHF", "kg", "mg", "km", "MB", "GB")}
_CURRENCY_BEFORE = re.compile(r"(€|\$|£|\b(?:EUR|USD|GBP|CHF)) ?$")
_MILLIONS_OF_MONEY = re.compile(r" ?m\b(?!\W*[²³23]\b)", re.IGNORECASE)
_NUMBERING = re.compile(r"\W*\d{1,2}[.)]\s+(?=[A-Z])")
# A hyphen after a word or a figure is a range or a compound, and one that opens a line is a bullet.
_MINUS = r"(?<![\w%)-])(?<![\d%]\s)[-−–]"


@dataclass(frozen=True)
class Measure:
    value: Decimal | date | PartialDate | str
    kind: Kind
    unit: str
    start: int
    end: int
    implied: bool = False
    """It is said without a number, as in "annually" or "a month"."""

    @cached_property
    def key(self) -> tuple[object, str]:
        """Equal for the same measure: two weeks and 14 days, a year and 12 months. A month isn't 30 days."""
        for lengths, unit in ((_SECONDS, "second"), (_MONTHS, "month")):
            if isinstance(self.value, Decimal) and self.unit in lengths:
                return self.value * lengths[self.unit], unit
        return self.value, self.unit


class _Patterns:
    """One language's patterns, with the English ones, in which pipelines write their attributes."""

    def __init__(self, language: str) -> None:
        own, english = words_of(language), words_of("en")
        self.language = language
        both = own.figures, english.figures
        units = (either(_SYMBOLS.get(u, ""), *(f.units.get(u, "") for f in both)) for _, u in _KIND_AND_UNIT)
        unit = "(?:" + "|".join(f"({pattern})" for pattern in units) + r")(?![^\W\d])"
        self.unit = re.compile(rf"\)?[ -]*{unit}", re.I)
        adjective = rf"(?!{either(own.figures.one)} )(?-i:[a-zà-ÿ]{{4,}})"
        self.unit_after_word = re.compile(rf"\)? {adjective} {unit}", re.I)
        self.fractions = {
            Decimal(value): re.compile(rf"\b{either(said)}(?=[ -]*{unit})", re.I)
            for value, said in own.figures.fractions.items()
        }
        self.hyphen = re.compile(rf"(?<=[a-z])-(?={unit})")
        self.scales = {
            power: re.compile(rf" ?{either(symbol, *(f.scales.get(power, '') for f in both))}(?!\w)", re.I)
            for power, symbol in ((3, "k"), (6, ""), (9, ""))
        }
        self.minus = re.compile(rf"(?:{_MINUS}|\b{either(own.figures.minus)} )$", re.I)
        named = either(*(f.reference for f in both), *own.documents.parts.values())
        self.reference = re.compile(rf"(?:\b{named}\.? ?|§+ ?|[^\W\d]-?|\d\)?[(/])$", re.I)
        self.between = re.compile(either(r"\(", own.figures.through, own.grammar.disjunction), re.I)
        self.frequencies = [(*period, phrase(said)) for f in both for period, said in f.frequencies.items()]
        self.half, self.plus = phrase(own.figures.half), phrase(own.grammar.conjunction)
        self.one = phrase(own.figures.one)


_patterns = cache(_Patterns)


def measures(text: str, language: str) -> list[Measure]:
    """Find each figure with its unit, in the text's order."""
    patterns = _patterns(language)
    text = patterns.hyphen.sub(" ", re.sub(r"\s", " ", text))
    numbering = _NUMBERING.match(text)
    found: list[Measure] = []
    fractions = [
        Quantity(n, *m.span()) for n, said in patterns.fractions.items() for m in said.finditer(text)
    ]
    for quantity in sorted(fractions + quantities(text, language), key=lambda quantity: quantity.start):
        last = found[-1] if found else None
        if (last and quantity.start < last.end) or (numbering and quantity.end < numbering.end()):
            continue
        if _is_bare_scale(quantity, text, patterns):
            continue
        measure = _signed(_with_unit(quantity, text, patterns), text, patterns)
        between = text[last.end : measure.start].strip() if last else ""
        if last and between == "(" and last.value == measure.value:  # "thirty (30) days"
            end = measure.end + (text[measure.end : measure.end + 1] == ")")
            found[-1] = replace(last if last.unit or not measure.unit else measure, start=last.start, end=end)
            continue
        whole = last.value if last and last.kind == "number" and patterns.plus.fullmatch(between) else None
        if isinstance(whole, Decimal) and measure.value == Decimal("0.5"):  # "four and a half hours"
            measure = replace(measure, value=whole + Decimal("0.5"), start=found.pop().start)
        elif last and last.kind == "number" and measure.unit and patterns.between.fullmatch(between):
            found[-1] = replace(last, kind=measure.kind, unit=measure.unit)  # "5 to 10 days"
        found.append(measure)
    for measure in _without_number(text, patterns):
        if not any(other.start < measure.end and measure.start < other.end for other in found):
            found.append(measure)
    return sorted(found, key=lambda measure: measure.start)


def _is_bare_scale(quantity: Quantity, text: str, patterns: _Patterns) -> bool:
    """Tell the "million" of a table's "EUR million" from "a million"."""
    alone = any(scale.fullmatch(text, quantity.start, quantity.end) for scale in patterns.scales.values())
    return alone and not patterns.one.fullmatch("".join(text[: quantity.start].split()[-1:]))


def _with_unit(quantity: Quantity, text: str, patterns: _Patterns) -> Measure:
    value, start, end = quantity.value, quantity.start, quantity.end
    if not isinstance(value, Decimal):
        return Measure(value, "reference" if isinstance(value, str) else "date", "", start, end)
    for power, pattern in patterns.scales.items():
        if scale := pattern.match(text, end):
            value, end = value.scaleb(power), scale.end()
    if minus := patterns.minus.search(text, max(0, start - 8), start):
        value, start = -value, minus.start()
    currency = _CURRENCY_BEFORE.search(text, max(0, start - 5), start)
    if short := _MILLIONS_OF_MONEY.match(text, end):
        after = patterns.unit.match(text, short.end())
        if currency or (after and _unit(after)[0] == "money"):
            value, end = value.scaleb(6), short.end()
    if currency and (unit := patterns.unit.match(currency[1])):
        return Measure(value, *_unit(unit), currency.start(), end)
    if unit := patterns.unit.match(text, end):
        return Measure(value, *_unit(unit), start, unit.end())
    named = text[start].isdigit() and patterns.reference.search(text, max(0, start - 14), start)
    unit = patterns.unit_after_word.match(text, end)  # "Three consecutive years", but no "2024 fiscal year".
    if (
        unit
        and not named
        and _unit(unit)[0] == "period"
        and value < 1000
        and not quantities(unit[0], patterns.language)
    ):
        return Measure(value, *_unit(unit), start, unit.end())
    return Measure(value, "reference" if named else "number", "", start, end)


def _signed(measure: Measure, text: str, patterns: _Patterns) -> Measure:
    """Take in a minus that stands before the currency: "-EUR 300"."""
    minus = patterns.minus.search(text, max(0, measure.start - 8), measure.start)
    if minus and isinstance(measure.value, Decimal) and measure.kind == "money":
        return replace(measure, value=-measure.value, start=minus.start())
    return measure


def _unit(match: re.Match[str]) -> tuple[Kind, str]:
    return _KIND_AND_UNIT[(match.lastindex or 1) - 1]


def _without_number(text: str, patterns: _Patterns) -> Iterator[Measure]:
    for length, name, pattern in patterns.frequencies:
        yield from (Measure(Decimal(length), "period", name, *m.span(), True) for m in pattern.finditer(text))
    yield from (
        Measure(Decimal(50), "percent", "percent", *m.span(), True) for m in patterns.half.finditer(text)
    )
    for match in patterns.one.finditer(text):
        if (unit := patterns.unit.match(text, match.end())) and _unit(unit)[0] == "period":
            yield Measure(Decimal(1), *_unit(unit), match.start(), unit.end(), implied=True)
