"""Counts a summary's statements as backed, flagged and not checked."""

from collections.abc import Sequence
from dataclasses import replace

from evaluators.judges import Judgment
from evaluators.report import Item, are_muted
from evaluators.summaries.checks.grounding import Trace
from evaluators.summaries.model import Metric
from evaluators.summaries.source import Source


def leave_open_if_muted(trace: Trace) -> None:
    """Make what only muted checks object to not checked, so that it counts against no metric or gate."""
    faults = [finding for claim in trace.claims for finding in claim.findings]
    if trace.grounded is False and are_muted([*faults, *trace.findings]):
        trace.grounded = None
    for claim in trace.claims:
        if isinstance(claim.answer, Judgment) and are_muted(claim.findings):
            claim.answer = replace(claim.answer, sure=False)


def outcome_metrics(traces: Sequence[Trace], items: Sequence[Item], source: Source) -> dict[str, Metric]:
    """Return `checked`, `backed` and `faithfulness`.

    A sentence that is flagged only for its citation is faithful, but must not raise a score. So it counts
    only where every checked sentence is like it.
    """
    flagged, unchecked = ([i.id for i in items if i.status == status] for status in ("flagged", "unassessed"))
    backed = len(items) - len(flagged) - len(unchecked)
    unfaithful = sum(any(claim.outcome == "flagged" for claim in trace.claims) for trace in traces)
    claims = [
        {
            "sentence": trace.sentence.id,
            "claim": claim.part.text,
            "result": claim.label,
            "reason": claim.answer.reason,
            "passages": [*map(source.quote_whole, claim.likeliest)] or source.quoted(claim.passages),
        }
        for trace in traces
        for claim in trace.claims
    ]
    miscited = [
        {claim.outcome for claim in t.claims} == {"backed"}
        for t, i in zip(traces, items, strict=True)
        if i.status == "flagged"
    ]
    faithful = backed or (len(miscited) if all(miscited) else 0)
    note = "" if faithful + unfaithful else "No statement was checked."
    return {
        "checked": Metric.share(len(items) - len(unchecked), len(items)),
        "backed": Metric.share(backed, len(items), flagged=flagged, unchecked=unchecked),
        "faithfulness": Metric.share(faithful, faithful + unfaithful, note, claims=claims),
    }
