"""A sentence as the item that a reviewer decides on, and the findings on the summary as a whole."""

from collections.abc import Mapping, Sequence

from evaluators.document import Span
from evaluators.judges.reach import language_findings
from evaluators.report import Finding, Item, Mark, Severity
from evaluators.search.provisions import Provision
from evaluators.summaries.checks.grounding import Trace
from evaluators.summaries.checks.references import Reference
from evaluators.summaries.grade import Decision, describe
from evaluators.summaries.model import Grounding, Metric, Summary
from evaluators.summaries.source import Source
from evaluators.text.words import shortened

_FINDINGS_LISTED = 20
_PROVISIONS_SHOWN = 3


def item_of(
    trace: Trace, references: Sequence[Reference], irrelevant: Finding | None, source: Source
) -> Item:
    sentence, blocks = trace.sentence, source.summary.blocks
    findings = [
        *(finding for claim in trace.claims for finding in claim.findings),
        *(r.finding for r in references),
        *trace.findings,
        irrelevant,
    ]
    targets = [block.id for reference in references if reference.node for block in reference.node.blocks]
    likeliest = _likeliest(trace, source)
    decided = list(dict.fromkeys(s for c in trace.claims if not c.likeliest for s in c.passages))
    to_read = source.within(span for provision in likeliest for span in (*provision.spans, *provision.lead))
    cited = [block.id for block in trace.cited.blocks] or [span.block for span in decided]
    # A table is marked once, and not in each of its cells.
    named = (blocks[id] for id in reversed([*cited, *targets]))
    whole = reversed({block.cell[0] if block.cell else block.id: block for block in named}.values())
    marks = [
        *(Mark(role="mismatch", span=span) for claim in trace.claims for span in claim.mismatches),
        *(Mark(role="suggested", span=span) for span in to_read),
        *(Mark(role="snippet", span=span) for span in decided),
        *(Mark(role="cited", span=Span.whole(block)) for block in whole),
    ]
    passages = [*map(source.quote_whole, likeliest), *source.quoted(decided)]
    differs = [span for claim in trace.claims for span in claim.differs]
    differs += [reference.pointer.span for reference in references if reference.fault]
    start = sentence.span[0]
    unchecked = [claim.answer.reason for claim in trace.claims if claim.outcome == "unchecked"]
    if not unchecked and trace.grounded is None:
        unchecked = ["The judge can't tell whether what it cites says this."]
    return Item.of(
        sentence.id,
        sentence.text,
        filter(None, findings),
        evidence={
            "source": source.summary.source_hash,
            "passages": [passage["text"] for passage in passages],
            "cited": [block.text for block in trace.cited.blocks],
        },
        assessed=not unchecked,
        queue_unchecked=True,
        marks=marks,
        details={
            "span": list(sentence.span),
            "differs": sorted([first - start, last - start] for first, last in differs),
            "claims": [
                {"text": c.part.text, "result": c.label, "reason": c.answer.reason} for c in trace.claims
            ],
            "passages": passages,
            "why_unchecked": next(iter(unchecked), None),
            "grounded": trace.grounded,
            "cited": [
                {
                    "name": node.provision or node.name,
                    "pages": node.pages,
                    "block": node.blocks[0].id if node.blocks else None,
                }
                for node in trace.cited.nodes
            ],
            "references": [
                {
                    "name": r.pointer.words,
                    "fault": r.fault,
                    "block": r.node.blocks[0].id if r.node and r.node.blocks else None,
                }
                for r in references
            ],
        },
    )


def _likeliest(trace: Trace, source: Source) -> list[Provision]:
    """Return what to read where a claim has no passage of its own.

    The sentence as a whole tells most, so its best provision leads, and then each claim's.
    """
    open_claims = [claim.likeliest for claim in trace.claims if claim.likeliest]
    if not open_claims or len(trace.claims) == 1:
        return next(iter(open_claims), [])
    whole = source.statement(trace.sentence.whole.text).likeliest(_PROVISIONS_SHOWN)
    ranked = [*whole[:1], *(own[0] for own in open_claims), *whole[1:]]
    return list(dict.fromkeys(ranked))[: max(_PROVISIONS_SHOWN, len(open_claims))]


def report_findings(
    summary: Summary,
    metrics: Mapping[str, Metric],
    decision: Decision,
    items: Sequence[Item],
    strays: Sequence[Grounding],
) -> list[Finding]:
    """What is missed needs a person only where a gate was missed through it."""
    missed = {issue.gate: issue for issue in decision.issues}
    explained = any(item.status != "passed" for item in items)
    # What a sentence that was not checked covers is unknown, so nothing can be called left out.
    listed = 0 if any(item.status == "unassessed" for item in items) else _FINDINGS_LISTED

    def evidence(block: str | None) -> list[Span]:
        return [Span.whole(summary.blocks[block])] if block else []

    of_nodes: Severity = "medium" if "coverage" in missed else "low"
    findings = [
        Finding(
            check="node_missed",
            severity=of_nodes,
            message=f"Nothing in the summary draws on {describe(row)}.",
            evidence=evidence(row["block"]),
        )
        for row in metrics["coverage"].proof.get("missed", [])[:listed]
    ]
    findings += [
        Finding(
            check="fact_missed",
            severity="low",
            message=f"The summary doesn't state: “{shortened(row['text'], 300)}”",
            evidence=evidence(row.get("block")),
        )
        for row in metrics["context_recall"].proof.get("missed", [])[:listed]
    ]
    findings += [
        Finding(
            check="grounding_unmatched",
            severity="low",
            message="Sources are listed for a statement that isn't in the summary: "
            + (f"“{shortened(entry.statement, 120)}”" if entry.statement else f"number {entry.index}."),
        )
        for entry in strays[:_FINDINGS_LISTED]
    ]
    findings += language_findings(summary.language, summary.source_language)
    for gate, issue in missed.items():
        if gate != "coverage" and not explained:
            check = "no_claims" if gate == "claims" else "gate_missed"
            findings.append(
                Finding(check=check, severity="medium", message=f"{issue.problem} {issue.action}")
            )
    return findings
