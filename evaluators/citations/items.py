"""Builds the item that a reviewer sees for a teaching."""

from collections.abc import Sequence
from typing import Any

from evaluators.citations.assessment import Assessment
from evaluators.citations.checks.accuracy import cited_label
from evaluators.citations.checks.structure import Defect
from evaluators.citations.decision import Decision
from evaluators.citations.model import Teaching
from evaluators.citations.unchecked import Doubt
from evaluators.report import Finding, Item, Mark
from evaluators.text.folding import fold
from evaluators.text.words import shortened

_EXCERPT = 200


def item(one: Assessment, defects: Sequence[Defect], source: Decision, tags: dict[str, str]) -> Item:
    teaching = one.teaching
    findings = [
        *(Finding(check="structure", severity="high", message=defect.message) for defect in defects),
        *(finding for checked in one.checked for finding in checked.findings),
        *_missed(one, source),
        *one.unclear,
        *one.remarks,
        *(link.finding for link in one.links if link.finding),
        *(slip.finding for slip in one.slips),
    ]
    doubt = None if any(finding.flags for finding in findings) else one.doubt
    return Item.of(
        teaching.id,
        teaching.text,
        findings,
        evidence=_content(one, source),
        assessed=doubt is None,
        tags=tags,
        marks=_marks(one, source),
        details=_details(one) | _left_open(doubt, one, source),
    )


def _missed(one: Assessment, source: Decision) -> list[Finding]:
    """Return the findings on missed blocks, except blocks that a misplaced quote already points to."""
    pointed = {source.blocks[c.belongs_in].id for c in one.checked if c.belongs_in is not None}
    return [finding for finding in one.missed if finding.suggestion not in pointed]


def _marks(one: Assessment, source: Decision) -> list[Mark]:
    marks = [Mark(role="cited", span=source.span(position)) for position in one.cited]
    marks += [mark for checked in one.checked for mark in checked.marks]
    lacking = [*_missed(one, source), *(f for f in one.remarks if f.check == "sentence_cut")]
    marks += [Mark(role="suggested", span=span) for finding in lacking for span in finding.evidence]
    return list(dict.fromkeys(marks))


def _content(one: Assessment, source: Decision) -> dict[str, Any]:
    """Return the content to fingerprint. It has no ids, so a verdict survives a renumbering."""
    citations = [
        [fold(c.snippet), *(fold(source.blocks[p].text) for p in source.positions.get(c.block_id, []))]
        for c in one.citations
    ]
    return {
        "verbatim": fold(one.teaching.court_verbatim),
        "citations": sorted(citations),
        "links": sorted(link.name for link in one.links),
    }


def _details(one: Assessment) -> dict[str, Any]:
    teaching = one.teaching
    passes = {checked.citation: checked.passes for checked in one.checked}
    links = {
        f"{kind}s": [
            {"name": link.name, "found": link.found, "block": link.span.block if link.span else None}
            for link in one.links
            if link.kind == kind
        ]
        for kind in ("provision", "decision")
    }
    return {
        "verbatim": teaching.court_verbatim,
        "trigger": teaching.factual_trigger,
        "context": teaching.relevant_factual_context,
        "about": _about(teaching),
        "citations": [
            {"block": c.block_id, "label": cited_label(c.block_id), "snippet": c.snippet, "ok": passes.get(c)}
            for c in one.citations
        ],
        **links,
    }


def _left_open(doubt: Doubt | None, one: Assessment, source: Decision) -> dict[str, Any]:
    return {
        "why_unchecked": doubt.reason if doubt else None,
        "to_read": [
            {
                "block": source.blocks[position].id,
                "label": source.label(position),
                "text": shortened(fold(source.blocks[position].text), _EXCERPT),
                "cited": position in one.cited,
            }
            for position in (doubt.blocks if doubt else [])
        ],
    }


def _about(teaching: Teaching) -> dict[str, str]:
    weight = teaching.precedential_weight if isinstance(teaching.precedential_weight, dict) else {}
    described = {
        "Kind of principle": teaching.principle_type,
        "Area of law": teaching.legal_area,
        "Court level": weight.get("courtLevel"),
        "Clarity": weight.get("clarity"),
    }
    return {
        label: value.replace("_", " ").capitalize() if value.isupper() else value
        for label, value in described.items()
        if isinstance(value, str) and value
    }
