"""Looks up passages and figures in a summary's source."""

from collections.abc import Iterable, Sequence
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
from evaluators.summaries.salience import salience_in
from evaluators.summaries.settings import Settings
from evaluators.text.terms import terms

_NEAR = 0.3
"""The share of a claim's words that a passage holds before it is shown as the nearest."""


class Source:
    def __init__(self, summary: Summary, settings: Settings) -> None:
        self.summary = summary
        self._shared = indexed(summary.passages)
        self.passages = self._shared.passages
        self.numbers_of = self._shared.numbers_of
        self._scaled = with_scales(summary.graph)
        self.blocks = self.for_judge(summary.passages)
        self._with_scales = indexed(self.blocks)
        self.salience = salience_in(self._shared, summary.source_language, tuple(settings.keywords))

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
            if len(self.salience.terms[number] & said) >= max(2, 0.6 * len(self.salience.terms[number]))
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
        own, shared = (
            self.salience.terms[number],
            self.salience.terms[number] & set(terms(claim, self.summary.language)),
        )
        return len(shared) >= min(4, len(own) / 3) or self.summary.language != self.summary.source_language

    def for_judge(self, blocks: Sequence[Block]) -> list[Block]:
        """Words are only added at a cell's end, so `within` is all that evidence needs afterwards."""
        return [self._scaled.get(block.id, block) for block in blocks]

    def within(self, spans: Iterable[Span]) -> list[Span]:
        ends = ((span, min(span.end, len(self.summary.blocks[span.block].text))) for span in spans)
        return [Span(block=span.block, start=span.start, end=end) for span, end in ends if span.start < end]
