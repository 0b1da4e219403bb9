"""Turns the metrics into a score, a grade, and approval or the reasons against it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from evaluators.report import CHECKED_FOR_A_SCORE, ReportStatus
from evaluators.summaries.model import Metric, on_pages
from evaluators.summaries.settings import Gates, Settings
from evaluators.text.words import shortened

TITLES = {
    "overall": "Overall score",
    "checked": "Checked",
    "backed": "Backed",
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
_READ_THEM = "Read the open statements beside their passages, or evaluate it with a judge that reads meaning."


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


REFUSED = Decision(
    "flagged",
    issues=[Issue("claims", "The model declined to answer, so there is nothing to score.", "Ask it again.")],
)
_OF_BACKED_ONLY = ("coverage", "context_recall", "answer_relevancy")
"""These rise if a sentence that was not checked turns out to be right."""


def grade_of(overall: float) -> str:
    return next((grade for grade, least in _GRADES.items() if overall >= least), "F")


def decide(metrics: Mapping[str, Metric], settings: Settings) -> Decision:
    weights = settings.weights.model_dump()
    known = {name: metric.value for name, metric in metrics.items() if metric.value is not None}
    incomplete = any(metric.failed for metric in metrics.values())
    scored = known["checked"] >= CHECKED_FOR_A_SCORE
    if scored and not incomplete and (overall := _mean(known, weights)) is not None:
        known["overall"] = overall
    # Unchecked sentences withhold approval through one gate, and never count as a fault through another.
    at_best = known | {name: 1.0 for name in _OF_BACKED_ONLY if name in known and known["checked"] < 1}
    if "overall" in known:
        at_best["overall"] = _mean(at_best, weights) or 0.0
    gates = settings.gates.model_dump()
    strict = known if known["backed"] >= gates["backed"] else at_best
    issues = [
        _issue(name, known[name], least, metrics, weights)
        for name, least in gates.items()
        if name in known and round(strict[name], 10) < least and (scored or name not in weights)
    ]
    if contradicted := _claims(metrics, "contradicted"):
        problem = f"The source contradicts {len(contradicted)} of the summary's claims."
        issues.insert(0, Issue("contradiction", problem, f"Correct {_listed(contradicted)}"))
    if incomplete:
        return Decision("incomplete", issues=issues)
    if not scored:
        few = Issue("checked", "Under half of it was checked, so it has no score.", _READ_THEM)
        return Decision("flagged", issues=[*issues, few])
    if "overall" not in known:
        unweighed = Issue("overall", "No metric with a weight applies.", "Give another metric a weight.")
        return Decision("flagged", issues=[*issues, unweighed])
    status: ReportStatus = "flagged" if grade_of(at_best["overall"]) != "F" else "failed"
    return Decision(status if issues else "passed", known["overall"], grade_of(known["overall"]), issues)


def relaxed_gates(settings: Settings) -> list[str]:
    """Name the gates that the settings put under their defaults."""
    defaults = Gates().model_dump()
    return [name for name, least in settings.gates.model_dump().items() if least < defaults[name]]


def _mean(known: Mapping[str, float], weights: Mapping[str, float]) -> float | None:
    total = sum(weight for name, weight in weights.items() if name in known)
    # Rounded, or six metrics of 0.7 would come to 0.6999… and miss the gate.
    return round(sum(known[n] * w for n, w in weights.items() if n in known) / total, 10) if total else None


def _issue(
    name: str, value: float, least: float, metrics: Mapping[str, Metric], weights: dict[str, float]
) -> Issue:
    shown = round(value * 100, 1) if round(value, 3) < least else int(value * 10_000) / 100
    problem = f"{TITLES[name]}: {shown:g}%, under the {least * 100:g}% required."
    if name == "backed":
        return Issue(name, _open_statements(metrics[name]), _action(name, metrics))
    if name != "overall":
        return Issue(name, problem, _action(name, metrics))
    losses = {
        n: w * (1 - v) for n, w in weights.items() if n in metrics and (v := metrics[n].value) is not None
    }
    weakest = max(losses, key=losses.__getitem__)
    action = f"Most points are lost on {TITLES[weakest].lower()}. {_action(weakest, metrics)}"
    return Issue(name, problem, action)


def _open_statements(backed: Metric) -> str:
    counts = {"flagged": len(backed.proof["flagged"]), "not checked": len(backed.proof["unchecked"])}
    parts = [f"{count:,} {'is' if count == 1 else 'are'} {what}" for what, count in counts.items() if count]
    return f"Not every statement is backed: of {backed.total:,}, {' and '.join(parts)}."


def _action(name: str, metrics: Mapping[str, Metric]) -> str:
    def rows(key: str) -> list[dict[str, Any]]:
        return list(metrics[name].proof.get(key, []))

    match name:
        case "backed":
            flagged = metrics[name].proof["flagged"]
            mend = [f"Correct or approve {_listed(flagged)}."] if flagged else []
            return " ".join(mend + [_READ_THEM] * bool(rows("unchecked")))
        case "faithfulness":
            if unsupported := _claims(metrics, "not_stated"):
                return f"Remove, or reword as the source has it, {_listed(unsupported)}"
            ids = dict.fromkeys(row["sentence"] for row in rows("claims") if row["result"] == "contradicted")
            return f"Bring {', '.join(ids)} in line with the source."
        case "grounding":
            ids = dict.fromkeys(row["sentence"] for row in rows("sentences") if row["grounded"] is False)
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
