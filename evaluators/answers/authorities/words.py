"""The words with which authorities are named and cited, in all languages at once."""

import re
import unicodedata
from typing import Literal

from evaluators.languages import LANGUAGES, either, in_any
from evaluators.text.words import stop_words, words

ActKind = Literal["regulation", "directive", "other_act"]


def citing(*fields: str) -> str:
    """Join these fields of every language into one pattern of whole words, in any letter case."""
    joined = either(*(getattr(language.citing, field) for field in fields for language in LANGUAGES.values()))
    return whole(joined)


def whole(pattern: str) -> str:
    """Keep a pattern from matching within a word, whether or not it ends in a letter."""
    return rf"(?<!\w)(?i:{pattern})(?:(?<!\w)|(?!\w))"


_KINDS: dict[ActKind, re.Pattern[str]] = {
    kind: re.compile(citing(kind)) for kind in ("regulation", "directive", "other_act")
}
_MONTH = in_any(lambda language: "|".join(language.figures.months.replace(";", " ").split()))
DATE = (
    rf"(?i:\d\d?(?:\w\w|\.)?\s{_MONTH}\.?\s\d{{4}}|{_MONTH}\.?\s\d\d?,\s\d{{4}})"
    r"|\d\d?[./]\s?\d\d?[./]\s?\d{4}"
)
PUBLICATION = (
    r"\[(?:\d{4}|GC)\](?:\sECR\sI*-?\d+)?|\b[A-Z][A-Za-z]{0,5}[A-Z]\s\d{4}(?:,\s\d+|[/-][\dIVX]+)"
    r"|\b(?:ECHR|CEDH)\s\d{4}\b|\bS[eé]ries?\sA\sn[o°]\.?\s?\d+(?:-[A-Z]\b)?"
    r"|\b(?:OJ|JO|ABl\.|PB)\s(?:\d{4},?\s)?[LC]\s?\d+(?:,\s[pS]\.\s\d+)?"
)
"""Where else an authority is printed, which names no source: "[2031] ECR I-12", "NJW 2031, 1930"."""
COURT = rf"{citing('court')}\s\([\w .]{{1,30}}\)"
"""A court with its chamber."""
SHORT_NAMES = {
    key: re.compile(
        whole(either(*(each.citing.short_names.get(key, "") for each in LANGUAGES.values()))) + r"(?!-\w)"
    )
    for key in dict.fromkeys(key for language in LANGUAGES.values() for key in language.citing.short_names)
}
SMALL_WORDS = frozenset(word for code in LANGUAGES for word in stop_words(code))
_NO_NAME = re.compile(citing("decision", "court", "versus", "legal_form", "filler"))


def kind_of(name: str) -> ActKind | None:
    """Tell which kind of act a name or a title speaks of first."""
    found = [(match.start(), kind) for kind, word in _KINDS.items() if (match := word.search(name))]
    return min(found, key=lambda entry: entry[0])[1] if found else None


def telling_words(name: str) -> list[str]:
    """Return the words that tell a name from another, without their accents."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    capitals = set(words(" ".join(word for word in plain.split() if word.isupper())))
    return [
        word
        for word in words(_NO_NAME.sub(" ", plain))
        if word in capitals or (len(word) > 1 and word not in SMALL_WORDS)
    ]
