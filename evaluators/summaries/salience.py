"""Ranks a source's passages by how much they matter. The summaries of one source share the ranking."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from math import log, log1p, pow

from evaluators.compare.kinds.rulings import operative_part
from evaluators.search.retrieval import IndexedSource, kept_with_source
from evaluators.text.terms import terms

_AMOUNT = re.compile(r"\d ?(?:%|€|euro|EUR\b)|(?:[€$£]|\b(?:EUR|USD|GBP)) ?\d")
_CANDIDATES = 300


def _prose(text: str) -> float:
    """Score how much a text reads as prose. Names, addresses, citations and half sentences score low."""
    tokens = text.split()
    plain = sum(token.islower() and not any(map(str.isdigit, token)) for token in tokens)
    return min(1.0, (plain + 1) / len(tokens) / 0.75) ** 2 * (0.7 if text[0].islower() else 1)


class Salience:
    def __init__(self, source: IndexedSource, language: str, keywords: Sequence[str]) -> None:
        self._source, self._language = source, language
        listed = "|".join(r"\s+".join(map(re.escape, keyword.split())) for keyword in keywords)
        self.keyword = re.compile(rf"(?<!\w)(?:{listed or '(?!)'})(?!\w)", re.IGNORECASE)
        self._key_passages: dict[int, list[int]] = {}

    @cached_property
    def terms(self) -> list[set[str]]:
        return [
            {t for t in terms(p.text, self._language) if len(t) > 2 and t.isalpha()}
            for p in self._source.passages
        ]

    @cached_property
    def _weights(self) -> dict[str, float]:
        """Weigh each word. It matters if the document returns to it, but not in every sentence."""
        counts = Counter(term for held in self.terms for term in held)
        return {term: log1p(n) * log(1 + len(self.terms) / n) ** 0.5 for term, n in counts.items()}

    @cached_property
    def _emphasis(self) -> list[float]:
        ruling = operative_part(self._source)
        blocks, factors = {block.id: block for block in self._source.blocks}, []
        for number, passage in enumerate(self._source.passages):
            block = blocks[passage.spans[0].block]
            label = block.kind[0] == "h" or block.kind in ("th", "caption") or passage.text.endswith(":")
            stressed = number in ruling or self.keyword.search(passage.text)
            whole = passage.text.endswith((".", ";")) or bool(block.cell and passage.lead)
            factor = (2 if stressed else 1) * (1.3 if _AMOUNT.search(passage.text) else 1)
            factor *= 1 if block.cell else _prose(passage.text)
            factors.append(0 if label or len(self.terms[number]) < 2 else factor * (1 if whole else 0.6))
        return factors

    def _score(self, number: int, weights: dict[str, float]) -> float:
        held = self.terms[number]
        # Sorted, as the order of a set and so the last digit of its sum differ between processes.
        return self._emphasis[number] * sum(weights[t] for t in sorted(held)) / pow(len(held) + 4, 0.75)

    @cached_property
    def _scores(self) -> list[float]:
        return [self._score(number, self._weights) for number in range(len(self._source.passages))]

    def of_blocks(self, block_ids: Iterable[str]) -> float:
        numbers = {number for id in block_ids for number, _ in self._source.by_block.get(id, [])}
        return sum(sorted((self._scores[number] for number in numbers), reverse=True)[:5])

    def is_salient(self, number: int) -> bool:
        """Tell whether a passage is in the top quarter of those that could be a key fact."""
        ranked = [score for score in self._scores if score]
        return self._scores[number] > 0 and 4 * sum(s > self._scores[number] for s in ranked) < len(ranked)

    def key_passages(self, most: int) -> list[int]:
        """Choose the most salient passages. Words that a chosen one has count for less in the next."""
        if most not in self._key_passages:
            self._key_passages[most] = self._choose(most)
        return self._key_passages[most]

    def _choose(self, most: int) -> list[int]:
        ranked = sorted(range(len(self._source.passages)), key=lambda number: -self._scores[number])
        left = [number for number in ranked[:_CANDIDATES] if self._scores[number]]
        weights, chosen = dict(self._weights), list[int]()
        while left and len(chosen) < most:
            chosen.append(best := max(left, key=lambda number: self._score(number, weights)))
            left = [number for number in left if self.terms[number] != self.terms[best]]
            weights |= {term: weights[term] * 0.6 for term in self.terms[best]}
        return chosen


@kept_with_source
def salience_in(source: IndexedSource, language: str, keywords: tuple[str, ...]) -> Salience:
    return Salience(source, language, keywords)
