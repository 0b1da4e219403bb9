"""Finds the passages of a source that a text is about, by its words and their spelling."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from math import log
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz, process

from evaluators.document import Block, Span
from evaluators.search.excerpt import Excerpt, Piece
from evaluators.search.passages import Passage, passages, plain
from evaluators.text.terms import opposites, synonyms, terms
from evaluators.text.words import words

Floats = NDArray[np.float32]
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

_ALIKE = 0.8
"""What a word of similar spelling or meaning counts for, beside the same word."""
_BREAK = Piece(Block(id="", text=";"), 0, 1)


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
        """Choose the best passage, or `first`, then those that add most of what is still missing."""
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
        """Return how well these passages hold each term."""
        return np.asarray(self.found[:, list(chosen)].max(axis=1, initial=0))


class WordIndex:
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
        """Find the forms that the stemmer leaves apart, misspellings, and the parts of compounds."""
        if len(term) < 4 or not term.isalpha():
            return []
        if term not in self._alike:
            near = process.extract(term, self._long_words, scorer=fuzz.ratio, score_cutoff=55, limit=40)
            opposed = opposites(self._language).get(term, ())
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


@dataclass(eq=False)
class IndexedSource:
    """A source's passages and their words. `indexed` makes one for each content, so it can be cached."""

    blocks: Sequence[Block]
    derived: dict[object, Any] = field(default_factory=dict)
    """What `kept_with_source` has worked out."""
    _indexes: dict[str, WordIndex] = field(default_factory=dict)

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
        """Enough of its text to tell the language by."""
        return " ".join(passage.text[:160] for passage in self.passages[:: len(self.passages) // 12 + 1])

    def index(self, language: str) -> WordIndex:
        if language not in self._indexes:
            self._indexes[language] = WordIndex([passage.reading for passage in self.passages], language)
        return self._indexes[language]

    def spans(self, chosen: Sequence[int]) -> list[Span]:
        """Return the spans of these passages in the order given, and then those of their lead-ins."""
        own = [self.passages[number] for number in chosen]
        leads = [passage.lead for passage in own if passage.lead]
        return list(dict.fromkeys(span for passage in own + leads for span in passage.spans))

    def numbers_of(self, spans: Iterable[Span]) -> list[int]:
        """Return the passages that these spans touch."""
        touched = (
            number
            for span in spans
            for number, own in self.by_block.get(span.block, [])
            if own.start < span.end and span.start < own.end
        )
        return list(dict.fromkeys(touched))

    @cached_property
    def by_block(self) -> dict[str, list[tuple[int, Span]]]:
        found = defaultdict(list)
        for number, passage in enumerate(self.passages):
            for span in passage.spans:
                found[span.block].append((number, span))
        return dict(found)

    def excerpt(self, chosen: Iterable[int]) -> Excerpt:
        """Join passages in the source's order: an entry after its lead-in, a cell after its two heads."""
        pieces: list[Piece] = []
        numbers = sorted(set(chosen))
        leads = {self.passages[number].lead for number in numbers}
        for passage in (self.passages[number] for number in numbers if self.passages[number] not in leads):
            own, lead = passage.pieces, passage.lead.pieces if passage.lead else ()
            if len(own) > 1 and len(lead) >= len(own) - 1:
                for head, cell in zip(lead[1 - len(own) :], own[1:], strict=True):
                    pieces += [head, own[0], cell, _BREAK]
            else:
                pieces += [*lead, *own] if passage.text.endswith((".", ";")) else [*lead, *own, _BREAK]
        return Excerpt(pieces)


def kept_with_source(
    work_out: Callable[Concatenate[IndexedSource, _Arguments], _Result],
) -> Callable[Concatenate[IndexedSource, _Arguments], _Result]:
    """Keep a function's results for as long as their source, so that no other source pushes them out."""

    def kept(source: IndexedSource, /, *given: _Arguments.args, **named: _Arguments.kwargs) -> _Result:
        key = (work_out, given, *named.items())
        if key not in source.derived:
            source.derived[key] = work_out(source, *given, **named)
        result: _Result = source.derived[key]
        return result

    return kept


def indexed(blocks: Sequence[Block]) -> IndexedSource:
    """Return these blocks' index, which is kept for the next caller with the same blocks."""
    content = tuple((b.id, b.text, b.kind, b.cell, b.marker, b.place, b.role) for b in blocks)
    source = _in_use.setdefault(content, IndexedSource(tuple(blocks)))
    # Kept apart, so that a stream of single paragraphs doesn't push a whole decision out.
    return (_documents if source.size > 5000 else _excerpts)(source)


def _itself(source: IndexedSource) -> IndexedSource:
    return source


_in_use = WeakValueDictionary[object, IndexedSource]()
"""An index that someone still holds, as a memo does those of its authorities, is never built again."""
_documents = lru_cache(maxsize=8)(_itself)
_excerpts = lru_cache(maxsize=256)(_itself)
