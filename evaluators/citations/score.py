"""Turns the steps' rates into deductions, a score and a verdict."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Level = Literal["minor", "major", "critical"]

NOT_CHECKED = "not checked"
"""The `threshold` of a step in which no teaching was checked."""
_FLOORS = (95, 85, 70, 0)
_THRESHOLDS = ("95% or more", "85% to under 95%", "70% to under 85%", "under 70%")
_STATUSES = ("PASS", "ACCEPTABLE", "MAJOR_ISSUE", "FAIL")
_BANDS: dict[str, tuple[tuple[int, Level | None], ...]] = {
    "block_accuracy": ((0, None), (5, "minor"), (15, "major"), (15, "critical")),
    "completeness": ((0, None), (5, "minor"), (15, "major"), (15, "critical")),
    "reconstructability": ((0, None), (5, "minor"), (15, "major"), (20, "major")),
    "relationships": ((0, None), (5, "minor"), (10, "major"), (15, "major")),
}
_COUNTED = {
    "block_accuracy": "citations quote their block correctly",
    "completeness": "teachings cite every block that they need",
    "reconstructability": "checked teachings can be understood from their cited blocks",
    "relationships": "linked provisions and decisions are named in a cited block",
}
_CRITICAL_CAP = 49


@dataclass(frozen=True)
class Step:
    """The result of one step, and what it deducts from the score."""

    name: str
    rate: float | None = None
    threshold: str = "nothing to count"
    status: str | None = "PASS"
    deduction: int = 0
    level: Level | None = None
    issue: str = ""


@dataclass(frozen=True)
class Outcome:
    score: int | None
    verdict: str | None
    recommendation: str | None


def rated(name: str, results: Sequence[bool | None]) -> Step:
    """Rate a step by its share of passes. A None marks a judge failure and leaves the step unrated."""
    if None in results:
        return Step(name, threshold="not assessed", status=None)
    if not results:
        return Step(name)
    passing, total = results.count(True), len(results)
    band = next(index for index, floor in enumerate(_FLOORS) if passing * 100 >= floor * total)
    deduction, level = _BANDS[name][band]
    issue = f"{passing} of {total} {_COUNTED[name]} ({passing / total:.1%})."
    return Step(name, passing / total, _THRESHOLDS[band], _STATUSES[band], deduction, level, issue)


def reconstructability(grades: Sequence[str | None]) -> Step:
    """Rate the teachings that were checked. The others count neither for nor against the score."""
    checked = [grade for grade in grades if grade != "UNCHECKED"]
    if grades and not checked:
        return Step("reconstructability", threshold=NOT_CHECKED, status=None)
    return rated("reconstructability", [None if one is None else one == "SUFFICIENT" for one in checked])


def bookkeeping(per_teaching: Sequence[int], in_totals: int) -> Step:
    slips = sum(per_teaching) + in_totals
    if not slips:
        return Step("bookkeeping")
    issue = f"The pipeline's own counts have {slips} slip{'s' * (slips > 1)}."
    widespread = len(per_teaching) > 1 and 2 * sum(map(bool, per_teaching)) > len(per_teaching)
    if slips > 2 or widespread:
        return Step("bookkeeping", status="MAJOR_ISSUES", deduction=10, level="major", issue=issue)
    return Step("bookkeeping", status="MINOR_ISSUES", deduction=5, level="minor", issue=issue)


def outcome(steps: Sequence[Step]) -> Outcome:
    score = 100 - sum(step.deduction for step in steps)
    if any(step.level == "critical" for step in steps):
        return Outcome(min(score, _CRITICAL_CAP), "FAIL", "REVIEW_SAMPLES")
    if score >= 80 and not any(step.level == "major" and step.name != "relationships" for step in steps):
        return Outcome(score, "PASS", "PROCEED")
    return Outcome(score, "REVIEW_REQUIRED", "FIX_PROMPT" if score >= 70 else "REVIEW_SAMPLES")


def broken_structure(kinds: int) -> Outcome:
    return Outcome(max(20 - 5 * (kinds - 1), 0), "FAIL", "REVIEW_SAMPLES")
