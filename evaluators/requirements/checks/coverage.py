"""Which chunks the requirements cite, which uncited ones hold an obligation, and which entities are named."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

from evaluators.document import Span
from evaluators.languages import detect_language
from evaluators.report import Choice, Finding, Item, Mark
from evaluators.requirements.law.addressees import binding_modals
from evaluators.requirements.model import Chunk, Extraction
from evaluators.search.excerpt import Excerpt
from evaluators.severities import setting_of
from evaluators.text.sentences import sentence_spans
from evaluators.text.words import words

_CHOICES = [
    Choice(value="missed", label="An obligation was missed", verdict="reject"),
    Choice(value="nothing_missed", label="Nothing was missed", verdict="approve"),
]


@dataclass(frozen=True)
class Coverage:
    total: int | None
    cited: int
    ratio: float | None
    uncited: list[str]
    map: list[dict[str, Any]]
    items: list[Item]


def check_coverage(extraction: Extraction, counted: list[str | None]) -> Coverage:
    """`counted` is the chunk that each requirement counts towards."""
    citations = Counter(chunk_id for chunk_id in counted if chunk_id)
    if extraction.source is None:
        total = extraction.chunks_processed or None
        cited = min(len(citations), total or len(citations))
        ratio = cited / total if total else None if extraction.requirements else 0.0
        return Coverage(total, cited, ratio, [], [], [])
    chunks, entries, items = extraction.source.chunks, [], []
    taken = {requirement.id for requirement in extraction.requirements}
    for chunk in chunks:
        language = detect_language(chunk.text)
        duties = _obligations(chunk, language)
        item_id = None
        if duties and not citations[chunk.id] and gaps_are_items():
            item_id = f"{chunk.id} (uncited)" if chunk.id in taken else chunk.id
            items.append(
                uncovered_item(item_id, chunk, duties, language, chunk.id in extraction.skipped_chunks)
            )
        entries.append(
            {
                "chunk_id": chunk.id,
                "label": chunk.label,
                "block": chunk.blocks[0].id if chunk.blocks else None,
                "requirements": citations[chunk.id],
                "obligation": bool(duties),
                "item": item_id,
            }
        )
    uncited = [chunk.id for chunk in chunks if not citations[chunk.id]]
    unknown = not chunks and extraction.source.document.unread_pages
    ratio = None if unknown else len(citations) / max(1, len(chunks))
    return Coverage(len(chunks), len(citations), ratio, uncited, entries, items)


def gaps_are_items() -> bool:
    """Tell whether an uncovered duty gets an item. A firm may have turned that check off."""
    return setting_of("chunk_uncovered") != "off"


def share_cited(coverage: Coverage, counted: list[str | None]) -> float | None:
    """Return the share of chunks that some of the requirements cite."""
    if not (coverage.ratio and coverage.total):
        return coverage.ratio
    return min(len(set(filter(None, counted))), coverage.total) / coverage.total


def _obligations(chunk: Chunk, language: str) -> list[Span]:
    return [
        Span(block=block.id, start=start, end=end)
        for block in chunk.blocks
        if not block.kind.startswith("h")
        for start, end in sentence_spans(block.text)
        if binding_modals(block.text[start:end], language)
    ]


def uncovered_item(item_id: str, chunk: Chunk, duties: list[Span], language: str, skipped: bool) -> Item:
    texts = {block.id: block.text for block in chunk.blocks}
    text = " ".join(texts[span.block][span.start : span.end] for span in duties[:3])
    held = "an obligation" if len(duties) == 1 else f"{len(duties)} obligations"
    message = f"No requirement comes from this passage ({chunk.label}), which seems to hold {held}."
    message += " The extractor skipped it." if skipped else ""
    marks = [Mark(role="cited", span=span) for span in Excerpt.of(chunk.blocks).spans]
    return Item.of(
        item_id,
        text,
        [Finding(check="chunk_uncovered", severity="medium", message=message, evidence=duties)],
        evidence=["uncited", chunk.text],
        tags={"language": language},
        marks=marks + [Mark(role="snippet", span=span) for span in duties],
        choices=_CHOICES,
        details={
            "attributes": {},
            "quote": None,
            "confidence": None,
            "location": chunk.label,
            "differs": [],
            "needs_source": False,
        },
    )


def schema_coverage(extraction: Extraction) -> dict[str, int]:
    """Per entity, how many requirements name it in an attribute's value."""
    if not extraction.entities:
        return {}
    named = [f" {' | '.join(map(_words_of, r.attributes.values()))} " for r in extraction.requirements]
    patterns = {name: re.compile(rf" {re.escape(_words_of(name))}(?:e?s)? ") for name in extraction.entities}
    return {name: sum(bool(pattern.search(text)) for text in named) for name, pattern in patterns.items()}


def _words_of(value: Any) -> str:
    if isinstance(value, dict | list):
        return " | ".join(map(_words_of, value.values() if isinstance(value, dict) else value))
    return " ".join(words(str(value)))
