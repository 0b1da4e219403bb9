"""Patterns that hold in all languages at once, as a document may cite and quote in several."""

import re

from evaluators.document import Unit
from evaluators.languages import LANGUAGES

_WORDS = [language.numbering for language in LANGUAGES.values()]
ANNEXES: tuple[Unit, ...] = ("annex", "schedule", "exhibit", "appendix")
GROUPS: tuple[Unit, ...] = ("book", "part", "title", "chapter", "section", "subsection")
PROVISIONS: tuple[Unit, ...] = ("article", "§", "clause", "recital")
PARTS: tuple[Unit, ...] = ("paragraph", "subparagraph", "sentence", "point")


def any_of(*fields: str) -> str:
    """Join these fields of every language into one pattern that ignores case."""
    patterns = dict.fromkeys(getattr(words, field) for field in fields for words in _WORDS)
    return "(?i:{})".format("|".join(filter(None, patterns)).replace(" ", r"\s"))


def phrase(*fields: str) -> re.Pattern[str]:
    """Compile these fields so that they match whole words only."""
    return re.compile(rf"(?<!\w){any_of(*fields)}(?:(?<!\w)|(?!\w))")


_WORDED = [unit for unit in (*ANNEXES, *GROUPS, *PROVISIONS, *PARTS, "ruling") if unit != "§"]
_UNITS: dict[Unit, re.Pattern[str]] = {unit: re.compile(any_of(unit)) for unit in _WORDED}
_ORDINALS = [
    (str(number), re.compile(word, re.IGNORECASE))
    for words in _WORDS
    for number, word in enumerate(words.ordinals.split(), 1)
]
ORDINAL = "(?i:{})".format("|".join(word.pattern for _, word in _ORDINALS))

_INSERTED_AS = ("bis", "ter", "quater", "quinquies", "sexies", "septies", "octies", "nonies", "decies")
LATIN = f"(?:{'|'.join(_INSERTED_AS)}|novies|(?:un|duo|ter|quater)decies)"
_LATIN_ENDING = re.compile(rf"(?<=\w)(?:{'|'.join(_INSERTED_AS)})$")
_INSERTED = rf"(?:\s?{LATIN}(?!\s\d+(?![\w°]))|[a-zA-Z]{{1,2}})"
FIGURE = rf"\d{{1,4}}(?:{any_of('ordinal_ending')}\b|{_INSERTED})?(?!\w)"
"""4, 4a, 31 bis or 1er. "4 bis 6" is a German range."""
NUMBER = (
    rf"(?:(?:[LRD]\.?\s?|[IVX]{{1,5}}\.|[A-Z]\.)?{FIGURE}(?:[.:/]{FIGURE}|-\d{{1,2}}(?!\w))*"
    rf"|(?:[IVXL]{{1,7}}(?:er|[a-c]|\s?{LATIN})?|[A-Z]|{ORDINAL})(?![\w'’]))"
)
"""A heading's number: also 370.3, 1675/12, L. 1234-5, XX.99, IV, A or "premier"."""
_ENDING = re.compile(rf"(?<=\d){any_of('ordinal_ending')}$|(?<=^I)er$|\s")


def unit_of(word: str) -> Unit:
    """Return the unit that a word such as "Art." or "lid" stands for."""
    if word.startswith("§"):
        return "§"
    return next((unit for unit, pattern in _UNITS.items() if pattern.fullmatch(word)), "point")


def plain_number(written: str) -> str:
    """Write "1er" and "premier" as 1, "31 bis" as 31bis, and "(a)" as a."""
    number = written.strip("().°§ \xa0")
    if number.isalpha() and len(number) > 4:
        return next((figure for figure, word in _ORDINALS if word.fullmatch(number)), number)
    return _ENDING.sub("", number)


def comparable(number: str) -> str:
    """Write a number so that its spellings are equal: 4 bis and 4A are 4a, and 01 is 1."""
    lettered = _LATIN_ENDING.sub(lambda latin: chr(ord("a") + _INSERTED_AS.index(latin[0])), number.lower())
    return lettered.lstrip("0") or lettered[:1]


def extends(number: str, outer: str) -> bool:
    """Say whether a number repeats the one above it, as 5.1 does under 5 or V."""
    return "." in number and number.startswith((f"{outer}.", f"{roman_value(outer)}."))


def roman_value(letters: str) -> int | None:
    """Return the value of a Roman numeral below 90, or None if this is none."""
    if not (match := re.fullmatch("(xl|l?x{0,3})(ix|iv|v?i{0,3})", letters.lower())) or not letters:
        return None
    values = [{"i": 1, "v": 5, "x": 10, "l": 50}[letter] for letter in match[0]]
    return sum(-a if a < b else a for a, b in zip(values, [*values[1:], 0], strict=True))
