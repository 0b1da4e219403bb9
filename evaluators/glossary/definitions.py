"""Finds the abbreviations and short terms that a text defines."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from evaluators.files.provisions import find_references
from evaluators.languages import in_any

OPENING, CLOSING = "[‘“„«\"'] ?", " ?[’”“»\"']"
_WORD = re.compile(r"[^\W_]+")
_BREAK = re.compile(r"[\n.,;:()]")
_SHORT = r"(?![IVX]+\b)[A-ZÀ-Ý][a-z&/-]{0,3}[A-ZÀ-Ý][\w&/-]{0,8}"
_MEANS = in_any(lambda language: language.documents.definition)
_ARTICLE = re.compile(rf"^(?:{in_any(lambda language: language.grammar.article)}\s|\w['’])", re.IGNORECASE)
_IN_BRACKETS = re.compile(rf"\((?:[\w-]+[,:]?\s){{0,4}}?(?:{OPENING})?({_SHORT})(?:{CLOSING})?\)")
_EXPLAINED = re.compile(
    rf"\b({_SHORT})(?:{CLOSING}[,:]?\s(?:\w+\s){{0,3}}?(?=\w)|\s(?i:{_MEANS})\s|\s?[(:=–—\n]\s?)"
)
_DEFINED = re.compile(
    rf"{OPENING}(\w[\w &/+-]{{1,50}}?){CLOSING}(?:\s(?i:{_MEANS})\s|\s?:\s)"
    r"([^\n;]{2,120}?)(?:;|\.?$|\.\s(?=[A-ZÀ-Ý]))",
    re.MULTILINE,
)
_REACH = 160
_LINKING_WORD = 4
"""A word in lower case of at most this length, such as "of", may be missing from an abbreviation."""
_COMPOUND = 11
"""A word of at least this length may give an abbreviation more letters than its initial."""
_LONGEST_MEANING = 10
"""A definition of more words is not one that a statement would use in place of its term."""

Definitions = tuple[tuple[str, str], ...]


@lru_cache(maxsize=8)
def abbreviations(text: str) -> Definitions:
    """Find each abbreviation that stands beside the words which its letters spell, and those words."""
    found = []
    for match in _IN_BRACKETS.finditer(text):
        before = text[max(0, match.start() - _REACH) : match.start()]
        before = _BREAK.split(before)[-1]
        words = list(_WORD.finditer(before))
        endings = (before[word.start() : words[-1].end()] for word in reversed(words))
        found.append((match[1], _spelling(match[1], endings)))
    for match in _EXPLAINED.finditer(text):
        after = _BREAK.split(text[match.end() : match.end() + _REACH])[0]
        words = list(_WORD.finditer(after))
        # A verb and an article may come first, in words that no language's file lists.
        skipped = 4 if re.search(CLOSING, match[0]) else 2
        starts = [w.start() for n, w in enumerate(words[:skipped]) if n == 0 or words[n - 1][0].islower()]
        parts = (after[start : word.end()] for start in starts for word in words if word.end() > start)
        found.append((match[1], _spelling(match[1], parts)))
    return tuple(dict.fromkeys(_singular(short, long) for short, long in found if long))


@lru_cache(maxsize=8)
def defined_terms(text: str) -> Definitions:
    """Find each term in quotation marks whose whole definition is a few words."""
    found = ((match[1], _ARTICLE.sub("", match[2].strip())) for match in _DEFINED.finditer(text))
    return tuple(
        (term, meaning)
        for term, meaning in found
        if 0 < len(_WORD.findall(meaning)) <= _LONGEST_MEANING
        and not meaning.endswith((":", ",", "…"))
        and not find_references(meaning)
    )


def _singular(short: str, long: str) -> tuple[str, str]:
    is_plural = short.endswith("s") and short[-2].isupper() and long.endswith("s")
    return (short[:-1], long[:-1]) if is_plural else (short, long)


def _spelling(short: str, candidates: Iterator[str]) -> str | None:
    """Return the candidate with most of the abbreviation's letters as initials, if any spells it."""
    letters = "".join(_WORD.findall(short.removesuffix("s"))).lower()
    rated = [(_initials(letters, _WORD.findall(one)), one) for one in candidates if short not in one]
    # Of two that spell it as well, take "Treaty on the Functioning…" and not "the Functioning…".
    count, best = max(rated, key=lambda pair: (pair[0], not _ARTICLE.match(pair[1])), default=(0, ""))
    return best if count and len(best) > len(short) + 2 else None


def _initials(letters: str, words: Sequence[str], first: bool = True) -> int:
    """Count the words that give their initial, or return 0 if the words don't spell the letters."""
    if not (letters and words):
        return 0
    word, rest, counts = words[0].lower(), words[1:], [0]
    if not first and rest and words[0].islower() and len(word) <= _LINKING_WORD:
        counts.append(_initials(letters, rest, False))
    inner = iter(word[1:] if len(word) >= _COMPOUND else "")
    for taken in range(1, len(letters) + 1) if word[0] == letters[0] else ():
        if taken > 1 and letters[taken - 1] not in inner:
            break
        further = _initials(letters[taken:], rest, False)
        counts.append(1 + further if further or (taken == len(letters) and not rest) else 0)
    return max(counts)
