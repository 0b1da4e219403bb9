"""One source with its identity and its index, which are kept for the next memo that has the same source."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import takewhile

from evaluators.answers.authorities.identity import Identity, identity_of
from evaluators.answers.authorities.numbers import Key, numbers
from evaluators.answers.authorities.words import SHORT_NAMES, telling_words
from evaluators.answers.model import GivenSource
from evaluators.document import Block, Document
from evaluators.search.provisions import ProvisionIndex, Ranking, provisions_of
from evaluators.search.quotes import QuoteFinder
from evaluators.search.retrieval import IndexedSource, indexed

_KEPT = 64
_WHOLE_FROM = 8_000
"""A context of so many characters that opens with its own number is a whole authority, and no excerpt."""


class Authority:
    def __init__(self, source: GivenSource, document: Document, pooled: bool = False) -> None:
        """`pooled` says that the document is several contexts, put together to be searched at once."""
        self._pooled = pooled
        self.source = source
        self.document = document
        self.blocks = [block for block in document.blocks if block.text]
        self.language = document.language or "en"

    @cached_property
    def identity(self) -> Identity:
        return identity_of(self.document, self.source.title)

    @cached_property
    def is_excerpt(self) -> bool:
        """Tell whether it may be only a part of a document, so that what it lacks may still exist."""
        is_long = not self._pooled and sum(len(block.text) for block in self.blocks) >= _WHOLE_FROM
        return self.source.is_context and not (is_long and self.identity.keys)

    @property
    def name(self) -> str:
        """Its name in a message."""
        if self.is_excerpt and not self._pooled:
            return self.document.title.partition(" ")[0] + (self.source.title and f" {self.source.title}")
        return self.source.title or self.identity.name or self.source.id or "the source"

    @cached_property
    def index(self) -> IndexedSource:
        return indexed(self.blocks)

    @cached_property
    def provisions(self) -> ProvisionIndex:
        return provisions_of(self.index)

    @cached_property
    def quotes(self) -> QuoteFinder:
        return QuoteFinder(self.blocks)

    @cached_property
    def units(self) -> set[str]:
        """The units in which it is numbered, such as articles and recitals."""
        return {unit for block in self.blocks for unit, _ in block.place}

    @cached_property
    def main_part(self) -> list[Block]:
        """An act without its preamble, or a judgment without the law that it quotes and the facts."""
        placed = (block for block in self.blocks if block.place and block.place[0][0] != "recital")
        return [block for block in placed if block.role not in ("law", "facts")]

    @cached_property
    def positions(self) -> dict[str, int]:
        return {block.id: position for position, block in enumerate(self.blocks)}

    @cached_property
    def _mentioned(self) -> tuple[set[Key], str]:
        return _names_in(self.blocks)

    def mentions(self, keys: Iterable[Key], name: str, among: Sequence[Block] = ()) -> bool:
        """Tell whether it speaks of another authority, in these blocks or else anywhere."""
        known, text = _names_in(among) if among else self._mentioned
        wanted = " ".join(telling_words(name))
        return not known.isdisjoint(keys) or bool(wanted and f" {wanted} " in text)

    def fit(self, text: str, language: str, blocks: Iterable[Block] | None = None) -> float:
        """Return how well its best provision, or the best of these blocks, holds a text's words."""
        if not self.index.passages:
            return 0.0
        ranking = _ranking(self, text, language)
        if blocks is None:
            return float(ranking.scores.max())
        return ranking.score([n for block in blocks for n, _ in self.index.by_block.get(block.id, [])])

    def likeliest(self, text: str, language: str, most: int = 1) -> list[Block]:
        """Return the blocks of the provisions that share most of a text's words."""
        best = _ranking(self, text, language).first(most) if self.index.passages else []
        return [self.provisions.blocks[span.block] for provision in best for span in provision.spans]

    def with_lead_ins(self, blocks: Sequence[Block]) -> list[Block]:
        """Add the words that introduce and close a list to its entries among these blocks."""
        index, ids = self.index, {block.id for block in blocks}
        own = [number for id in ids for number, _ in index.by_block.get(id, [])]
        ids |= {span.block for span in index.spans(own)}
        ids |= {lead.id for block in blocks[:1] for lead in self.provisions.numbering.lead_ins(block)}
        if blocks and (place := blocks[-1].place) and place[-1][0] == "point":
            # The sentence that holds a list may go on after its last entry.
            after = self.blocks[self.positions[blocks[-1].id] :]
            rest = takewhile(lambda block: block.place[: len(place) - 1] == place[:-1], after)
            closing = next((block for block in rest if block.place == place[:-1]), None)
            ids |= {closing.id} if closing and not closing.text[0].isupper() else set()
        return [self.blocks[at] for at in sorted(self.positions[id] for id in ids if id in self.positions)]

    def nearest(self, text: str, language: str, blocks: Sequence[Block]) -> Block:
        """Return the one of these blocks that holds most of a text's words."""
        match, by_block = self.index.index(language).match(text), self.index.by_block
        blocks = [block for block in blocks if not block.kind.startswith("h")] or blocks
        held = [match.weights @ match.held([n for n, _ in by_block.get(block.id, [])]) for block in blocks]
        return blocks[held.index(max(held))]


def authority_of(source: GivenSource, document: Document) -> Authority:
    if source.is_context:
        return Authority(source, document)
    authority = _kept(source)
    return authority if authority.document is document else Authority(source, document)


@lru_cache(maxsize=_KEPT)
def _kept(source: GivenSource) -> Authority:
    assert source.document
    return Authority(source, source.document)


@lru_cache(maxsize=256)
def _ranking(authority: Authority, text: str, language: str) -> Ranking:
    return authority.provisions.ranking(text, language)


def _names_in(blocks: Sequence[Block]) -> tuple[set[Key], str]:
    text = re.sub(r"\s+", " ", " , ".join(block.text for block in blocks))
    keys = {number.key for number in numbers(text)}
    keys |= {("act", key) for key, name in SHORT_NAMES.items() if name.search(text)}
    return keys, f" {' '.join(telling_words(text))} "
