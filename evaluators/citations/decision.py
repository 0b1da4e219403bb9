"""A decision's blocks, indexed for searching. They are addressed by position, since ids may repeat."""

import re
from bisect import bisect_right
from collections import Counter
from functools import cached_property
from itertools import accumulate

from evaluators.document import Document, Span
from evaluators.search.quotes import QuoteFinder
from evaluators.text.folding import fold
from evaluators.text.words import words

_SHINGLE = 4
_MOST_OCCURRENCES = 200
_PLAIN_LETTERS = re.compile(r"[a-z]+")
_FIGURES = re.compile(r"\d+")
_FOOTNOTE = re.compile(r"\d{1,3} [A-Z]")


class Decision:
    def __init__(self, document: Document) -> None:
        self.id = document.id
        self.language = document.language or ""
        self.blocks = document.blocks
        self.positions: dict[str, list[int]] = {}
        for position, block in enumerate(self.blocks):
            if block.id:
                self.positions.setdefault(block.id, []).append(position)
        self.finder = QuoteFinder(self.blocks, strict=True)
        self._plain: dict[int, str] = {}

    def label(self, position: int) -> str:
        return self.blocks[position].label or self.blocks[position].id

    def span(self, position: int, stretch: tuple[int, int] | None = None) -> Span:
        block = self.blocks[position]
        start, end = stretch or (0, len(block.text))
        return Span(block=block.id, start=start, end=end)

    def find(self, quote: str, position: int) -> tuple[int, int] | None:
        """Return where the quote first stands within one block."""
        places = QuoteFinder([self.blocks[position]], strict=True).find(quote)
        return next(((piece.start, piece.end) for place in places for piece in place.pieces), None)

    def unmarked(self, position: int) -> str:
        """Return a block's text with footnote marks blanked: article 14 with note 3 isn't article 143."""
        block = self.blocks[position]
        text = block.text
        for style, start, end in block.styles:
            if style == "sup" and text[start:end].strip().isdecimal():
                text = text[:start] + " " * (end - start) + text[end:]
        return text

    def plain(self, position: int) -> str:
        """Return a block's lower-case words between spaces, or nothing if it can't be cited."""
        if position not in self._plain:
            citable = self.blocks[position].id
            self._plain[position] = f" {' '.join(words(self.unmarked(position)))} " if citable else ""
        return self._plain[position]

    def holding(self, quote: str) -> list[int]:
        """Return the blocks that can be cited and hold the whole quote."""
        # Folding leaves plain letters alone, so most blocks are ruled out without it.
        likely = [position for position, block in enumerate(self.blocks) if block.id]
        for letters in sorted(_PLAIN_LETTERS.findall(fold(quote)), key=len, reverse=True)[:8]:
            likely = [position for position in likely if letters in self.blocks[position].text]
        return [position for position in likely if self.find(quote, position)]

    def sharing(self, wanted: list[str]) -> dict[int, set[int]]:
        """Map each block that has runs of these words to the indexes of the words that it has."""
        shared: dict[int, set[int]] = {}
        whole, starts = self._whole
        for needle, indexes in shingles(wanted):
            after = 0
            for _ in range(_MOST_OCCURRENCES):
                if (found := whole.find(needle, starts[after])) < 0:
                    break
                after = bisect_right(starts, found)
                shared.setdefault(after - 1, set()).update(indexes)
        return shared

    def is_margin(self, position: int) -> bool:
        """Tell whether a block is a running header, a page number or a footnote."""
        block = self.blocks[position]
        if block.kind != "p":
            return False
        if block.styles and block.styles[0][:2] == ("sup", 0):
            return True
        if len(block.text) > 120:
            return False
        return bool(_FOOTNOTE.match(block.text)) or self._repeats[_FIGURES.sub("0", block.text)] > 2

    @cached_property
    def _repeats(self) -> Counter[str]:
        short = (block.text for block in self.blocks if len(block.text) <= 120)
        return Counter(_FIGURES.sub("0", text) for text in short if _FIGURES.search(text))

    @cached_property
    def _whole(self) -> tuple[str, list[int]]:
        texts = [self.plain(position) for position in range(len(self.blocks))]
        return "".join(texts), list(accumulate(map(len, texts), initial=0))


def shingles(wanted: list[str]) -> list[tuple[str, range]]:
    """Split words into overlapping runs. Return each as plain text, with its words' indexes."""
    last = max(len(wanted) - _SHINGLE, 0)
    runs = [range(start, min(start + _SHINGLE, len(wanted))) for start in [*range(0, last, 2), last]]
    return [(f" {' '.join(wanted[run.start : run.stop])} ", run) for run in runs if run]
