"""Combines a teaching's findings into one fix that a reviewer can accept."""

from rapidfuzz import fuzz

from evaluators.correction import Fix, Offer, Quote
from evaluators.report import Finding, Item

_MOST_CITATIONS = 500
_MOVED = ("snippet_wrong_block", "block_missing", "block_id_format")
_LACKING = ("block_missed", "sentence_cut", "provision_not_found", "decision_not_found")


def offer(item: Item) -> Offer:
    citations = item.details["citations"]
    given = [Quote(block=citation["block"] or None, text=citation["snippet"]) for citation in citations]
    failing = [quote for quote, citation in zip(given, citations, strict=True) if citation["ok"] is False]
    existing = {mark.span.block for mark in item.marks if mark.role == "cited"}
    quotes = [_mended(quote, item.findings, existing) if quote in failing else quote for quote in given]
    argued = {f.evidence[0].block for f in item.findings if f.check == "party_argument"}
    kept = [quote for quote in quotes if quote.block and quote.block not in argued]
    # What a failing citation lost comes back under the block that its finding names.
    lacking = [f.suggestion for f in item.findings if f.check in (*_MOVED, *_LACKING) and f.suggestion]
    for block in lacking:
        if block not in argued and all(quote.block != block for quote in kept):
            kept.append(Quote(block=block, text=""))
    changed = kept != given or any(not quote.text for quote in kept)
    return Offer(
        draft=Fix(text=item.text, quotes=given),
        suggested=Fix(text=item.text, quotes=kept) if kept and changed else None,
        most_quotes=_MOST_CITATIONS,
    )


def _mended(quote: Quote, findings: list[Finding], existing: set[str]) -> Quote:
    """Mend a failing citation. No block means that it is dropped; no text, that a snippet is chosen."""
    if quote.block not in existing:
        return Quote(text="")
    about = [f for f in findings if f.evidence and f.evidence[-1].block == quote.block]
    true = [f.suggestion for f in about if f.check == "snippet_altered" and f.suggestion]
    moved = [f for f in about if f.check == "snippet_wrong_block"]
    invented = any(f.check == "snippet_not_found" for f in about)
    # One block may be cited several times, each with a fault of its own.
    closest = max(true, key=lambda text: fuzz.partial_ratio(text, quote.text), default=None)
    if closest and (not (moved or invented) or fuzz.partial_ratio(closest, quote.text) >= 80):
        return Quote(block=quote.block, text=closest)
    if moved:
        return Quote(block=moved[0].suggestion if len(moved) == 1 else None, text="")
    return Quote(block=quote.block, text="") if invented else quote
