"""Numbers and dates, however each language writes them."""

import re
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from text_to_num import find_numbers

from evaluators.languages import LANGUAGES, in_any, phrase, words_of
from evaluators.text.words import groups

_MONTHS = {
    name: number
    for language in LANGUAGES.values()
    for number, names in enumerate(groups(language.figures.months), 1)
    for name in names.split()
}
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})\b\.?"
_DAY = rf"(?P<day>\d{{1,2}}){in_any(lambda language: language.figures.day_ending)}?"
_DATES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\b{_DAY}\s+{_MONTH},?\s+(?P<year>\d{{4}})\b",
        rf"\b{_MONTH}\s+{_DAY},?\s+(?P<year>\d{{4}})\b",
        r"\b(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)\b",
        r"\b(?P<day>\d{1,2})([./-])(?P<month>\d{1,2})\2(?P<year>\d{4})\b",
    )
]
_PARTIAL_DATE = re.compile(
    rf"(?<![\w.,])(?:{_DAY}\s+)?(?!(?-i:may|march)\b){_MONTH[:-3]}"
    r"(?:\.?\s+(?:(?P<year>\d{4})|(?P<day_after>\d\d?)(?:[a-z]{2})?)\b(?![.,]\d))?",
    re.IGNORECASE,
)
_DIGITS = re.compile(r"\d{1,3}(?:[ \u00a0\u202f]\d{3})+(?:,\d+)?(?!\d)|\d+(?:[.,]\d+)*")
_TOKEN = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*|\S")


class PartialDate(NamedTuple):
    """A date without its year or its day, such as "31 March"."""

    year: int | None
    month: int
    day: int | None


@dataclass(frozen=True)
class Quantity:
    value: Decimal | date | PartialDate | str
    """A string for a dotted reference such as 5.1.2."""
    start: int
    end: int


def dates(text: str) -> list[Quantity]:
    """Find the whole dates. In figures alone the day comes first, as in Belgium and the EU."""
    found = []
    for pattern in _DATES:
        for match in pattern.finditer(text):
            month = match["month"].casefold()
            try:
                value = date(int(match["year"]), _MONTHS.get(month) or int(month), int(match["day"]))
            except ValueError:
                continue
            found.append(Quantity(value, *match.span()))
    return sorted(found, key=lambda quantity: quantity.start)


def quantities(text: str, language: str) -> list[Quantity]:
    """Find the dates, and the numbers outside them in figures or in words, in the text's order."""
    found = dates(text)
    numbers = [Quantity(_value(match[0], language), *match.span()) for match in _DIGITS.finditer(text)]
    for further in (_partial_dates(text), numbers + _spelled(text, language)):
        taken = {offset for quantity in found for offset in range(quantity.start, quantity.end)}
        found += [quantity for quantity in further if quantity.start not in taken]
    return sorted(found, key=lambda quantity: quantity.start)


def _partial_dates(text: str) -> list[Quantity]:
    found = []
    for match in _PARTIAL_DATE.finditer(text):
        year, day = (part and int(part) for part in (match["year"], match["day"] or match["day_after"]))
        if (year or day) and (month := _MONTHS.get(match["month"].casefold())):
            found.append(Quantity(PartialDate(year or None, month, day or None), *match.span()))
    return found


def _value(figures: str, language: str) -> Decimal | str:
    thousands, point = (".", ",") if words_of(language).figures.decimal_comma else (",", ".")
    plain = re.sub(r"\s", "", figures)
    if re.fullmatch(rf"[1-9]\d{{0,2}}(?:[{thousands}]\d{{3}})+(?:[{point}]\d+)?", plain):
        plain = plain.replace(thousands, "")
    plain = plain.replace(",", ".")
    return Decimal(plain) if plain.count(".") <= 1 else figures


@dataclass(frozen=True)
class _Token:
    match: re.Match[str]

    def text(self) -> str:
        return self.match[0].lower().encode(errors="replace").decode()  # The library panics on half an emoji.

    def nt_separated(self, previous: "_Token") -> bool:
        return False

    def not_a_number_part(self) -> bool:
        return False


def _spelled(text: str, language: str) -> list[Quantity]:
    tokens = [_Token(match) for match in _TOKEN.finditer(text)]
    try:
        numbers = find_numbers(tokens, language, 0)
    except ValueError:  # The library doesn't know this language.
        return []
    spans = [(n.value, tokens[n.start].match.start(), tokens[n.end - 1].match.end()) for n in numbers]
    figures = words_of(language).figures
    return [
        Quantity(Decimal(str(value)), start, end)
        for value, start, end in spans
        if not phrase(f"{figures.one}\n{figures.vague_number}").fullmatch(text, start, end)
    ]
