"""Looking things up in a summary's source: passages, figures, and what matters most in it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from math import log, log1p, pow
from typing import Any

from evaluators.compare.kinds.rulings import operative_part
from evaluators.compare.statement import Statement, languages
from evaluators.document import Block, Span
from evaluators.files.provisions import place_name
from evaluators.search.passages import Passage
from evaluators.search.provisions import Provision
from evaluators.search.retrieval import Match, indexed
from evaluators.summaries.amounts import with_scales
from evaluators.summaries.model import Summary
from evaluators.summaries.settings import Settings
from evaluators.text.terms import terms

_AMOUNT = re.compile(r"\d ?(?:%|€|euro|EUR\b)|(?:[€$£]|\b(?:EUR|USD|GBP)) ?\d")
_NEAR = 0.3
"""The share of a claim's words that a passage holds before it is shown as the nearest."""
_CANDIDATES = 300


def _prose(text: str) -> float:
    """Low for what is mostly names, addresses and citations, or only the tail of a sentence."""
    tokens = text.split()
    plain = sum(token.islower() and not any(map(str.isdigit, token)) for token in tokens)
    return min(1.0, (plain + 1) / len(tokens) / 0.75) ** 2 * (0.7 if text[0].islower() else 1)


class Source:
    def __init__(self, summary: Summary, settings: Settings) -> None:
        self.summary = summary
        self._shared = indexed(summary.passages)
        self.passages = self._shared.passages
        self.numbers_of = self._shared.numbers_of
        self._scaled = with_scales(summary.graph)
        self.blocks = self.for_judge(summary.passages)
        self._with_scales = indexed(self.blocks)
        listed = "|".join(r"\s+".join(map(re.escape, keyword.split())) for keyword in settings.keywords)
        self.keyword = re.compile(rf"(?<!\w)(?:{listed or '(?!)'})(?!\w)", re.IGNORECASE)

    def text(self, span: Span) -> str:
        return self.summary.blocks[span.block].text[span.start : span.end]

    def statement(self, claim: str) -> Statement:
        ours, theirs = languages(claim, self._with_scales, self.summary.language)
        return Statement(claim, ours, self._with_scales, theirs)

    def match(self, text: str) -> Match:
        return self._shared.index(self.summary.language).match(text)

    def nearest(self, text: str) -> list[Span]:
        match = self.match(text)
        chosen = match.cover(3)
        return self._shared.spans(chosen) if match.weights @ match.held(chosen) >= _NEAR else []

    def traced(self, claim: str, evidence: Sequence[Span]) -> list[Span]:
        """A supported claim's evidence, with what a judge that stops once convinced may have passed over.

        That is the ruling itself, where a party asked for it in the same words, and the closest wording.
        """
        said = set(terms(claim, self.summary.language))
        ruled = [
            number
            for number in operative_part(self._shared)
            if len(self._terms[number] & said) >= max(2, 0.6 * len(self._terms[number]))
        ]
        known = self.numbers_of(evidence)
        first, last = (
            [span for n in numbers if n not in known for span in self.passages[n].spans]
            for numbers in (ruled, self.numbers_of(self.nearest(claim)[:1]))
        )
        return list(dict.fromkeys([*first, *evidence, *last]))

    def whole(self, spans: Sequence[Span]) -> list[Span]:
        """A few quoted words widened to their sentence, and a cell to its row."""
        return [span for number in self.numbers_of(spans) for span in self.passages[number].spans]

    def quoted(self, spans: Sequence[Span]) -> list[dict[str, Any]]:
        return [self.quote(self.passages[number]) for number in self.numbers_of(spans)]

    def quote(self, passage: Passage) -> dict[str, Any]:
        block = self.summary.blocks[passage.spans[0].block]
        where = {"name": place_name(block.place), "page": block.page_at(passage.spans[0].start)}
        return {"text": passage.text, "block": block.id, "label": block.label, **where}

    def quote_whole(self, provision: Provision) -> dict[str, Any]:
        """Quote a provision after its lead-in, with a line and its marker for each block."""
        text, row = "", None
        for span in self.within([*provision.lead, *provision.spans]):
            block = self.summary.blocks[span.block]
            marker = f"{block.marker} " if text and block.marker and not span.start else ""
            text += (" | " if row and block.cell == row else "\n") + marker + self.text(span)
            row = block.cell
        return self.quote(self._with_scales.passages[provision.numbers[0]]) | {"text": text.strip()}

    def is_restated(self, number: int, claim: str) -> bool:
        """Whether a claim takes more than a name or two from it. Words can't tell across languages."""
        own, shared = self._terms[number], self._terms[number] & set(terms(claim, self.summary.language))
        return len(shared) >= min(4, len(own) / 3) or self.summary.language != self.summary.source_language

    def for_judge(self, blocks: Sequence[Block]) -> list[Block]:
        """Words are only added at a cell's end, so `within` is all that evidence needs afterwards."""
        return [self._scaled.get(block.id, block) for block in blocks]

    def within(self, spans: Iterable[Span]) -> list[Span]:
        ends = ((span, min(span.end, len(self.summary.blocks[span.block].text))) for span in spans)
        return [Span(block=span.block, start=span.start, end=end) for span, end in ends if span.start < end]

    @cached_property
    def _terms(self) -> list[set[str]]:
        language = self.summary.source_language
        return [{t for t in terms(p.text, language) if len(t) > 2 and t.isalpha()} for p in self.passages]

    @cached_property
    def _weights(self) -> dict[str, float]:
        """A word matters if the document returns to it, but not in every sentence."""
        counts = Counter(term for held in self._terms for term in held)
        return {term: log1p(n) * log(1 + len(self._terms) / n) ** 0.5 for term, n in counts.items()}

    @cached_property
    def _emphasis(self) -> list[float]:
        ruling = operative_part(self._shared)
        factors = []
        for number, passage in enumerate(self.passages):
            block = self.summary.blocks[passage.spans[0].block]
            label = block.kind[0] == "h" or block.kind in ("th", "caption") or passage.text.endswith(":")
            stressed = number in ruling or self.keyword.search(passage.text)
            whole = passage.text.endswith((".", ";")) or bool(block.cell and passage.lead)
            factor = (2 if stressed else 1) * (1.3 if _AMOUNT.search(passage.text) else 1)
            factor *= 1 if block.cell else _prose(passage.text)
            factors.append(0 if label or len(self._terms[number]) < 2 else factor * (1 if whole else 0.6))
        return factors

    def _score(self, number: int, weights: dict[str, float]) -> float:
        held = self._terms[number]
        # Sorted, as the order of a set and so the last digit of its sum differ between processes.
        return self._emphasis[number] * sum(weights[t] for t in sorted(held)) / pow(len(held) + 4, 0.75)

    @cached_property
    def salience(self) -> list[float]:
        return [self._score(number, self._weights) for number in range(len(self.passages))]

    def salience_of(self, block_ids: Iterable[str]) -> float:
        numbers = {number for id in block_ids for number, _ in self._shared.by_block.get(id, [])}
        return sum(sorted((self.salience[number] for number in numbers), reverse=True)[:5])

    def is_salient(self, number: int) -> bool:
        """Among the first quarter of the passages that could be a key fact."""
        ranked = [score for score in self.salience if score]
        return self.salience[number] > 0 and 4 * sum(s > self.salience[number] for s in ranked) < len(ranked)

    def key_passages(self, most: int) -> list[int]:
        """The most salient first. What one has said counts for less in the next."""
        ranked = sorted(range(len(self.passages)), key=lambda number: -self.salience[number])
        left = [number for number in ranked[:_CANDIDATES] if self.salience[number]]
        weights, chosen = dict(self._weights), list[int]()
        while left and len(chosen) < most:
            chosen.append(best := max(left, key=lambda number: self._score(number, weights)))
            left = [number for number in left if self._terms[number] != self._terms[best]]
            weights |= {term: weights[term] * 0.6 for term in self._terms[best]}
        return chosen
