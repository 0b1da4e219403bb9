"""Words and their stems."""

import re
import unicodedata
from functools import cache, lru_cache

import Stemmer

from evaluators.languages import words_of

Range = tuple[int, int]
"""Offsets into a text, end excluded."""

_WORD = re.compile(r"\w+")


def words(text: str) -> list[str]:
    """Return the lower-cased runs of letters and digits. Accents and every script are kept."""
    return _WORD.findall(unicodedata.normalize("NFC", text).lower().replace("_", " "))


@cache
def stop_words(language: str) -> frozenset[str]:
    return frozenset(words_of(language).vocabulary.stop_words.split())


def stems(text: str, language: str) -> list[str]:
    """Return the stems of the words that carry meaning, in order."""
    skipped = stop_words(language)
    return [stem(word, language) for word in words(text) if word not in skipped]


@lru_cache(maxsize=200_000)
def stem(word: str, language: str) -> str:
    vocabulary = words_of(language).vocabulary
    # A Stemmer can't be shared between threads, and making one costs less than a lock.
    root = str(Stemmer.Stemmer(vocabulary.stemmer, 0).stemWord(word)) if vocabulary.stemmer else word
    return re.sub(vocabulary.stem_noise, r"\1", root) if vocabulary.stem_noise else root


def groups(listed: str) -> list[str]:
    """Split a language's list into its groups, which semicolons or lines set apart."""
    return [group.strip() for group in re.split(r"[;\n]", listed) if group.strip()]


def shortened(text: str, most: int) -> str:
    """Put a text on one line, and cut it between words if it is longer than `most`."""
    text = " ".join(text.split())
    return text if len(text) <= most else f"{text[:most].rsplit(' ', 1)[0]}…"
