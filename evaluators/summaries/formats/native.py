"""Writes the report in the shape that summarizing pipelines expect."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from evaluators.approval import withhold_approval
from evaluators.files.companions import sha256
from evaluators.report import Report
from evaluators.summaries.grade import Decision, describe, relaxed_gates
from evaluators.summaries.model import Metric, Summary
from evaluators.summaries.settings import Settings
from evaluators.text.statements import Aside
from evaluators.text.words import shortened

_GROUPS = {
    "ragas": {
        "faithfulness": "faithfulness",
        "answerRelevancy": "answer_relevancy",
        "contextRecall": "context_recall",
        "contextPrecision": "context_precision",
    },
    "custom": {
        "groundingScore": "grounding",
        "coverageScore": "coverage",
        "graphUtilization": "graph_utilization",
        "tableReferenceAccuracy": "table_accuracy",
        "imageReferenceAccuracy": "image_accuracy",
    },
    "benchmark": {"rougeL": "rouge_l", "bleuScore": "bleu", "semanticSimilarity": "semantic_similarity"},
}
METRICS = [name for group in _GROUPS.values() for name in group.values()] + ["checked", "backed"]
_AGAIN = "Write the summary again. State only what the source says."
_OUTCOMES = {
    "passed": ("Approved", "The summary meets every gate and may be shown."),
    "flagged": ("Needs review", "Have a person review the summary, or generate it again with the feedback."),
    "failed": ("Failed", "Generate the summary again with the feedback."),
    "incomplete": ("Incomplete", "The judge failed. Evaluate the summary again before deciding."),
}


def native(
    summary: Summary,
    metrics: Mapping[str, Metric],
    decision: Decision,
    asides: Sequence[Aside],
    settings: Settings,
) -> dict[str, Any]:
    _, recommendation = _OUTCOMES[decision.status]
    graph = summary.graph
    return {
        **{key: {k: metrics[name].value for k, name in group.items()} for key, group in _GROUPS.items()},
        "proof": {
            name: {"count": m.count, "total": m.total, "note": m.note, **m.proof}
            for name, m in metrics.items()
        },
        "overallScore": decision.overall,
        "grade": decision.grade,
        "decision": {
            "approved": decision.status == "passed",
            "issues": [issue.problem for issue in decision.issues],
            "actions": [issue.action for issue in decision.issues],
            "recommendation": recommendation,
            "qualityBadge": _badge(decision.status, decision.grade),
            "gates": settings.gates.model_dump(),
            "gatesMissed": [issue.gate for issue in decision.issues],
            "gatesRelaxed": relaxed_gates(settings),
            "weights": settings.weights.model_dump(),
        },
        "retryFeedback": _feedback(metrics, decision),
        "summary": {
            "text": summary.text,
            "sha256": sha256(summary.text),
            "headings": [aside.text for aside in asides if aside.kind in ("heading", "lead_in")],
            "asides": [{"kind": aside.kind, "span": list(aside.span)} for aside in asides],
        },
        "source": {"sha256": summary.source_hash, "hashOf": summary.source_name},
        "graph": {
            "built": graph.built,
            "nodes": len(graph.nodes),
            "edges": len(graph.edges),
            "pages": len({page for node in graph.nodes.values() for page in node.pages}),
            "nodeTypes": dict(sorted(Counter(node.type for node in graph.nodes.values()).items())),
        },
    }


def withhold(report: Report, reasons: Sequence[str]) -> None:
    """Take the approval back, for the reasons that the firm's own rules give."""
    native, (_, recommendation) = report.native, _OUTCOMES[report.status]
    withhold_approval(report, reasons, recommendation)
    if report.status == "incomplete":
        native |= {"overallScore": None, "grade": None, "retryFeedback": ""}
    else:
        texts = {f"{item.id}: ": f"“{item.text}” " for item in report.items}
        lines = [next((r.replace(id, texts[id], 1) for id in texts if r.startswith(id)), r) for r in reasons]
        earlier = native["retryFeedback"] or _AGAIN
        native["retryFeedback"] = "\n- ".join([f"{earlier}\n\nMeet the firm's own rules:", *lines])
    native["decision"]["qualityBadge"] = _badge(report.status, native["grade"])


def _badge(status: str, grade: str | None) -> str:
    return _OUTCOMES[status][0] + (f", grade {grade}" if grade else "")


def _feedback(metrics: Mapping[str, Metric], decision: Decision) -> str:
    """Write the feedback for a retry. It quotes sentences, since the summarizer doesn't know our ids."""
    if decision.status in ("passed", "incomplete"):
        return ""

    def rows(name: str, key: str) -> list[dict[str, Any]]:
        return list(metrics[name].proof.get(key, []))

    claims = rows("faithfulness", "claims")
    texts = {row["sentence"]: row["claim"] for row in reversed(claims)}
    failed = [row for row in claims if row["result"] in ("contradicted", "not_stated")]
    unchecked = [row for row in claims if row["result"] == "unassessed"]
    references = rows("table_accuracy", "references") + rows("image_accuracy", "references")
    parts = {
        "What fell short": [issue.problem for issue in decision.issues],
        "Correct or remove these claims": [_claim(row) for row in failed],
        "Word these claims as the source does, so that they can be checked": list(map(_claim, unchecked)),
        "Cite the passage that states": [
            f"“{texts[row['sentence']]}”"
            for row in rows("grounding", "sentences")
            if row["grounded"] is False and all(row["sentence"] != other["sentence"] for other in failed)
        ],
        "Correct these references": [
            f"“{texts[r['sentence']]}” {r['fault']}" for r in references if r["fault"]
        ],
        "Cover these parts of the source": [
            describe(row) for row in rows("coverage", "missed") if not unchecked
        ],
        "Consider these facts": [
            f"“{shortened(row['text'], 300)}”" for row in rows("context_recall", "missed") if not unchecked
        ],
    }
    listed = ["\n- ".join([f"{title}:", *lines]) for title, lines in parts.items() if lines]
    return "\n\n".join([_AGAIN, *listed])


def _claim(row: dict[str, Any]) -> str:
    nearest = [f" Nearest in the source: “{shortened(p['text'], 300)}”" for p in row["passages"][:1]]
    reason = "" if row["result"] == "unassessed" else f" {row['reason']}"
    return f"“{row['claim']}”{reason}{''.join(nearest)}"
