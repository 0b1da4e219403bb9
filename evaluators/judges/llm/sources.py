"""Lays out a claim's source for the prompt, and maps the model's quotes back to spans."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING

from evaluators.document import Block, Span
from evaluators.judges.llm import tokens
from evaluators.judges.llm.client import as_data
from evaluators.judges.protocol import Claim, Failure
from evaluators.languages import detect_language
from evaluators.report import digest
from evaluators.search.quotes import QuoteFinder

if TYPE_CHECKING:
    from evaluators.search.retrieval import Floats

Embed = Callable[[Sequence[str]], list[list[float]] | Failure]
_NUMBER_TOKENS = 6
"""The tokens that a passage's number costs, counting the claim that names it."""


@dataclass(frozen=True)
class PromptPassage:
    """A block, a part of one, or a table's row."""

    spans: tuple[Span, ...]
    texts: tuple[str, ...]

    @property
    def text(self) -> str:
        return " | ".join(self.texts)

    @cached_property
    def size(self) -> int:
        return tokens.size(as_data(self.text)) + _NUMBER_TOKENS


class Reading:
    """Passages in the order in which they are read."""

    def __init__(self, passages: Iterable[PromptPassage]) -> None:
        self.passages = list(passages)
        self.size = sum(passage.size for passage in self.passages)

    def find(self, quote: str) -> list[Span]:
        """Return the first place where the quote stands, as a span of each block that it touches."""
        spans = next((place.spans for place in self._finder.find(quote)), [])
        origins = [span for passage in self.passages for span in passage.spans]
        found = [(span, origins[int(span.block)]) for span in spans]
        return [Span(block=at.block, start=at.start + s.start, end=at.start + s.end) for s, at in found]

    @cached_property
    def _finder(self) -> QuoteFinder:
        texts = (text for passage in self.passages for text in passage.texts)
        return QuoteFinder([Block(id=str(index), text=text) for index, text in enumerate(texts)])


class PromptSource:
    def __init__(self, blocks: Sequence[Block], embed: Embed | None = None) -> None:
        self._blocks = blocks
        self._embed = embed
        self._vectors: dict[str, Floats] = {}
        self.fingerprint = digest([(block.id, block.text, block.kind, block.cell) for block in blocks])

    @cached_property
    def whole(self) -> Reading:
        return self._read((index, 0, len(block.text)) for index, block in enumerate(self._blocks))

    def excerpt(self, claim: Claim, budget: int) -> Reading:
        """Return the passages that matter most to the claim and fit in a budget of tokens."""
        if claim.question == "party":
            return self._ending(budget)
        from evaluators.search.selection import best_passages  # Brings in numpy.

        meaning = self._meaning if self._embed else None
        characters = budget * tokens.BYTES_PER_TOKEN
        while True:
            spans = best_passages(claim.text, self._numbered, claim.language, characters, meaning)
            reading = self._read((int(span.block), span.start, span.end) for span in spans)
            if reading.size <= budget:
                return reading
            characters = int(characters * 0.95 * budget / reading.size)

    def is_searched_blindly(self, claim: Claim) -> bool:
        """Tell whether neither words nor meaning can lead to a claim's passages."""
        theirs = detect_language(
            " ".join(block.text[:400] for block in self._blocks[:: len(self._blocks) // 5 + 1])
        )
        return not self._embed and detect_language(claim.text, claim.language or theirs) != theirs

    def _meaning(self, sentence: str, passages: Sequence[str]) -> "Floats | None":
        """Ask the server's embedding model. Where that fails, the passages are chosen by their words."""
        import numpy as np

        new = [text for text in dict.fromkeys([sentence, *passages]) if text not in self._vectors]
        vectors = self._embed(new) if self._embed and new else []
        if isinstance(vectors, Failure):
            self._embed = None
        else:
            self._vectors |= zip(new, np.array(vectors, dtype=np.float32), strict=False)
        return (
            np.array([self._vectors[text] for text in passages]) @ self._vectors[sentence]
            if self._embed
            else None
        )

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
        """Make passages of (block index, start, end) triples. The cells of a table's row stay together."""
        passages = []
        for _, row in groupby(stretches, key=lambda stretch: self._blocks[stretch[0]].cell or stretch):
            cells = [(self._blocks[index], start, end) for index, start, end in row]
            texts = tuple(block.text[start:end] for block, start, end in cells)
            if any(text.strip() for text in texts):
                spans = tuple(Span(block=block.id, start=start, end=end) for block, start, end in cells)
                passages.append(PromptPassage(spans, texts))
        return Reading(passages)
