"""Findings, verdicts and labelled claims as rows."""

from collections.abc import Iterable, Iterator
from datetime import UTC
from typing import Any

from evaluators.files.labels import LABEL_KEYS
from evaluators.report import Finding
from secondread import wording
from secondread.export.stream import Store, original_of, reports
from secondread.review.corrections import choice_of, decided, fix_of, status_once_fixed
from secondread.review.fixes import corrections_for
from secondread.store.reports.exports import Head, Scope
from secondread.store.reports.refusals import StoredRefusal
from secondread.store.reviews.history import Standing
from secondread.store.reviews.queue import StoredItem
from secondread.unchecked import why_unchecked

Row = dict[str, Any]

_ITEM = ("run", "kind", "subject", "item", "text")
_VERDICT = (
    *("verdict", "decided_by", "final", "state", "given", "reviewer", "name_verified", "decided_at"),
    *("reason", "note", "choice", "second_opinion", "second_reviewer", "second_name_verified"),
)
_FIX = ("fixed_text", "fixed_quotes", "fixed_attributes", "status_once_fixed")
_FINDING = ("check", "title", "severity", "message", "suggestion", "certainty", "blocks")
FINDING_COLUMNS = (*_ITEM, *_FINDING, *_VERDICT, "report", "key", *LABEL_KEYS)
VERDICT_COLUMNS = (
    *(*_ITEM, *_VERDICT, *_FIX),
    *("machine_status", "risk", "checks", "spot_check_probability", "report", "key", "why_unchecked"),
    *LABEL_KEYS,
)
CLAIM_COLUMNS = ("id", "source", "claim", "supported", "language", "kind", "subject", "item")

_STATES = {"unqueued": "not queued", "pending": "waiting", "second": "waiting for a second opinion"}
_GIVEN = {"person": "one by one", "bulk": "bulk", "sample": "sample"}


def verdicts(store: Store, scope: Scope, run: str) -> Iterator[Row]:
    for head, items in reports(store, scope, to_correct=False):
        for item in items:
            machine = {
                "machine_status": item.status,
                "risk": item.risk,
                "checks": list(dict.fromkeys(finding.check for finding in item.findings)),
                "spot_check_probability": item.sampling_probability,
                "why_unchecked": why_unchecked(item),
            }
            yield _about(run, head, item) | _verdict(item) | _fix(item) | machine


def findings(store: Store, scope: Scope, run: str) -> Iterator[Row]:
    for head, items in reports(store, scope, to_correct=False):
        unqueued, unflagged = head.findings, "passed"
        for item in items:
            unflagged = "unassessed" if item.status == "unassessed" else unflagged
            unqueued = [] if item.position is None else unqueued
            shared = _about(run, head, item) | _verdict(item)
            yield from (shared | _finding(head, finding) for finding in item.findings)
        for finding in unqueued:
            verdict = {"verdict": "flagged" if finding.flags else unflagged, "state": _STATES["unqueued"]}
            machine = verdict | {"decided_by": "machine", "final": False}
            yield _about(run, head, None) | machine | _finding(head, finding)


def refused(refusals: Iterable[StoredRefusal], run: str) -> Iterator[Row]:
    """Yield a row for each refused file or row, which fits among findings and among verdicts."""
    for refusal in refusals:
        yield {
            "run": run,
            "subject": refusal.name,
            "item": "(refused)",
            "check": "refused",
            "title": "Refused, and so not checked",
            "message": refusal.reason,
            "verdict": "unassessed",
            "machine_status": "unassessed",
            "decided_by": "machine",
            "final": False,
            "state": _STATES["unqueued"],
            "why_unchecked": f"Refused: {refusal}",
        }


def claims(store: Store, scope: Scope, run: str) -> Iterator[Row]:
    seen = set()
    for head, items in reports(store, scope, to_correct=True):
        read = [item for item in items if item.standing and item.standing.origin == "person"]
        if not read or not (corrections := corrections_for(head.kind)):
            continue
        for labelled in corrections.label(original_of(head), decided(read)):
            item = labelled.item
            # A carried verdict repeats another, and would count twice in a judge's figures.
            if labelled.source.strip() and item.fingerprint not in seen:
                seen.add(item.fingerprint)
                yield {
                    "id": f"{head.kind}-{item.fingerprint[:16]}",
                    "source": labelled.source,
                    "claim": item.text,
                    "supported": labelled.supported,
                    "language": item.tags.get("language"),
                    "kind": head.kind,
                    "subject": head.subject,
                    "item": item.id,
                }


def _about(run: str, head: Head, item: StoredItem | None) -> Row:
    row = {
        "run": run,
        "kind": head.kind,
        "subject": head.subject,
        "report": head.id,
        "key": item and item.key,
        "tags": head.tags,
        "trace_id": head.trace_id,
        "metadata": head.metadata,
    }
    if item is None or item.position is None:
        return row | {"item": "(whole report)"}
    return row | {"item": item.id, "text": item.text}


def _finding(head: Head, finding: Finding) -> Row:
    return finding.model_dump(include=set(_FINDING)) | {
        "title": wording.check_title(head.kind, finding.check),
        "blocks": list(dict.fromkeys(span.block for span in finding.evidence)),
    }


def _verdict(item: StoredItem) -> Row:
    """Until people have settled it, the verdict is the machine's. Two opinions that differ are both shown."""
    row: Row = {"final": item.standing is not None, "state": _STATES.get(item.state, item.state)}
    standing = Standing.after(item.reviews)
    first, second = standing.first, standing.second
    if first is None or not first.decides:
        return row | {"verdict": item.status, "decided_by": "machine", "note": first and first.note}
    choice = choice_of(item, first)
    return row | {
        "verdict": first.verdict,
        "decided_by": "person" if first.carried_from is None else "carried",
        "given": _GIVEN[first.origin],
        "reviewer": first.reviewer,
        "name_verified": first.verified,
        "decided_at": first.created_at.astimezone(UTC).isoformat(timespec="seconds"),
        "reason": first.reason,
        "note": first.note,
        "choice": next((one.label for one in item.choices if one.value == choice), None),
        "second_opinion": second and second.verdict,
        "second_reviewer": second and second.reviewer,
        "second_name_verified": second and second.verified,
    }


def _fix(item: StoredItem) -> Row:
    if (review := item.standing) is None or (fix := fix_of(item, review)) is None:
        return {}
    return {
        "fixed_text": fix.text,
        "fixed_quotes": [quote.model_dump() for quote in fix.quotes],
        "fixed_attributes": fix.attributes,
        "status_once_fixed": status_once_fixed(review),
    }
