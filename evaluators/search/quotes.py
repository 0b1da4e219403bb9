"""Where a quote stands in the regulation, or else the passage that comes nearest."""

import math
import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from evaluators.document import Block
from evaluators.search.alignment import Alignment, align
from evaluators.search.excerpt import Excerpt, Piece
from evaluators.text.folding import Folded
from evaluators.text.sentences import sentence_spans
from evaluators.text.words import words

_TOKEN = re.compile(r"\d+(?:[.,]\d+)+|(?:[^\W_]|[\u0300-\u036f])+|[%$€£<>≤≥=]")
_OMISSION = re.compile(r"[\[(]\s*(?:\.{3}|…)\s*[\])]|\.{3}|…|\. \. \.")
_MARKUP = re.compile(r"(?<=\])\([^\s()]*\)")
_LONGEST_OMISSION = 2000
_OCCURRENCES = 50


def skeleton(text: str) -> str:
    """Letters, figures and signs only. Case, punctuation, spacing and line-end hyphens change no quote."""
    return "".join(_plain(token) for token in _TOKEN.findall(text))


def _plain(token: str) -> str:
    return token.lower() if token.isascii() else unicodedata.normalize("NFKC", token).casefold()


class _Stream:
    """The skeleton of a whole document. A quote may run over blocks, with or without their "(a)"."""

    def __init__(self, blocks: list[Block], with_markers: bool) -> None:
        self.blocks = blocks
        self.starts = [0]
        self.origins: list[tuple[int, int, int]] = []
        tokens = []
        for index, block in enumerate(blocks):
            found = [(token, 0, 0) for token in _TOKEN.findall(block.marker)] if with_markers else []
            for token, start, end in found + [(m[0], *m.span()) for m in _TOKEN.finditer(block.text)]:
                tokens.append(_plain(token))
                self.starts.append(self.starts[-1] + len(tokens[-1]))
                self.origins.append((index, start, end))
        self.text = "".join(tokens)

    def occurrences(self, parts: list[str], blocks: range) -> Iterator[Excerpt]:
        low, high = (self.starts[bisect_left(self.origins, (i, 0, 0))] for i in (blocks.start, blocks.stop))
        for start in self._positions(parts[0], low, high):
            stretches = [(start, start + len(parts[0]))]
            for part in parts[1:]:
                after = stretches[-1][1]
                following = next(self._positions(part, after, after + _LONGEST_OMISSION), None)
                if following is None:
                    break
                stretches.append((following, following + len(part)))
            else:
                yield Excerpt(piece for stretch in stretches for piece in self._pieces(*stretch))

    def _positions(self, needle: str, low: int, high: int) -> Iterator[int]:
        """Where it starts between the two, as whole words: "30 days" isn't in "130 days"."""
        start = self.text.find(needle, low, high + len(needle) - 1)
        while start >= 0:
            if all(
                self.starts[bisect_left(self.starts, edge)] == edge for edge in (start, start + len(needle))
            ):
                yield start
            start = self.text.find(needle, start + 1, high + len(needle) - 1)

    def _pieces(self, start: int, end: int) -> list[Piece]:
        first, opening, _ = self.origins[bisect_right(self.starts, start) - 1]
        last, _, closing = self.origins[bisect_left(self.starts, end) - 1]
        return [
            Piece(block, opening if index == first else 0, closing if index == last else len(block.text))
            for index, block in enumerate(self.blocks[first : last + 1], first)
        ]


class QuoteFinder:
    def __init__(self, blocks: list[Block]) -> None:
        self.blocks = blocks
        self.position = {block.id: index for index, block in enumerate(blocks)}
        self._streams = [_Stream(blocks, with_markers=False)]
        if any(block.marker for block in blocks):
            self._streams.append(_Stream(blocks, with_markers=True))

    def find(self, quote: str, among: list[Block] | None = None) -> list[Excerpt]:
        """Each place where the quote stands, or those that start `among` these neighbouring blocks."""
        whole = _MARKUP.sub("", quote)
        parts = [part for part in map(skeleton, _OMISSION.split(whole)) if part]
        if not parts or among == []:
            return []
        blocks = range(len(self.blocks))
        if among:
            blocks = range(self.position[among[0].id], self.position[among[-1].id] + 1)
        for stream in self._streams:
            if found := [p for p in islice(stream.occurrences(parts, blocks), _OCCURRENCES) if p.pieces]:
                return found
        return []

    @cached_property
    def _blocks_with(self) -> dict[str, list[int]]:
        index = defaultdict(list)
        for number, block in enumerate(self.blocks):
            for word in set(words(block.text)):
                index[word].append(number)
        return index

    def nearest(self, quote: str) -> tuple[Excerpt, Alignment] | None:
        """The stretch that shares most of the quote's words, in their order."""
        wanted = sorted(set(words(quote)))
        known = sorted(filter(None, map(self._blocks_with.get, wanted)), key=len)
        scores: Counter[int] = Counter()
        for holders in known[:16]:
            scores.update(dict.fromkeys(holders, round(100 * math.log(1 + len(self.blocks) / len(holders)))))
        found = []
        for number, _ in scores.most_common(4):
            for window in self._windows(number, len(quote)):
                if alignment := align(quote, Folded(window.text)):
                    found.append((window.part(*alignment.span), alignment))
        # Chance words from a neighbouring block shouldn't outweigh a match within one.
        return max(found, key=lambda f: f[1].similarity - 0.03 * min(len(f[0].pieces), 3), default=None)

    def _windows(self, number: int, length: int) -> Iterator[Excerpt]:
        block = self.blocks[number]
        yield Excerpt.of([block])
        if len(block.text) < 1.5 * length:
            reach = 1 + min(length // max(len(block.text), 1), 8)
            yield Excerpt.of(self.blocks[max(0, number - reach) : number + reach + 1])

    def sentences_around(self, quoted: Excerpt) -> Excerpt:
        """A quote can stop short of its "unless", or start after its "shall not:". These are brought back."""
        pieces: list[Piece] = []
        for piece in quoted.pieces:
            spans = [s for s in sentence_spans(piece.block.text) if s[0] < piece.end and s[1] > piece.start]
            start, end = (spans[0][0], spans[-1][1]) if spans else (piece.start, piece.end)
            if pieces and pieces[-1].block is piece.block:
                start = pieces.pop().start
            pieces.append(Piece(piece.block, start, end))
        while pieces and pieces[0].start == 0 and (lead := self._lead_in(pieces[0].block)):
            pieces.insert(0, Piece(lead, sentence_spans(lead.text)[-1][0], len(lead.text)))
        return Excerpt(pieces)

    def _lead_in(self, block: Block) -> Block | None:
        if block.kind != "li":
            return None
        number = self.position[block.id]
        for earlier in reversed(self.blocks[max(0, number - 80) : number]):
            if earlier.kind != "li" or earlier.depth < block.depth:
                return earlier if earlier.text.endswith(":") else None
        return None
