"""Folds away differences in a text that no reader sees, and keeps the offsets into the original."""

import re
import unicodedata
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate

_PLAIN = dict.fromkeys("‘’‚‛′ʼ‹›", "'") | dict.fromkeys("“”„‟″«»", '"') | dict.fromkeys("‐‑‒–—―−", "-")
_TYPOGRAPHIC = re.compile(f"[{''.join(_PLAIN)}]")
_WORD = re.compile(r"\S+")


def fold(text: str) -> str:
    """Fold white space, Unicode composition, and typographic quotes and dashes. Case stays."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    return _TYPOGRAPHIC.sub(lambda match: _PLAIN[match[0]], spaced)


class Folded:
    """A text, its folded form, and offsets from that back to the original."""

    def __init__(self, original: str) -> None:
        self._original = original
        self.text = fold(original)

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Return the original offsets of a stretch of the folded text."""
        if len(self.text) == len(self._original) and unicodedata.is_normalized("NFC", self._original):
            return start, end
        return self._offset(start), self._offset(end)

    @cached_property
    def _words(self) -> tuple[list[int], list[re.Match[str]]]:
        # Folding keeps words apart and in order, so the nth word of one text is the nth of the other.
        starts = accumulate((len(word) + 1 for word in self.text.split(" ")), initial=0)
        return list(starts), list(_WORD.finditer(self._original))

    def _offset(self, position: int) -> int:
        starts, words = self._words
        if not words:
            return 0
        index = bisect_right(starts, position) - 1
        word, within = words[index], position - starts[index]
        if within == 0 or unicodedata.is_normalized("NFC", word[0]):
            return word.start() + within
        # The longest prefix that composes to this length takes a letter's accents with it.
        lengths = range(len(word[0]) + 1)
        return word.start() + bisect_right(lengths, within, key=lambda n: len(fold(word[0][:n]))) - 1
