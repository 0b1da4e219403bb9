"""A source as the provisions that a reader is shown: whole paragraphs and lists, with their lead-ins."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np

from evaluators.document import Block, Place, Span
from evaluators.files.provisions import Provisions, Reference, find_references
from evaluators.search.passages import Passage
from evaluators.search.retrieval import Floats, IndexedSource, WordIndex, kept_with_source

LONGEST = 1_200
"""Characters. A longer paragraph or list is shown in parts."""
_BETWEEN_BLOCKS = 8
"""Room for the line breaks and the marker that stand between two blocks."""
_NEIGHBOUR = 0.1
_WHOLE, _BEST_PASSAGE = 0.5, 0.5
"""What a provision's words count for as a whole, and as those of its best sentence."""


@dataclass(frozen=True)
class Provision:
    numbers: range
    """Its passages."""
    spans: tuple[Span, ...]
    """One for each block."""
    lead: tuple[Span, ...]
    """The words that introduce it, where it is only a part of a list or a table."""


@dataclass(frozen=True)
class Ranking:
    """How well each provision holds a text's words, from 0 to 1."""

    provisions: Sequence[Provision]
    owners: Sequence[int]
    """For each passage, the index of its provision."""
    scores: Floats

    def first(self, most: int, cited: Collection[int] = ()) -> list[Provision]:
        """Return the best provisions. The best of those with a `cited` passage goes before them."""
        # Provisions on one subject stand together, so a neighbour's score counts a little.
        padded = np.pad(self.scores, 1)
        smooth = self.scores + _NEIGHBOUR * (padded[:-2] + padded[2:]) * (self.scores > 0)
        ranked = [n for n in np.argsort(-smooth, kind="stable")[:most].tolist() if smooth[n] > 0]
        own = sorted({self.owners[number] for number in cited}, key=lambda n: (-self.scores[n], n))
        return [self.provisions[number] for number in dict.fromkeys([*own[:1], *ranked])][:most]

    def score(self, passages: Collection[int]) -> float:
        """Return the best score among the provisions of these passages."""
        return max((float(self.scores[self.owners[number]]) for number in passages), default=0.0)


class ProvisionIndex:
    def __init__(self, source: IndexedSource) -> None:
        self._source = source
        self._indexes: dict[str, WordIndex] = {}

    @cached_property
    def numbering(self) -> Provisions:
        return Provisions(self._source.blocks)

    @cached_property
    def blocks(self) -> dict[str, Block]:
        """The source's blocks by id, with their places and roles."""
        return {block.id: block for block in self.numbering.blocks}

    @cached_property
    def all(self) -> list[Provision]:
        passages = self._source.passages
        return [_provision(numbers, passages) for numbers in _grouped(passages)]

    @cached_property
    def mentioned(self) -> set[Place]:
        """The provisions that the source refers to, whatever act they are in."""
        references = (r for block in self._source.blocks for r in find_references(block.text))
        return {place for r in references for place in (r.place, r.last) if place}

    def block_of(self, passage: int) -> Block:
        return self.blocks[self._source.passages[passage].spans[0].block]

    def passages_of(self, reference: Reference) -> list[int]:
        """Return the passages of the provision that a reference names, or nothing if the source lacks it."""
        by_block = self._source.by_block
        return [n for block in self.numbering.resolve(reference) for n, _ in by_block.get(block.id, [])]

    def holding(self, passage: int) -> Provision:
        return self.all[self._owners[passage]]

    def ranking(self, text: str, language: str) -> "Ranking":
        scores = self._scores(text, language) if self.all else np.zeros(0, dtype=np.float32)
        return Ranking(self.all, self._owners, scores)

    def _scores(self, text: str, language: str) -> Floats:
        if language not in self._indexes:
            self._indexes[language] = WordIndex(list(self._texts()), language)
        passages = self._source.index(language).match(text).scores
        best = np.maximum.reduceat(passages, [provision.numbers[0] for provision in self.all])
        scores: Floats = _WHOLE * self._indexes[language].match(text).scores + _BEST_PASSAGE * best
        return scores * self._is_wording

    def _texts(self) -> Iterator[str]:
        """Give each provision's words, after those of its heading and its lead-in."""
        passages, heading = self._source.passages, ""
        for provision, is_wording in zip(self.all, self._is_wording, strict=True):
            first, *rest = (passages[number] for number in provision.numbers)
            heading = heading if is_wording == 1 else first.text
            yield " ".join([heading, first.reading, *(passage.text for passage in rest)])

    @cached_property
    def _is_wording(self) -> Floats:
        """A heading shares a statement's words without deciding it, so it counts for half."""
        firsts = (self._source.passages[p.numbers[0]] if len(p.numbers) == 1 else None for p in self.all)
        return np.array([0.5 if first and _is_heading(first) else 1 for first in firsts], dtype=np.float32)

    @cached_property
    def _owners(self) -> list[int]:
        return [index for index, provision in enumerate(self.all) for _ in provision.numbers]


provisions_of = kept_with_source(ProvisionIndex)


def _is_heading(passage: Passage) -> bool:
    block = passage.pieces[0].block
    bare = len(block.text) < 140 and not (passage.lead or block.cell or block.text[-1] in ".;:,")
    return block.kind.startswith("h") or bare


def _grouped(passages: Sequence[Passage]) -> Iterator[range]:
    """Keep a paragraph together with its list, as far as they fit."""
    start = end = size = 0
    for _, run in groupby(range(len(passages)), key=lambda number: passages[number].spans[0].block):
        block = list(run)
        sizes = [sum(span.end - span.start + 2 for span in passages[number].spans) for number in block]
        first = passages[block[0]]
        in_table = first.pieces[0].block.cell or (end and passages[end - 1].pieces[0].block.cell)
        goes_on = first.lead and not in_table and not first.pieces[0].block.kind.startswith("h")
        if end > start and not (goes_on and size + sum(sizes) + _BETWEEN_BLOCKS <= LONGEST):
            yield range(start, end)
            start, size = end, 0
        size += _BETWEEN_BLOCKS
        for number, own in zip(block, sizes, strict=True):
            if end > start and size + own > LONGEST:
                yield range(start, end)
                start, size = end, 0
            end, size = number + 1, size + own
    if end > start:
        yield range(start, end)


def _provision(numbers: range, passages: Sequence[Passage]) -> Provision:
    own = [passages[number] for number in numbers]
    spans = []
    for block, run in groupby((span for passage in own for span in passage.spans), key=lambda s: s.block):
        within = list(run)
        spans.append(Span(block=block, start=within[0].start, end=within[-1].end))
    return Provision(numbers, tuple(spans), own[0].lead.spans if own[0].lead else ())
