"""Finds where a quote stands in a document, or else the passage that comes nearest to it."""

import math
import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, islice

from evaluators.document import Block
from evaluators.search.alignment import Alignment, Range, align
from evaluators.search.excerpt import Excerpt, Piece
from evaluators.search.whole_words import WORD, bare, skeleton, word_cut_at
from evaluators.text.folding import Folded, fold
from evaluators.text.words import words

OMISSION = re.compile(r"\.{3}|…|\. \. \.")
_LINK_TARGET = re.compile(r"(?<=\])\([^\s()]*\)")
_MOST_PLACES = 50


class QuoteFinder:
    """Finds quotes in blocks, as whole words and figures: "30 euros" is not in "130 euros" or "-30 euros".

    Case, punctuation, spacing and list markers are ignored, and an ellipsis stands for words left out.
    With `strict`, only what `fold` removes is ignored, and an ellipsis is text like any other. Such a quote
    may break off within its last word, as one cut to a length does, but never within a figure.
    """

    def __init__(self, blocks: Sequence[Block], *, strict: bool = False) -> None:
        self.blocks = blocks
        self.strict = strict

    def find(self, quote: str, among: range | None = None, longest_omission: int = 10**9) -> list[Excerpt]:
        """Return the first places where the quote stands, in order. A place may run over several blocks.

        It must start in a block whose index is `among` these. `longest_omission` counts letters.
        """
        among = range(len(self.blocks)) if among is None else among
        pieces = map(skeleton, OMISSION.split(_LINK_TARGET.sub("", quote)))
        parts = list(filter(None, [fold(quote)] if self.strict else pieces))
        for stream in self._streams if parts else []:
            places = stream.places(parts, among, longest_omission)
            if found := [place for place in islice(places, _MOST_PLACES) if place.pieces]:
                return found
        return []

    def likeliest(self, quote: str) -> list[int]:
        """Return the indexes of the blocks that have the quote's rarest words, best first."""
        known = sorted(filter(None, map(self._blocks_with.get, sorted(set(words(quote))))), key=len)
        scores: Counter[int] = Counter()
        for holders in known[:16]:
            scores.update(dict.fromkeys(holders, round(100 * math.log(1 + len(self.blocks) / len(holders)))))
        return [index for index, _ in scores.most_common(4)]

    def nearest(self, quote: str) -> tuple[Excerpt, Alignment] | None:
        """Return the excerpt that shares most of a damaged quote's words in order, and how the two differ."""
        found = []
        for index in self.likeliest(quote):
            length = len(self.blocks[index].text)
            # A quote about as long as the block may run on into its neighbours.
            reaches = [0, 1 + min(len(quote) // max(length, 1), 8)] if length < 1.5 * len(quote) else [0]
            for reach in reaches:
                window = Excerpt.of(self.blocks[max(0, index - reach) : index + reach + 1])
                if alignment := align(quote, Folded(window.text)):
                    found.append((window.part(*alignment.span), alignment))
        # Chance words from a neighbouring block shouldn't outweigh a match within one.
        return max(found, key=lambda f: f[1].similarity - 0.03 * min(len(f[0].pieces), 3), default=None)

    @cached_property
    def _streams(self) -> list["_Stream"]:
        if self.strict:
            return [_Stream([_StrictBlock(block) for block in self.blocks], " ")]
        # A quote that runs over list entries may have their "(a)" and "(b)" or leave them out.
        unmarked = [_LooseBlock(block) for block in self.blocks]
        marked = [_LooseBlock(one.block, one.block.marker) if one.block.marker else one for one in unmarked]
        return [_Stream(unmarked)] + ([_Stream(marked)] if marked != unmarked else [])

    @cached_property
    def _blocks_with(self) -> dict[str, list[int]]:
        holders = defaultdict(list)
        for index, block in enumerate(self.blocks):
            for word in set(words(block.text)):
                holders[word].append(index)
        return holders


class _StrictBlock(Folded):
    """A block's folded text, with the way back to the original."""

    def __init__(self, block: Block) -> None:
        super().__init__(block.text)
        self.block = block

    def whole_span(self, start: int, end: int) -> Range | None:
        """Return the original offsets, or None if they cut a figure or the first word."""
        start, end = self.span(start, end)
        # A footnote mark or a line break ends a word although the text has no space there.
        breaks = {edge for style, *edges in self.block.styles if style in ("sup", "br") for edge in edges}
        first, last = ("" if edge in breaks else word_cut_at(self.block.text, edge) for edge in (start, end))
        return None if first or any(map(str.isdigit, last)) else (start, end)


class _LooseBlock:
    """A block's skeleton, with the way back to the original."""

    def __init__(self, block: Block, marker: str = "") -> None:
        self.block = block
        self._marker = marker
        self.text = skeleton(marker) + skeleton(block.text)

    def whole_span(self, start: int, end: int) -> Range | None:
        """Return the original offsets, or None if they cut a word."""
        edges, spans = self._words
        first, last = bisect_left(edges, start), bisect_left(edges, end)
        return (spans[first][0], spans[last - 1][1]) if (edges[first], edges[last]) == (start, end) else None

    @cached_property
    def _words(self) -> tuple[list[int], list[Range]]:
        found = [(word, (0, 0)) for word in WORD.findall(self._marker)]
        found += [(word[0], word.span()) for word in WORD.finditer(self.block.text)]
        return list(accumulate((len(bare(word)) for word, _ in found), initial=0)), [at for _, at in found]


class _Stream:
    """The blocks' searchable texts, joined into one string."""

    def __init__(self, blocks: Sequence[_StrictBlock | _LooseBlock], joint: str = "") -> None:
        texts = [block.text and block.text + joint for block in blocks]
        self._blocks, self._text = blocks, "".join(texts)
        self._starts = list(accumulate(map(len, texts), initial=0))

    def places(self, parts: list[str], among: range, longest_omission: int) -> Iterator[Excerpt]:
        """Yield each place where the parts follow one another."""
        for pieces, end in self._matches(parts[0], self._starts[among.start], self._starts[among.stop]):
            for part in parts[1:]:
                if not (following := next(self._matches(part, end, end + longest_omission), None)):
                    if end + longest_omission >= len(self._text):
                        return  # Then it follows no later start either.
                    break
                pieces, end = pieces + following[0], following[1]
            else:
                yield Excerpt(pieces)

    def _matches(self, needle: str, low: int, high: int) -> Iterator[tuple[list[Piece], int]]:
        """Yield the pieces and the end of each whole-word match that starts between two offsets."""
        start = low - 1
        while (start := self._text.find(needle, start + 1, high + len(needle) - 1)) >= 0:
            if pieces := self._pieces(start, start + len(needle)):
                yield pieces, start + len(needle)

    def _pieces(self, start: int, end: int) -> list[Piece]:
        first, last = bisect_right(self._starts, start) - 1, bisect_left(self._starts, end) - 1
        opening, closing = self._blocks[first], self._blocks[last]
        start, end = start - self._starts[first], end - self._starts[last]
        head = opening.whole_span(start, end if first == last else len(opening.text))
        tail = head if first == last else closing.whole_span(0, end)
        if not (head and tail):
            return []
        run = enumerate((one.block for one in self._blocks[first : last + 1]), first)
        return [Piece(b, head[0] if i == first else 0, tail[1] if i == last else len(b.text)) for i, b in run]
