"""Limits and their direction: "at least", "no later than", "ten hoogste"."""

import re
from dataclasses import dataclass
from typing import Literal

Direction = Literal["upper", "lower"]

# An upper bound caps an amount or sets a deadline; a lower one sets a floor or a start.
_WORDS: dict[str, tuple[str, str]] = {
    "en": (
        r"at most|at the latest|(?:a )?maximum(?: of)?|up to|(?:less|fewer|lower|shorter|earlier|sooner) than"
        r"|or (?:less|fewer|lower|below)|below|within|(?:on or )?before|prior to|until|≤|<=?",
        r"at least|at the earliest|(?:a )?minimum(?: of)?|(?:more|greater|higher|longer|later) than"
        r"|or (?:more|greater|higher|above)|above|exceed(?:s|ing)?|in excess of"
        r"|(?:on or )?after|beyond|≥|>=?",
    ),
    "fr": (
        r"au plus tard|au plus(?! tôt)|(?:au )?maximum|maxima(?:le?s?|ux)|moins d(?:e|(?=['’]))|inférieure?s?"
        r"|avant|jusqu['’](?:à|au)|dans (?:les|un délai d(?:e|(?=['’]))|le délai de)|endéans",
        r"au plus tôt|au moins|(?:au )?minimum|minima(?:le?s?|ux)|plus d(?:e|(?=['’]))|supérieure?s?|après"
        r"|au-delà d[eu]|dépass(?:er?|ent|ant)|exc[éè]d(?:er?|ent|ant)",
    ),
    "nl": (
        r"uiterlijk|ten laatste|ten hoogste|hoogstens|maxima(?:al|le)|maximum"
        r"|(?:minder|lager|korter|eerder) dan|binnen|vóór|voordat|alvorens",
        r"ten vroegste|op zijn vroegst|ten ?minste|minstens|minima(?:al|le)|minimum"
        r"|(?:meer|hoger|langer|later) dan|na|nadat|overschrijd(?:t|en)",
    ),
}
_DENIED = {
    "en": r"(?:no|not|cannot)(?: be| to)? (?=\w+ than|exceed)|not (?=before|after|above|below)",
    "fr": r"(?:pas|ne peu(?:t|vent)(?: pas)?)(?: être)? "
    r"(?=plus d|moins d|inférieur|supérieur|dépass|exc[éè]d)",
    "nl": r"niet (?=\w+ dan|overschrijd)",
}
_PATTERNS = {
    language: re.compile(
        rf"(?<!\w)(?P<denied>{_DENIED[language]})?(?:(?P<upper>{upper})|{lower})(?![^\W\d])", re.IGNORECASE
    )
    for language, (upper, lower) in _WORDS.items()
}


@dataclass(frozen=True)
class Bound:
    direction: Direction
    start: int
    end: int


def bounds(text: str, language: str) -> list[Bound]:
    """A denial is part of its bound: "not exceed" is an upper one, like "at most"."""
    if language not in _PATTERNS:
        return []
    return [
        Bound("upper" if bool(match["upper"]) != bool(match["denied"]) else "lower", *match.span())
        for match in _PATTERNS[language].finditer(re.sub(r"\s", " ", text))
    ]
