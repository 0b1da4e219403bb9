"""Decides whether an extraction passes, is retried or fails, and gives reasons and advice."""

from dataclasses import dataclass
from typing import Literal

from evaluators.report import Severity
from evaluators.requirements.model import Gate
from evaluators.requirements.settings import Thresholds, allowed
from evaluators.severities import is_muted

ALL_PASSED, NONE_FAILED = "All checks passed.", "No check failed."
_SEVERITY: dict[str, Severity] = {
    "coverage": "high",
    "testability": "high",
    "grounding": "medium",
    "dedup": "medium",
}


@dataclass(frozen=True)
class Tally:
    requirements: int
    coverage: float | None
    chunks_cited: int
    chunks: int | None
    untestable: int
    ungrounded: int
    hallucination_flags: int
    unique: int
    iteration: int
    gate: Gate | None
    by_provision: bool = False
    """Coverage counts provisions with a duty, and not chunks."""
    is_register: bool = False


@dataclass(frozen=True)
class Route:
    failure_type: str
    severity: Severity
    retryable: bool
    decision: Literal["pass", "retry", "fail"]
    reasons: dict[str, str]
    """A sentence for each limit that was broken, by the family of checks."""


def route(tally: Tally, limits: Thresholds) -> Route:
    reasons = _reasons(tally, limits)
    failing = [family for family in _SEVERITY if family in reasons]
    failure_type = "multi" if len(failing) > 1 else failing[0] if failing else "none"
    severity: Severity = "high" if len(failing) > 1 else _SEVERITY.get(failure_type, "low")
    if "hallucination" in reasons:
        severity, failure_type = "critical", failure_type if failing else "grounding"
    retryable = tally.iteration == 1 and bool(reasons) and set(reasons) <= {"coverage", "dedup"}
    return Route(
        failure_type, severity, retryable, "retry" if retryable else "fail" if reasons else "pass", reasons
    )


def _reasons(tally: Tally, limits: Thresholds) -> dict[str, str]:
    reasons = {}
    if not tally.requirements:
        reasons["coverage"] = "No requirements were extracted."
    elif tally.coverage is not None and tally.coverage < limits.coverage.min_ratio:
        reasons["coverage"] = f"{_cited(tally)}; the minimum is {_percent(limits.coverage.min_ratio)}."
    for family, count, limit in (
        ("testability", tally.untestable, limits.testability.max_issues),
        ("grounding", tally.ungrounded, limits.grounding.max_issues),
        ("hallucination", tally.hallucination_flags, limits.hallucination.max_flags),
    ):
        if count > allowed(limit, tally.requirements):
            reasons[family] = f"{_counted(tally)[family]}; the limit is {limit}."
    if tally.requirements and tally.unique / tally.requirements < limits.deduplication.min_ratio:
        least = _percent(limits.deduplication.min_ratio)
        reasons["dedup"] = f"{_counted(tally)['dedup']}; at least {least} must be."
    if tally.gate == "reject":
        reasons["gate"] = "The pipeline's own gate rejected the extraction."
    muted = {"dedup"} if is_muted("duplicate") else set()
    muted |= {family for family in reasons if is_muted(check_of(family))}
    return {family: reason for family, reason in reasons.items() if family not in muted}


def check_of(family: str) -> str:
    """Name the check that reports a family's broken limit."""
    return {"coverage": "coverage_low", "gate": "gate_rejected"}.get(family, "extraction_failed")


def _percent(share: float) -> str:
    return f"{round(share * 100, 1):g}%"


def _cited(tally: Tally) -> str:
    share = _percent(tally.coverage or 0)
    counted = "provisions are covered" if tally.by_provision else "chunks are cited"
    return f"{tally.chunks_cited:,} of {tally.chunks or 0:,} {counted} ({share})"


def _counted(tally: Tally) -> dict[str, str]:
    of = f"of {tally.requirements:,} requirements"
    distinct = _percent(tally.unique / max(1, tally.requirements))
    at_odds = "At odds with the law" if tally.is_register else "Unquoted, unsure or at odds with the source"
    return {
        "testability": f"Not testable as extracted: {tally.untestable:,} {of}",
        "grounding": f"{at_odds}: {tally.ungrounded:,} {of}",
        "hallucination": f"Hallucination risk, by confidence: {tally.hallucination_flags:,} {of}",
        "dedup": f"{tally.unique:,} {of} are distinct ({distinct})",
    }


def coverage_warning(tally: Tally, limits: Thresholds) -> str | None:
    if tally.coverage is None or tally.coverage >= limits.coverage.warning_ratio:
        return None
    return f"{_cited(tally)}; the aim is {_percent(limits.coverage.warning_ratio)}."


def suggestions(tally: Tally, routed: Route, limits: Thresholds) -> list[str]:
    """Return advice for each problem found, even one that stays within its limit."""
    counted = _counted(tally)
    found = {
        "coverage": coverage_warning(tally, limits),
        "testability": tally.untestable and f"{counted['testability']}.",
        "grounding": tally.ungrounded and f"{counted['grounding']}.",
        "hallucination": tally.hallucination_flags and f"{counted['hallucination']}.",
        "dedup": tally.unique < tally.requirements and f"{counted['dedup']}.",
    } | routed.reasons
    advice = {
        "coverage": "Extract again from the chunks that nothing cites.",
        "testability": "Have the prompt ask for each rule type's attributes, and leave definitions out.",
        "grounding": "Have the extractor quote word for word, and review what differs from the source.",
        "hallucination": "Check them against the source before they are used.",
        "dedup": "Merge true duplicates, and read pairs that differ in a figure, a negation or must/may.",
        "gate": "Mend what the gate found, then extract again.",
    }
    if tally.is_register:
        advice |= {
            "coverage": "Add rows for the duties that are missing, or limit coverage in the settings.",
            "testability": "Leave definitions out.",
            "grounding": "Review the rows that differ from the law.",
        }
    return [f"{problem} {advice[family]}" for family, problem in found.items() if problem]
