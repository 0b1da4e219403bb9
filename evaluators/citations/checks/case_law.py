"""Finds where a text names a decision: by its ECLI, its case number, or its court and date."""

import re
from collections.abc import Iterator

from evaluators.citations.model import CitedDecision
from evaluators.languages import LANGUAGES, either, in_any
from evaluators.text.quantities import dates
from evaluators.text.words import Range, stop_words, words

_KNOWN = [language.judgments for language in LANGUAGES.values()]
_COURTS = [
    re.compile(either(*(known.courts.get(court, "") for known in _KNOWN)), re.IGNORECASE)
    for court in dict.fromkeys(court for known in _KNOWN for court in known.courts)
]
_GENERIC = {word for known in _KNOWN for word in known.generic_court_words.split()}.union(
    *map(stop_words, LANGUAGES)
)
_UNNAMED = re.compile(in_any(lambda language: language.judgments.unnamed_court), re.IGNORECASE)
"""A court that the reader knows, such as the one that is speaking."""
_OF_AN_ACT = re.compile(rf"\b{in_any(lambda language: language.judgments.act_dated)}\s+$", re.IGNORECASE)
_LABEL = re.compile(
    rf"^(?:\W*{in_any(lambda language: language.judgments.case_label)}(?![^\W\d_º]))*", re.IGNORECASE
)
_FIGURES = re.compile(r"\d+")
_PART = re.compile(r"\d+|[^\W\d_º]+")
_NOISE = re.compile(r"[A-Z]?\s*\$.*\$|(?<=\.[NFD])/\d+$")
"""A "N°" that OCR left as a formula, and a page number after a cassation number."""
_NUMBERED = re.compile(rf"\b{in_any(lambda language: language.judgments.number_label)}\.?\s*$", re.IGNORECASE)
_GOES_ON = re.compile(r"[./]\d")
_TAIL_OF_NUMBER = re.compile(r"\d[./]$")
_NEAR = 160


def find_decision(decision: CitedDecision, text: str) -> Range | None:
    for name in (decision.ecli, decision.case_number):
        if found := _by_number(name, text):
            return found
    return _by_court_and_date(decision, text)


def _by_number(name: str, text: str) -> Range | None:
    """Find the letters and figures of a number, with any spacing and punctuation between them."""
    if not (figures := _FIGURES.findall(name)) or max(figures, key=len) not in text:
        return None
    core = _LABEL.sub("", _NOISE.sub("", name).strip())
    if not (wanted := _PART.findall(core.lower())):
        return None
    parts = list(_PART.finditer(text))
    written = [part[0].lower() for part in parts]
    for index, first in enumerate(written):
        if first == wanted[0] and written[index : index + len(wanted)] == wanted:
            start, end = parts[index].start(), parts[index + len(wanted) - 1].end()
            before = text[max(start - 12, 0) : start]
            bare = len(wanted) == 1 and len(first) < 5  # A 46 may be anything, unless it is "n° 46".
            if bare and (not _NUMBERED.search(before) or _GOES_ON.match(text, end)):
                continue
            if not _TAIL_OF_NUMBER.search(before):
                return start, end
    return None


def _by_court_and_date(decision: CitedDecision, text: str) -> Range | None:
    if max(_FIGURES.findall(decision.date), key=len, default="") not in text:
        return None
    if not (stated := dates(decision.date.partition("T0")[0])):
        return None
    for start, end in _occurrences(stated[0].value, text):
        if not _OF_AN_ACT.search(text[max(start - 25, 0) : start]):
            around = " ".join(text[max(start - _NEAR, 0) : end + _NEAR].split())
            if _names_court(decision.court_name, around):
                return start, end
    return None


def _occurrences(day: object, text: str) -> Iterator[Range]:
    """Dates are read only around their year, since lists of case law are long."""
    year = str(day)[:4]
    at = text.find(year)
    while at >= 0:
        offset = max(at - 24, 0)
        for found in dates(text[offset : at + 11]):
            if found.value == day and found.start <= at - offset < found.end:
                yield offset + found.start, offset + found.end
        at = text.find(year, at + 4)


def _names_court(court: str, text: str) -> bool:
    if _UNNAMED.search(text):
        return True
    if known := next((names for names in _COURTS if names.search(court)), None):
        return bool(known.search(text))
    telling = {word[:6] for word in words(court) if word not in _GENERIC and len(word) > 2}
    return not telling or not telling.isdisjoint(word[:6] for word in words(text))
