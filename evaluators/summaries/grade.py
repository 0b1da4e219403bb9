"""Turns the metrics into a score, a grade, and approval or the reasons against it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from evaluators.report import ReportStatus
from evaluators.summaries.model import Metric, on_pages
from evaluators.summaries.settings import Settings
from evaluators.text.words import shortened

TITLES = {
    "overall": "Overall score",
    "faithfulness": "Faithfulness",
    "answer_relevancy": "Relevancy",
    "context_recall": "Recall",
    "context_precision": "Precision",
    "grounding": "Grounding",
    "coverage": "Coverage",
    "graph_utilization": "Graph utilization",
    "table_accuracy": "Table references",
    "image_accuracy": "Figure references",
    "rouge_l": "ROUGE-L",
    "bleu": "BLEU",
    "semantic_similarity": "Semantic similarity",
}
_GRADES = {"A": 0.90, "B": 0.80, "C": 0.70, "D": 0.60}
_NAMED = 8


@dataclass(frozen=True)
class Issue:
    gate: str
    problem: str
    action: str


@dataclass(frozen=True)
class Decision:
    status: ReportStatus
    overall: float | None = None
    grade: str | None = None
    issues: Sequence[Issue] = ()


NO_CLAIMS = Decision(
    "flagged",
    issues=[
        Issue("claims", "The summary makes no claims.", "Write a summary that states what the source says.")
    ],
)


def grade_of(overall: float) -> str:
    return next((grade for grade, least in _GRADES.items() if overall >= least), "F")


def decide(metrics: Mapping[str, Metric], settings: Settings) -> Decision:
    weights = settings.weights.model_dump()
    known = {name: metric.value for name, metric in metrics.items() if metric.value is not None}
    total = sum(weight for name, weight in weights.items() if name in known)
    incomplete = any(metric.failed for metric in metrics.values())
    if total and not incomplete:
        # Rounded, or six metrics of 0.7 would come to 0.6999… and miss the gate.
        known["overall"] = round(sum(known[n] * w for n, w in weights.items() if n in known) / total, 10)
    issues = [
        _issue(name, known[name], least, metrics, weights)
        for name, least in settings.gates.model_dump().items()
        if name in known and round(known[name], 10) < least
    ]
    if contradicted := _claims(metrics, "contradicted"):
        problem = f"The source contradicts {len(contradicted)} of the summary's claims."
        issues.insert(0, Issue("contradiction", problem, f"Correct {_listed(contradicted)}"))
    if incomplete:
        return Decision("incomplete", issues=issues)
    if "overall" not in known:
        unweighed = Issue("overall", "No metric with a weight applies.", "Give another metric a weight.")
        return Decision("flagged", issues=[*issues, unweighed])
    grade = grade_of(known["overall"])
    status: ReportStatus = "passed" if not issues else "failed" if grade == "F" else "flagged"
    return Decision(status, known["overall"], grade, issues)


def _issue(
    name: str, value: float, least: float, metrics: Mapping[str, Metric], weights: dict[str, float]
) -> Issue:
    shown = round(value * 100, 1) if round(value, 3) < least else int(value * 10_000) / 100
    problem = f"{TITLES[name]}: {shown:g}%, under the {least * 100:g}% required."
    if name != "overall":
        return Issue(name, problem, _action(name, metrics))
    losses = {
        n: w * (1 - v) for n, w in weights.items() if n in metrics and (v := metrics[n].value) is not None
    }
    weakest = max(losses, key=losses.__getitem__)
    action = f"Most points are lost on {TITLES[weakest].lower()}. {_action(weakest, metrics)}"
    return Issue(name, problem, action)


def _action(name: str, metrics: Mapping[str, Metric]) -> str:
    def rows(key: str) -> list[dict[str, Any]]:
        return list(metrics[name].proof.get(key, []))

    match name:
        case "faithfulness":
            if unsupported := _claims(metrics, "not_stated"):
                return f"Remove, or reword as the source has it, {_listed(unsupported)}"
            ids = dict.fromkeys(row["sentence"] for row in rows("claims") if row["result"] == "contradicted")
            return f"Bring {', '.join(ids)} in line with the source."
        case "grounding":
            ids = dict.fromkeys(row["sentence"] for row in rows("sentences") if not row["grounded"])
            return f"Base {', '.join(ids)} on a passage that bears it out, and cite that passage."
        case "coverage":
            return f"Cover {_listed([describe(row) for row in rows('missed')])}."
        case "context_recall":
            facts = [f"“{shortened(row['text'], 200)}”" for row in rows("missed")]
            return f"Add {_listed(facts)}."
        case "context_precision":
            return f"Leave out {', '.join(row['sentence'] for row in rows('irrelevant'))}."
        case "answer_relevancy":
            far = sorted(rows("topics"), key=lambda row: row["similarity"])[:3]
            named = ", ".join(row["sentence"] for row in far)
            return f"Keep to the task and the document's main topics. Furthest off: {named}."
    faults = [f"{row['sentence']}: {row['fault']}" for row in rows("references") if row["fault"]]
    return f"Correct the reference in {_listed(faults)}"


def describe(node: dict[str, Any]) -> str:
    return f"“{node['name']}”" + (f" ({on_pages(node['pages'])})" if node["pages"] else "")


def _claims(metrics: Mapping[str, Metric], result: str) -> list[str]:
    rows = metrics["faithfulness"].proof.get("claims", [])
    return [
        f"{r['sentence']} “{shortened(r['claim'], 120)}” {r['reason']}" for r in rows if r["result"] == result
    ]


def _listed(entries: list[str]) -> str:
    more = f" and {len(entries) - _NAMED} more" if len(entries) > _NAMED else ""
    return (" " if all(entry.endswith(".") for entry in entries) else ", ").join(entries[:_NAMED]) + more
