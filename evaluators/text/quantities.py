"""Numbers and dates, however English, French and Dutch write them."""

import re
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from text_to_num import find_numbers

_MONTH_NAMES = (
    "january janvier januari jan janv",
    "february février fevrier februari feb febr févr",
    "march mars maart mrt",
    "april avril apr avr",
    "may mai mei",
    "june juin juni",
    "july juillet juli juil",
    "august août aout augustus aug",
    "september septembre sep sept",
    "october octobre oktober oct okt",
    "november novembre nov",
    "december décembre decembre dec déc",
)
MONTHS = {name: number for number, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_MONTH = rf"(?P<month>{'|'.join(MONTHS)})\.?"
_DAY = r"(?P<day>\d{1,2})(?:er|ste|st|nd|rd|th|de|e)?"
_DATES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\b{_DAY}\s+(?:of\s+)?{_MONTH},?\s+(?P<year>\d{{4}})\b",
        rf"\b{_MONTH}\s+{_DAY},?\s+(?P<year>\d{{4}})\b",
        r"\b(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)\b",
        r"\b(?P<day>\d{1,2})([./-])(?P<month>\d{1,2})\2(?P<year>\d{4})\b",
    )
]
_DIGITS = re.compile(r"\d{1,3}(?:[ \u00a0\u202f]\d{3})+(?:,\d+)?(?!\d)|\d+(?:[.,]\d+)*")
_TOKEN = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*|\S")
_ARTICLES = {"un", "une", "een"}


@dataclass(frozen=True)
class Quantity:
    value: Decimal | date | str
    """A string for a dotted reference such as 5.1.2."""
    start: int
    end: int


def dates(text: str) -> list[Quantity]:
    """Whole dates. In figures alone the day comes first, as in Belgium and the EU."""
    found = []
    for pattern in _DATES:
        for match in pattern.finditer(text):
            month = match["month"].casefold()
            try:
                value = date(int(match["year"]), MONTHS.get(month) or int(month), int(match["day"]))
            except ValueError:
                continue
            found.append(Quantity(value, *match.span()))
    return sorted(found, key=lambda quantity: quantity.start)


def quantities(text: str, language: str) -> list[Quantity]:
    """Dates, and the numbers outside them in figures or in words, in the text's order."""
    days = dates(text)
    numbers = [Quantity(_value(match[0], language), *match.span()) for match in _DIGITS.finditer(text)]
    numbers += _spelled(text, language)
    outside = [n for n in numbers if not any(day.start <= n.start < day.end for day in days)]
    return sorted(days + outside, key=lambda quantity: quantity.start)


def _value(figures: str, language: str) -> Decimal | str:
    thousands, point = (",", ".") if language == "en" else (".", ",")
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
    if language not in {"en", "fr", "nl"}:
        return []
    tokens = [_Token(match) for match in _TOKEN.finditer(text)]
    return [
        Quantity(Decimal(str(n.value)), tokens[n.start].match.start(), tokens[n.end - 1].match.end())
        for n in find_numbers(tokens, language, 0)
        if not (n.end - n.start == 1 and tokens[n.start].text() in _ARTICLES)
    ]
