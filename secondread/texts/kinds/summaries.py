"""A summary's metrics in words, the same on the report page and on the certificate."""

from evaluators.report import CHECKED_FOR_A_SCORE, Report
from evaluators.summaries import TITLES
from secondread import wording
from secondread.texts.kind import TextKind
from secondread.texts.metrics import MetricLine
from secondread.texts.statements import by_earlier_checks

_COUNTED = {
    "checked": "statements are backed or flagged",
    "backed": "statements are backed by the source",
    "faithfulness": "statements that were checked against the source are backed",
    "context_recall": "expected key facts are stated",
    "context_precision": "sentences are about the document",
    "grounding": "sentences are traced to a passage that bears them out",
    "coverage": "expected parts of the document are drawn on",
    "graph_utilization": "edges were traversed",
    "table_accuracy": "references to tables are right",
    "image_accuracy": "references to figures are right",
}
_EARLIER = {"faithfulness": "claims are supported by the source"}
"""What reports stored by 0.1.0 counted instead."""
_MEASURED = {
    "rouge_l": "Words in the same order as in the reference summary",
    "bleu": "Runs of words shared with the reference summary",
    "semantic_similarity": "Closeness in meaning to the reference summary",
}


def _lines(report: Report) -> list[MetricLine]:
    decision = report.native["decision"]
    values = report.metrics | {"overall": report.native["overallScore"]}
    weights = {name: weight for name, weight in decision["weights"].items() if values[name] is not None}
    proofs, checked = report.native["proof"], values.get("checked")
    if checked is not None and checked < CHECKED_FOR_A_SCORE:
        # These would rest on a few statements, and read as if they were true of the summary.
        withheld = ["overall", *decision["weights"]]
        values, weights = values | dict.fromkeys(withheld), {}
        proofs = proofs | {name: {"note": "Under half of the summary was checked."} for name in withheld}
    nouns = _COUNTED | _EARLIER if by_earlier_checks(report) else _COUNTED
    found = []
    for name, title in TITLES.items():
        if name not in values:
            continue
        value, gate, proof = values[name], decision["gates"].get(name), proofs.get(name, {})
        words = f"Grade {report.native['grade']}" if name == "overall" else _MEASURED.get(name, "")
        if proof.get("total"):
            words = f"{proof['count']:,} of {proof['total']:,} {nouns[name]}"
        gated = gate is not None and value is not None
        found.append(
            MetricLine(
                title=title,
                value=None if value is None else wording.percent(value),
                found="" if value is None else words,
                note=proof.get("note", "No score could be given." if value is None else "The weighted mean."),
                weight=wording.percent(weights[name] / sum(weights.values())) if weights.get(name) else "",
                gate=wording.percent(gate) if gated else "",
                met=_gate_met(value, gate, name in decision["gatesMissed"]),
            )
        )
    return found


def _gate_met(value: float | None, gate: float | None, missed: bool) -> bool | None:
    """A value that is under its gate and yet didn't miss it hangs on statements that were not checked."""
    if value is None or gate is None:
        return None
    return False if missed else round(value, 10) >= gate or None


def graph_figures(report: Report) -> str:
    graph = report.native["graph"]
    parts = [wording.counted(graph["nodeTypes"].get(type, 0), noun) for type, noun in _NOUNS.items()]
    pages = f" on {wording.counted(graph['pages'], 'page')}" if graph["pages"] else ""
    origin = "built from the document" if graph["built"] else "supplied with the summary"
    sizes = f"{wording.counted(graph['nodes'], 'node')} and {wording.counted(graph['edges'], 'edge')}"
    return f"{sizes}, {origin}: {', '.join(parts)}{pages}"


_NOUNS = {"section": "section", "paragraph": "paragraph", "table": "table", "image": "figure"}

TEXT = TextKind(
    noun="summary",
    titles=TITLES,
    metrics=_lines,
    sources=lambda report: [("Graph", graph_figures(report))],
    source_name=lambda report: str(report.native["source"]["hashOf"]),
)
