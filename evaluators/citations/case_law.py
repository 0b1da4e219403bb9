"""Is a decision named in a text: by its ECLI, its case number, or its court and date?"""

import re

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
    r"^(?:\W*(?:a\.?r|r\.?g|rep|aff|affaire|zaak|arr[eê]s?t|avis|advies|aanbeveling|recommandation|"
    r"circulaire|(?:rol)?nummer|nr|no|n)(?![^\W\d_º]))*",
    re.IGNORECASE,
)
_NEAR = 160


def find_decision(decision: CitedDecision, text: str) -> Range | None:
    for name in (decision.ecli, decision.case_number):
        if (pattern := _number_pattern(name)) and (found := re.search(pattern, text, re.IGNORECASE)):
            return found.span()
    return _by_court_and_date(decision, text)


def _number_pattern(name: str) -> str | None:
    """Its letters and figures, with any spacing and punctuation between them."""
    core = _LABEL.sub("", re.sub(r"[A-Z]?\s*\$.*\$", "", name).strip())
    parts = re.findall(r"\d+|[^\W\d_º]+", re.sub(r"(?<=\.[NFD])/\d+$", "", core))
    if not any(part.isdecimal() for part in parts):
        return None
    pattern = parts[0]
    for before, part in zip(parts, parts[1:], strict=False):
        pattern += rf"\W{{{int(before.isdecimal() and part.isdecimal())},3}}{part}"
    if len(parts) == 1 and len(parts[0]) < 5:  # A bare 46 may be anything.
        return rf"\b(?:n\s?[°ºo]|nr|nummer|numéro)\.?\s*{pattern}(?![./]?\d)"
    return rf"(?<![^\W_])(?<!\d[./]){pattern}(?!\d)"


def _by_court_and_date(decision: CitedDecision, text: str) -> Range | None:
    stated = dates(decision.date[:10]) or dates(decision.date)
    if not stated or str(stated[0].value)[:4] not in text:
        return None
    for day in dates(text):
        if day.value == stated[0].value and not _OF_AN_ACT.search(text[max(day.start - 25, 0) : day.start]):
            around = " ".join(text[max(day.start - _NEAR, 0) : day.end + _NEAR].split())
            if _names_court(decision.court_name, around):
                return day.start, day.end
    return None


def _names_court(court: str, text: str) -> bool:
    if _UNNAMED.search(text):
        return True
    if known := next((names for names in _COURTS if names.search(court)), None):
        return bool(known.search(text))
    telling = {word[:6] for word in words(court) if word not in _GENERIC and len(word) > 2}
    return not telling or not telling.isdisjoint(word[:6] for word in words(text))
