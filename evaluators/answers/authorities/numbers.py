"""The numbers by which acts and cases are known, each as a key that is the same for all its spellings."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from evaluators.answers.authorities.words import citing
from evaluators.text.words import Range

Scheme = Literal["act", "code", "eu", "ecli", "application", "docket", "neutral", "report", "date"]
Key = tuple[Scheme, str]

_DASH = "[-‐‑–−]"
_BODY = r"(?:EU|EC|EEC|UE|CE|CEE|EG|EWG|EEG|Euratom|JHA|JAI|JI)"
_NO = r"(?:[Nn][Oo]s?\.?|[Nn]\s?[°ºo]|[Nn]r\.)"
_ACT = re.compile(
    rf"(?P<word>{citing('regulation', 'directive')}\s+)?(?P<body>\({_BODY}(?:,\s{_BODY})?\)\s*|{_BODY}\s)?"
    rf"(?P<no>{_NO}\s*)?(?<![\w/.])(?<![CTF]{_DASH})(?P<first>\d{{1,4}})/(?P<second>\d{{1,4}})"
    rf"(?P<suffix>/{_BODY})?(?![\w/])"
)
_SERIES = r"(?:[A-Z][A-Za-z’']{0,5}\.|\d(?:d|st|nd|rd|th)\b)"
# Without its dash, the C may be a German court's register or a series of the Official Journal.
_EU_COURT = rf"(?:[CTF]\s?{_DASH}|(?<!\d\s)(?<!OJ\s|JO\s|PB\s|l\.\s)C)"
_SHAPES: list[tuple[Scheme, re.Pattern[str]]] = [
    ("ecli", re.compile(r"(?:\bECLI:(?=[A-Z]{2}:)|\b(?=EU:))([A-Z]{2}:\w{1,8}:\d{4}:[\w.]*\w)")),
    ("eu", re.compile(rf"(?<![\w/])({_EU_COURT}\s?\d{{1,4}}/\d\d)(?!\d)(?:\s(?:P|PPU|R)\b)?")),
    ("code", re.compile(r"\b(\d{1,2}\s(?:U\.?\s?S\.?\s?C|C\.?\s?F\.?\s?R)\b\.?)")),
    ("docket", re.compile(r"\b((?:\d\d?|[IVX]{1,4})\s[A-Z][A-Za-z]{0,3}\s\d{1,5}/\d\d)\b")),
    ("docket", re.compile(r"\b(\d:\d\d-[a-z]{2}-\d{3,6})\b")),
    ("application", re.compile(rf"(?<!\w){_NO}\s?(\d{{3,5}}/\d\d)(?![\d/])")),
    (
        "neutral",
        re.compile(r"(\[\d{4}\]\s(?!ECR)(?:\d\s)?[A-Z][A-Za-z]{1,5}(?:\s[A-Z][a-z]{1,4})?\s\d{1,5})\b"),
    ),
]
_OLD_CASE = re.compile(rf"{citing('decision')}\s(\d{{1,3}}/[5-8]\d)(?![\d/])")
REPORT = re.compile(rf"\b(\d{{1,4}}\s(?:{_SERIES}\s?){{1,5}})(?:\s?(\d{{1,5}})\b|(?=,?\sat\s\d))")
"""A volume, a series and a first page: 912 F.3d 441. It also fits "4 Abs. 1", so provisions go first."""
_CELEX = re.compile(r"(?:[03](\d{4})[RL](\d{4})|6\d\d(\d\d)([CT])[JO](\d{4}))\b")


@dataclass(frozen=True)
class Number:
    span: Range
    key: Key


def numbers(text: str) -> list[Number]:
    """Find the numbers of acts and cases, in order, apart from those of law reports."""
    found: list[Number] = []
    for number in (*_acts(text), *_cases(text)):
        if not any(number.span[0] < other.span[1] and other.span[0] < number.span[1] for other in found):
            found.append(number)
    return sorted(found, key=lambda number: number.span)


def report_key(match: re.Match[str]) -> Key:
    """A short form has no first page, so the key of a report is found by its start."""
    return "report", f"{_plain(match[1])}:{match[2] or ''}"


def celex_key(text: str) -> Key | None:
    """Read the number with which EUR-Lex opens a document."""
    if not (match := _CELEX.match(text)):
        return None
    if match[1]:
        return "act", f"{match[1]}/{int(match[2])}"
    return "eu", f"{match[4]}{int(match[5])}/{match[3]}"


def is_of_an_act(key: Key) -> bool:
    return key[0] in ("act", "code")


def _acts(text: str) -> Iterator[Number]:
    for match in _ACT.finditer(text) if "/" in text else ():
        if match["word"] or match["suffix"] or (match["body"] or "").startswith("("):
            first, second = match["first"], match["second"]
            # Until 2015 a regulation had its number first, mostly after "No".
            is_year: Callable[[str], object] = re.compile(r"\d\d|(?:19[5-9]|20[0-4])\d").fullmatch
            number_first = not is_year(first) or (
                is_year(second) and not match["suffix"] and bool(match["no"]) and int(second) < 2015
                and not (len(first) == 4 and 2015 <= int(first) < 2050 and len(second) < 4)
            )  # fmt: skip
            year, number = (second, first) if number_first else (first, second)
            year = year if len(year) > 2 else f"{19 if int(year) > 50 else 20}{year}"
            yield Number(match.span(), ("act", f"{year}/{int(number)}"))


def _cases(text: str) -> Iterator[Number]:
    for scheme, shape in _SHAPES:
        yield from (Number(match.span(), (scheme, _plain(match[1]))) for match in shape.finditer(text))
    yield from (Number(match.span(1), ("eu", f"C{match[1]}")) for match in _OLD_CASE.finditer(text))


def _plain(written: str) -> str:
    return re.sub(r"[^\w/:]", "", written).upper()
