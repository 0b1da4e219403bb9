"""A claim's passages as the model reads them, and the way back from its quotes to spans."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from evaluators.document import Block, Span
from evaluators.judges.llm import tokens
from evaluators.judges.llm.client import as_data
from evaluators.judges.protocol import Claim
from evaluators.report import digest
from evaluators.text.folding import Folded, fold

_BETWEEN_CELLS = " | "
_NUMBER_TOKENS = 6
"""For a passage's number, where it stands and where a claim names it."""


@dataclass(frozen=True)
class PromptPassage:
    """A block, a part of one, or a table's row."""

    spans: tuple[Span, ...]
    text: str

    @cached_property
    def size(self) -> int:
        return tokens.size(as_data(self.text)) + _NUMBER_TOKENS


class Reading:
    """Passages in the order in which they are read."""

    def __init__(self, passages: Iterable[PromptPassage]) -> None:
        self.passages = list(passages)
        self.size = sum(passage.size for passage in self.passages)

    @cached_property
    def _folded(self) -> Folded:
        return Folded("\n".join(passage.text for passage in self.passages))

    def find(self, quote: str) -> list[Span]:
        """Where these whole words stand, in any letter case: a span for each block that they touch."""
        needle = fold(quote)
        pattern = rf"(?<!\w){re.escape(needle)}(?!\w|(?<=\d)[.,]\d)"
        match = re.search(pattern, self._folded.text, re.IGNORECASE) if needle else None
        if match is None:
            return []
        start, end = self._folded.span(*match.span())
        found, offset = [], 0
        for passage in self.passages:
            here = offset
            for span in passage.spans:
                length = span.end - span.start
                first, last = max(start - here, 0), min(end - here, length)
                if first < last:
                    found.append(Span(block=span.block, start=span.start + first, end=span.start + last))
                here += length + len(_BETWEEN_CELLS)
            offset += len(passage.text) + 1
        return found


class PromptSource:
    def __init__(self, blocks: Sequence[Block]) -> None:
        self._blocks = blocks
        self.fingerprint = digest([(block.id, block.text, block.kind, block.cell) for block in blocks])

    @cached_property
    def whole(self) -> Reading:
        return self._read((index, 0, len(block.text)) for index, block in enumerate(self._blocks))

    def excerpt(self, claim: Claim, budget: int) -> Reading:
        """What matters most to the claim, within so many tokens."""
        if claim.question == "party":
            return self._ending(budget)
        from evaluators.search.retrieval import best_passages  # Brings in numpy.

        characters = budget * tokens.BYTES_PER_TOKEN
        while True:
            spans = best_passages(replace(claim, passages=self._numbered), characters)
            reading = self._read((int(span.block), span.start, span.end) for span in spans)
            if reading.size <= budget:
                return reading
            characters = int(characters * 0.95 * budget / reading.size)

    @cached_property
    def _numbered(self) -> list[Block]:
        # Blocks that can't be cited share the empty id, so ids don't lead back to them.
        return [block.model_copy(update={"id": str(index)}) for index, block in enumerate(self._blocks)]

    def _ending(self, budget: int) -> Reading:
        kept = []
        for passage in reversed(self.whole.passages):
            budget -= passage.size
            if budget < 0:
                break
            kept.append(passage)
        return Reading(reversed(kept))

    def _read(self, stretches: Iterable[tuple[int, int, int]]) -> Reading:
        """From (block's index, start, end). A cell means little without its row, so rows stay together."""
        passages = []
        for _, row in groupby(stretches, key=lambda stretch: self._blocks[stretch[0]].cell or stretch):
            cells = [(self._blocks[index], start, end) for index, start, end in row]
            texts = [block.text[start:end] for block, start, end in cells]
            if any(text.strip() for text in texts):
                spans = tuple(Span(block=block.id, start=start, end=end) for block, start, end in cells)
                passages.append(PromptPassage(spans, _BETWEEN_CELLS.join(texts)))
        return Reading(passages)
