"""Which passages of a source a claim is about, by its words and their spelling. No model is needed."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from math import log

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz, process

from evaluators.document import Block, Span
from evaluators.judges.protocol import Claim
from evaluators.search.passages import Passage, passages, plain
from evaluators.text.sentences import sentences
from evaluators.text.terms import opposites, synonyms, terms
from evaluators.text.words import detect_language, words

Floats = NDArray[np.float32]

_ALIKE = 0.8
"""What a word of similar spelling or meaning counts for, beside the same word."""


@dataclass(frozen=True)
class Match:
    """How a text's words stand in each passage."""

    terms: list[str]
    weights: Floats
    """Per term, summing to 1. Rare words weigh more."""
    found: Floats
    """Terms by passages, from 0 to 1."""
    scores: Floats
    """Per passage: the weight that it holds, a little less for a long one."""

    def cover(self, most: int, first: int | None = None) -> list[int]:
        """The best passage, or `first`, then those that add most of what is still missing."""
        chosen = [] if first is None else [first]
        held = self.held(chosen)
        while len(chosen) < most and self.scores.size:
            gains = self.weights @ np.maximum(self.found - held[:, None], 0)
            best = int(np.argmax(gains * (0.5 + self.scores) if chosen else self.scores))
            if gains[best] < (0.06 if chosen else 1e-6):
                break
            chosen.append(best)
            held = np.maximum(held, self.found[:, best])
        return chosen

    def held(self, chosen: Sequence[int]) -> Floats:
        """Per term, how well these passages hold it."""
        return np.asarray(self.found[:, list(chosen)].max(axis=1, initial=0))


class Index:
    def __init__(self, texts: Sequence[str], language: str) -> None:
        self._language = language
        self._holders: dict[str, list[int]] = defaultdict(list)
        sizes = []
        for number, text in enumerate(texts):
            held = dict.fromkeys(terms(text, language))
            sizes.append(len(held))
            for term in held:
                self._holders[term].append(number)
        self._brevity = 1 / (1 + np.array(sizes, dtype=np.float32) / 150)
        self._long_words = [term for term in self._holders if len(term) >= 4 and term.isalpha()]
        self._alike: dict[str, list[str]] = {}

    def match(self, text: str) -> Match:
        wanted = list(dict.fromkeys(terms(text, self._language)))
        size = len(self._brevity)
        found = np.zeros((len(wanted), size), dtype=np.float32)
        for row, term in zip(found, wanted, strict=True):
            for other in (*self._spelled_like(term), *synonyms(self._language).get(term, ())):
                row[self._holders.get(other, [])] = _ALIKE
            row[self._holders.get(term, [])] = 1
        # The constants keep a source of a sentence or two from making its own words look common.
        rarity = [log((size + 12) / (count + 2)) for count in np.count_nonzero(found, axis=1)]
        weights = np.array(rarity, dtype=np.float32) / (sum(rarity) or 1)
        return Match(wanted, weights, found, (weights @ found * self._brevity).astype(np.float32))

    def _spelled_like(self, term: str) -> list[str]:
        """Forms that the stemmer leaves apart, misspellings, and the parts of Dutch compounds."""
        if len(term) < 4 or not term.isalpha():
            return []
        if term not in self._alike:
            near = process.extract(term, self._long_words, scorer=fuzz.ratio, score_cutoff=55, limit=40)
            opposed = {other for one, side in opposites(self._language) if term in one for other in side}
            self._alike[term] = [
                other for other, score, _ in near if _related(term, other, score) and other not in opposed
            ]
        return self._alike[term]


def _related(one: str, other: str, score: float) -> bool:
    short, long = sorted((one, other), key=len)
    if long.startswith(short):
        return len(short) >= 5 or len(long) - len(short) <= 2
    compound = len(short) >= 5 and long.endswith(short) and len(long) - len(short) >= 4
    return compound or (one[:3] == other[:3] and score >= 82)


@dataclass(unsafe_hash=True)
class Source:
    """Equal to any other with the same content, so that what is worked out about it can be kept."""

    content: tuple[tuple[str, str, str, tuple[int, int] | None], ...]
    blocks: Sequence[Block] = field(compare=False)
    _indexes: dict[str, Index] = field(default_factory=dict, compare=False)

    @cached_property
    def passages(self) -> list[Passage]:
        return passages(self.blocks)

    @cached_property
    def by_text(self) -> dict[str, int]:
        """An entry of a list counts only with its lead-in, which may forbid what the entry names."""
        return {
            plain(passage.reading): number for number, passage in reversed(list(enumerate(self.passages)))
        }

    @cached_property
    def words(self) -> set[str]:
        return {word for block in self.blocks for word in words(block.text)}

    @cached_property
    def size(self) -> int:
        return sum(len(block.text) for block in self.blocks)

    @cached_property
    def sample(self) -> str:
        """Enough to tell the language by."""
        return " ".join(passage.text for passage in self.passages[:: len(self.passages) // 12 + 1])

    def index(self, language: str) -> Index:
        if language not in self._indexes:
            self._indexes[language] = Index([passage.reading for passage in self.passages], language)
        return self._indexes[language]

    def spans(self, chosen: Sequence[int]) -> list[Span]:
        """Of these passages in the order given, and then of their lead-ins."""
        own = [self.passages[number] for number in chosen]
        leads = [passage.lead for passage in own if passage.lead]
        return list(dict.fromkeys(span for passage in own + leads for span in passage.spans))


def source_of(claim: Claim) -> Source:
    content = tuple((block.id, block.text, block.kind, block.cell) for block in claim.passages)
    source = Source(content, tuple(claim.passages))
    # Kept apart, so that a stream of single paragraphs doesn't push a whole decision out.
    return (_documents if source.size > 5000 else _excerpts)(source)


def _itself(source: Source) -> Source:
    return source


_documents = lru_cache(maxsize=8)(_itself)
_excerpts = lru_cache(maxsize=256)(_itself)


def best_passages(claim: Claim, max_chars: int) -> list[Span]:
    """The spans most likely to settle the claim, in document order, of at most `max_chars` together."""
    source = source_of(claim)
    index = source.index(claim.language or detect_language(claim.text))
    matches = [index.match(sentence) for sentence in sentences(claim.text) or [claim.text]]
    rankings = [[*match.cover(3), *np.argsort(-match.scores, kind="stable").tolist()] for match in matches]
    # Each sentence of the claim gets its best passage before any gets its second.
    turns = sorted((rank, number) for ranking in rankings for rank, number in enumerate(ranking))
    chosen: dict[Span, None] = {}
    room = max_chars
    for number in dict.fromkeys(number for _, number in turns):
        new = [span for span in source.spans([number]) if span not in chosen]
        size = sum(span.end - span.start for span in new)
        if size <= room:
            chosen |= dict.fromkeys(new)
            room -= size
    if turns and max_chars > 0 and not chosen:
        best = source.spans([turns[0][1]])[0]
        return [Span(block=best.block, start=best.start, end=min(best.end, best.start + max_chars))]
    return [span for passage in source.passages for span in passage.spans if span in chosen]
