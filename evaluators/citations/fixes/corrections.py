"""Applies reviewers' verdicts and fixes to the pipeline's own JSON."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any

from evaluators.citations.checks.relationships import links
from evaluators.citations.decision import Decision
from evaluators.citations.evaluation import evaluate
from evaluators.citations.fixes.offers import offer
from evaluators.citations.fixes.snippet import snippet_for
from evaluators.citations.formats import totals
from evaluators.citations.formats.reader import read
from evaluators.citations.formats.writer import Parts, write
from evaluators.citations.model import Citation, Extraction, Teaching
from evaluators.citations.settings import Settings
from evaluators.correction import Corrected, Corrections, Decided, Fix, Labelled, Original, Remark, same_words
from evaluators.errors import InputError
from evaluators.judges import Judge
from evaluators.report import Item

Json = dict[str, Any]


def correct(original: Original, verdicts: Sequence[Decided]) -> Corrected:
    extraction: Extraction = original.model
    parts, source = Parts(deepcopy(original.data)), Decision(extraction.document)
    rejected = [one for one in verdicts if not one.approved and not one.fix]
    fixes = {one.item.id: one.fix for one in verdicts if one.fix}
    for name, fix in fixes.items():
        _apply(fix, name, parts, extraction, source)
    if rejected:
        totals.leave_out({one.item.id for one in rejected}, parts)
    totals.recompute(parts, extraction, source)
    left_out = [Remark(one.item.id, one.item.text, "Rejected.") for one in rejected]
    return Corrected(parts.data, len(fixes), left_out)


def recheck(original: Original, one: Decided, judge: Judge, settings: Settings) -> Item:
    extraction: Extraction = original.model
    name = one.item.id
    alone = replace(extraction, teachings=[t for t in extraction.teachings if t.id == name])
    fixed = read(correct(Original(original.data, alone), [one]).data)
    # The other teachings bear on the report's score, not on this item, and would cost a judge's time.
    teachings = [teaching for teaching in fixed.teachings if teaching.id == name]
    entries = [entry for entry in fixed.entries if entry.teaching_id == name]
    narrowed = replace(fixed, teachings=teachings, entries=entries, totals=None)
    return evaluate(narrowed, judge, settings.model_copy(update={"sampling": False})).items[0]


def _apply(fix: Fix, name: str, parts: Parts, extraction: Extraction, source: Decision) -> None:
    if not fix.text.strip():
        raise InputError("The teaching has no text. To leave it out, reject it without a fix.")
    teaching = next(teaching for teaching in extraction.teachings if teaching.id == name)
    citations = _citations(fix, teaching, extraction, source)
    if not same_words(fix.text, teaching.text):
        parts.teaching(name)["text"] = fix.text.strip()
    entry = parts.sole_entry(name)
    # A citation may have fields that are not read here. They stay with its block.
    earlier = [raw for raw in entry["citations"] if isinstance(raw, dict)]
    entry["citations"] = [
        _most_alike(citation, earlier) | {"blockId": citation.block_id, "relevantSnippet": citation.snippet}
        for citation in citations
    ]


def _most_alike(cited: Citation, earlier: list[Json]) -> Json:
    def likeness(raw: Json) -> int:
        return 2 * (raw.get("blockId") == cited.block_id) + (raw.get("relevantSnippet") == cited.snippet)

    return max(filter(likeness, earlier), key=likeness, default={})


def _citations(fix: Fix, teaching: Teaching, extraction: Extraction, source: Decision) -> list[Citation]:
    if not fix.quotes:
        raise InputError("Cite at least one block. To leave the teaching out, reject it without a fix.")
    given = [c for entry in extraction.entries if entry.teaching_id == teaching.id for c in entry.citations]
    wanted = [Citation(quote.block or "", quote.text if quote.text.strip() else "") for quote in fix.quotes]
    dropped = [citation.snippet for citation in given if citation not in wanted and citation.snippet]
    citations = []
    for citation in wanted:
        block = citation.block_id
        if block not in source.positions and not (citation in given and citation.snippet):
            raise InputError(f"The decision has no block {block}." if block else "A citation names no block.")
        if not citation.snippet:
            linked = links(teaching, source.positions[block], extraction, source)
            named = [link.span for link in linked if link.found and link.span]
            citation = Citation(block, snippet_for(block, teaching, dropped, named, source))
        if not citation.snippet:
            raise InputError(f"Block {source.label(source.positions[block][0])} has no text to quote.")
        citations.append(citation)
    return list(dict.fromkeys(citations))


def label(original: Original, verdicts: Sequence[Decided]) -> Iterator[Labelled]:
    """Turn verdicts into labelled rows. A rejection counts only if the teaching itself was wrong."""
    for one in verdicts:
        cited = {citation["block"] for citation in one.item.details["citations"]} - {""}
        text = "\n\n".join(block.text for block in original.model.document.blocks if block.id in cited)
        if one.approved or one.reason == "wrong_teaching":
            yield Labelled(one.item, text, one.approved)


CORRECTIONS = Corrections(offer=offer, recheck=recheck, correct=correct, write=write, label=label)
