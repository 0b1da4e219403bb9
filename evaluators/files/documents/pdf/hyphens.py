"""Hyphens at the ends of lines: those that only break a word are dropped."""

import re
from collections import Counter
from functools import cached_property
from itertools import pairwise

_HEAD = re.compile(r"([^\W_]+)-$")
_TAIL = re.compile(r"[^\W_]+")
_PUNCTUATION = ".,;:!?()[]\"'“”‘’«»„"
_CONJUNCTIONS = frozenset({"and", "or", "et", "ou", "en", "of", "und", "oder", "bzw", "sowie"})
"""After these a hyphen stands for a word's other half: "in- en uitvoer"."""


class Hyphens:
    """Decides by how the same document spells its words elsewhere."""

    def __init__(self, lines: list[str]) -> None:
        self._lines = lines

    def joint(self, before: str, after: str) -> tuple[int, str]:
        """Return how many characters to cut from a line's end, and what to put before the next line."""
        if before[-1] == "\xad":
            return 1, ""
        if before[-1] in "/—–" and before[-2:-1].strip():
            return 0, ""
        if before[-1] != "-" or not before[-2:-1].strip():
            return 0, " "
        head, tail = _HEAD.search(before[-60:]), _TAIL.match(after)
        if not (head and tail):
            return 0, ""
        if tail[0] in _CONJUNCTIONS and after[tail.end() :][:1] in " ." and self._is_half(head[1], tail[0]):
            return 0, " "
        if before[:-1].endswith(f"-{head[1]}") and self._is_word(head[1]) and self._is_word(tail[0]):
            return 0, ""  # One of several hyphens: "door-to-door".
        return (1, "") if self._is_broken(head[1], tail[0]) else (0, "")

    def _is_half(self, head: str, conjunction: str) -> bool:
        """Tell "in- en uitvoer" from a word whose last syllable looks like a short conjunction."""
        if self._is_word(head + conjunction):
            return False
        return (
            len(conjunction) > 2
            or self._breaks_words <= 0
            or self._is_word(head)
            or self._is_word(f"{head}-")
        )

    def _is_broken(self, head: str, tail: str) -> bool:
        if not (head[-1].isalpha() and tail[0].isalpha()):
            return False
        if (known := self._spelling(head, tail)) is not None:
            return known
        if head[-1].isupper() != tail[0].isupper() or len(head) == 1 or self._breaks_words < 0:
            return False
        head, tail = head.lower(), tail.lower()
        firsts, seconds = self._halves
        if min(len(head), len(tail)) < 3:
            return True
        leads, follows = head in firsts, tail in seconds
        return not ((leads and (follows or self._is_word(tail))) or (follows and self._is_word(head)))

    def _spelling(self, head: str, tail: str) -> bool | None:
        """Tell whether the document writes the two as one word, or None if it has them nowhere else."""
        joined, hyphened = self._words[(head + tail).lower()], self._compounds[head.lower(), tail.lower()]
        return joined > hyphened if joined or hyphened else None

    def _is_word(self, word: str) -> bool:
        return word.lower() in self._words

    @cached_property
    def _words(self) -> Counter[str]:
        """Count the words, except the pieces on either side of a hyphen at a line's end."""
        whole = re.sub(r"-\n\S*", "-\n", "\n".join(self._lines).lower().replace("’", " ").replace("'", " "))
        words: Counter[str] = Counter()
        for token, count in Counter(whole.replace("-\n", "\0 ").split()).items():
            words[token.strip(_PUNCTUATION)] += count
        return words

    @cached_property
    def _compounds(self) -> Counter[tuple[str, str]]:
        return Counter(pair for word in self._words if "-" in word for pair in pairwise(word.split("-")))

    @cached_property
    def _halves(self) -> tuple[set[str], set[str]]:
        return {head for head, _ in self._compounds}, {tail for _, tail in self._compounds}

    @cached_property
    def _breaks_words(self) -> int:
        """Return 1 if the document is seen to break words at all, -1 if it is seen not to, or else 0."""
        ends = [(a, b) for a, b in pairwise(self._lines) if a.endswith("-")]
        pairs = [(_HEAD.search(a[-60:]), _TAIL.match(b)) for a, b in ends]
        seen = Counter(self._spelling(head[1], tail[0]) for head, tail in pairs if head and tail)
        if seen[True] > seen[False] / 10:
            return 1
        return -1 if seen[False] or len(self._lines) > 50 * len(ends) else 0
