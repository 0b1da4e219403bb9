"""Figures with their units: "thirty (30) business days", "EUR 1,5 million", "annually"."""

import re
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from typing import Literal

from evaluators.text.quantities import MONTHS, Quantity, quantities

Kind = Literal["date", "period", "percent", "money", "size", "number", "reference"]

_UNITS: dict[tuple[Kind, str], str] = {
    ("period", "business day"): r"(?:business|working|banking|work)[ -]?days?|jours? (?:ouvrables?|ouvrés?)"
    r"|werkdag(?:en)?",
    ("period", "business hour"): r"(?:business|working) hours?|heures? (?:ouvrables?|ouvrées?)|werkuren",
    ("period", "day"): r"(?:calendar[ -])?days?|jours?(?: (?:calendriers?|calendaires?|civils?|francs?))?"
    r"|(?:kalender)?dag(?:en)?",
    ("period", "second"): r"seconds|secondes|seconden",
    ("period", "minute"): r"minutes?|minuten|minuut",
    ("period", "hour"): r"hours?|hrs?|heures?|uur|uren",
    ("period", "week"): r"weeks?|semaines?|weken",
    ("period", "month"): r"(?:calendar )?months?|mois|(?:kalender)?maand(?:en)?",
    ("period", "quarter"): r"(?:calendar )?quarters?(?! of)|trimestres?|kwarta(?:al|len)",
    ("period", "year"): r"(?:calendar )?years?|ans?|années?|(?:kalender)?ja(?:ar|ren)",
    ("percent", "percent"): r"%|per ?cent|percentage|pct|pour ?cent|procent|ten honderd",
    ("percent", "basis point"): r"basis points?|points? de base|basispunt(?:en)?",
    ("money", "EUR"): r"€|eur|(?:d['’])?euro(?:s|['’]s)?",
    ("money", "USD"): r"(?:US)?\$|usd|(?:de |US )?dollars?",
    ("money", "GBP"): r"£|gbp|pounds?",
    ("money", "CHF"): r"chf",
    ("size", "kg"): r"kg|kilo(?:gram(?:me)?)?s?",
    ("size", "g"): r"gram(?:me)?s?",
    ("size", "t"): r"ton(?:ne)?s?",
    ("size", "km"): r"km|kilom[eè]t(?:re|er)s?",
    ("size", "m"): r"m[eè]t(?:re|er)s?",
    ("size", "l"): r"lit(?:re|er)s?",
    ("size", "MB"): r"mb|megabytes?",
    ("size", "GB"): r"gb|gigabytes?",
}
_UNIT_KEYS = list(_UNITS)
_ANY_UNIT = "(?:" + "|".join(f"({pattern})" for pattern in _UNITS.values()) + ")"
_BETWEEN = r"(?:(?:consecutive|full|further|additional|clear|more|volle|opeenvolgende|derniers|premiers) )?"
_UNIT_AFTER = re.compile(rf"\)?[ -]*{_BETWEEN}{_ANY_UNIT}(?![^\W\d])", re.IGNORECASE)
_HYPHEN_BEFORE_UNIT = re.compile(rf"(?<=[a-z])-(?={_ANY_UNIT}\b)")
_CURRENCY_BEFORE = re.compile(r"(€|\$|£|\b(?:EUR|USD|GBP|CHF)) ?$")
_SCALES = {"thousand": 3, "k": 3, "million": 6, "miljoen": 6, "billion": 9, "milliard": 9, "miljard": 9}
_SCALE = re.compile(rf" ?({'|'.join(_SCALES)})s?\b", re.IGNORECASE)
_LENGTHS = {"second": 1, "minute": 60, "hour": 3600, "day": 86_400, "week": 604_800}
_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}
_FREQUENCIES = {
    r"semi-?annual(?:ly)?|half-yearly|twice (?:a|per) year|semestriel\w*|halfjaarlijkse?": (6, "month"),
    r"annual(?:ly)?|yearly|annuel\w*|jaarlijkse?": (1, "year"),
    r"quarterly|trimestriel\w*|driemaandelijkse?": (3, "month"),
    r"monthly|mensuel\w*|maandelijkse?": (1, "month"),
    r"weekly|hebdomadaire\w*|wekelijkse?": (1, "week"),
    r"daily|quotidien\w*|dagelijkse?": (1, "day"),
}
_FREQUENCY = re.compile(r"\b(?:" + "|".join(f"({pattern})" for pattern in _FREQUENCIES) + r")\b", re.I)
_ONE = re.compile(r"\b(?:(an?|une?|een|één)|each|every|per|par|chaque|tous les|elke?|iedere?)(?= )", re.I)
_MONTH_NAMES = "|".join(name for name in MONTHS if len(name) > 4)
_MONTH = re.compile(rf"\b(?:{_MONTH_NAMES}|may|m[ae]i|juin|jun[ei]|jul[iy]|mars|août)\b", re.IGNORECASE)
_REFERENCE = re.compile(
    r"(?:\b(?:articles?|art|artikel(?:en)?|sections?|paragraph\w*|paragraaf|points?|punt|parts?|annexe?"
    r"|appendix|chapters?|chapitre|alinéa|lid|table|fields?|rule|regulation|directive|cfr|iso|no|nr|n°|tier)"
    r"\.? ?|§+ ?|[^\W\d]-?|\d\)?[(/])$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Measure:
    value: Decimal | date | str
    kind: Kind
    unit: str
    start: int
    end: int
    implied: bool = False
    """Said without a number, as in "annually" or "a month"."""

    @property
    def key(self) -> tuple[object, str]:
        """Equal for the same measure: two weeks and 14 days, a year and 12 months. A month isn't 30 days."""
        if isinstance(self.value, Decimal):
            if self.unit in _LENGTHS:
                return self.value * _LENGTHS[self.unit], "second"
            if self.unit in _MONTHS_IN:
                return self.value * _MONTHS_IN[self.unit], "month"
        return self.value, self.unit


def measures(text: str, language: str) -> list[Measure]:
    """Each figure with its unit, in the text's order."""
    text = _HYPHEN_BEFORE_UNIT.sub(" ", re.sub(r"\s", " ", text))
    found: list[Measure] = []
    for quantity in quantities(text, language):
        last = found[-1] if found else None
        if last and quantity.start < last.end:
            continue
        measure = _with_unit(quantity, text)
        between = text[last.end : measure.start].strip().lower() if last else ""
        if last and between == "(" and last.value == measure.value:  # "thirty (30) days"
            end = measure.end + (text[measure.end : measure.end + 1] == ")")
            found[-1] = replace(last if last.unit else measure, start=last.start, end=end)
            if not found[-1].unit:
                found[-1] = replace(found[-1], kind=last.kind)
            continue
        if last and last.kind == "number" and measure.unit and between in ("(", "to", "à", "tot", "or", "ou"):
            found[-1] = replace(last, kind=measure.kind, unit=measure.unit)  # "5 to 10 days"
        found.append(measure)
    for measure in _without_number(text):
        if not any(other.start < measure.end and measure.start < other.end for other in found):
            found.append(measure)
    return sorted(found, key=lambda measure: measure.start)


def _with_unit(quantity: Quantity, text: str) -> Measure:
    value, start, end = quantity.value, quantity.start, quantity.end
    if not isinstance(value, Decimal):
        return Measure(value, "date" if isinstance(value, date) else "reference", "", start, end)
    if scale := _SCALE.match(text, end):
        value, end = value.scaleb(_SCALES[scale[1].lower()]), scale.end()
    currency = _CURRENCY_BEFORE.search(text, max(0, start - 5), start)
    if currency and (unit := _UNIT_AFTER.match(currency[1])):
        return Measure(value, *_unit(unit), currency.start(), end)
    if unit := _UNIT_AFTER.match(text, end):
        return Measure(value, *_unit(unit), start, unit.end())
    named = text[start].isdigit() and _REFERENCE.search(text, max(0, start - 14), start)
    return Measure(value, "reference" if named else "number", "", start, end)


def _unit(match: re.Match[str]) -> tuple[Kind, str]:
    return _UNIT_KEYS[(match.lastindex or 1) - 1]


def _without_number(text: str) -> list[Measure]:
    found = []
    for match in _FREQUENCY.finditer(text):
        length, name = list(_FREQUENCIES.values())[(match.lastindex or 1) - 1]
        found.append(Measure(Decimal(length), "period", name, *match.span(), implied=True))
    for match in _ONE.finditer(text):
        if (unit := _UNIT_AFTER.match(text, match.end())) and _unit(unit)[0] == "period":
            found.append(Measure(Decimal(1), *_unit(unit), match.start(), unit.end(), implied=True))
    for match in _MONTH.finditer(text):
        beside = text[max(0, match.start() - 4) : match.end() + 2]
        if match[0] != "may" and any(sign.isdigit() for sign in beside):  # "31 March", without a year
            found.append(Measure(Decimal(MONTHS[match[0].lower()]), "date", "month name", *match.span()))
    return found
