"""Is a decision named in a text: by its ECLI, its case number, or its court and date?"""

import re
from collections.abc import Iterator

from evaluators.citations.model import CitedDecision
from evaluators.text.quantities import dates
from evaluators.text.words import STOP_WORDS, words

Range = tuple[int, int]

_COURTS = [
    re.compile(names, re.IGNORECASE)
    for names in (
        r"\bcass",
        r"constitution|grondwettelijk|arbitrage|\bgwh\b|\bc\.\s?const|\bc\.c\.",
        r"conseil\sd.[ée]tat|raad\svan\sstate|\bc\.e\.|\br\.?v\.?st?\b",
        r"cour\sde\sjustice|hof\svan\sjustitie|\bc\.?j\.?[uc]\.?e\b|\bh\.?v\.?j",
        r"droits\sde\sl.homme|rechten\svan\sde\smens|\bc\.?e\.?d\.?h\b|\be\.?h\.?r\.?m\b|cour\seur",
        r"cour\sdu\stravail|\bc\.\s?trav|arbeidshof|\barbh\b",
        r"tribunal\sdu\stravail|\btrib\.\s?trav|arbeidsrechtbank|\barbrb\b",
    )
]
_GENERIC = {"cour", "hof", "belgique", "belgië", "chambre", "kamer", "afdeling", "division"}.union(
    *STOP_WORDS.values()
)
_UNNAMED = re.compile(
    r"\b(?:votre|cette|la)\scour\b(?!\s(?:d\W|du\s|de\s|const|eur))|\b(?:uw|dit|het)\shof\b(?!\svan\s)"
    r"|\b(?:arrêt|jugement|ordonnance|arrest|vonnis|beschikking)\s(?:\w+\s)?(?:attaquée?|entrepris|a quo)"
    r"|\bbestreden\s(?:arrest|vonnis|beschikking)|premier\sjuge|eerste\srechter",
    re.IGNORECASE,
)
"""A court that the reader knows, such as the one that is speaking."""
_OF_AN_ACT = re.compile(
    r"\b(?:loi|wet|décret|decreet|arrêté(?:\sroyal)?|besluit)\s(?:du|van)\s+$", re.IGNORECASE
)
_LABEL = re.compile(
    r"^(?:\W*(?:a\.?r|r\.?g|r(?=\.\s)|rep|aff|affaire|zaak|arr[eê]s?t|avis|advies|aanbeveling|recommandation|"
    r"circulaire|(?:rol)?nummer|nr|no|n)(?![^\W\d_º]))*",
    re.IGNORECASE,
)
_FIGURES = re.compile(r"\d+")
_PART = re.compile(r"\d+|[^\W\d_º]+")
_NOISE = re.compile(r"[A-Z]?\s*\$.*\$|(?<=\.[NFD])/\d+$")
"""A "N°" that OCR left as a formula, and a page number after a cassation number."""
_NUMBERED = re.compile(r"\b(?:n\s?[°ºo]|nr|nummer|numéro)\.?\s*$", re.IGNORECASE)
_GOES_ON = re.compile(r"[./]\d")
_TAIL_OF_NUMBER = re.compile(r"\d[./]$")
_NEAR = 160


def find_decision(decision: CitedDecision, text: str) -> Range | None:
    for name in (decision.ecli, decision.case_number):
        if found := _by_number(name, text):
            return found
    return _by_court_and_date(decision, text)


def _by_number(name: str, text: str) -> Range | None:
    """Its letters and figures, with any spacing and punctuation between them."""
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
