"""Writes the report in the shape that the pipeline expects, with percentages and negative deductions."""

from collections.abc import Mapping, Sequence
from typing import Any

from evaluators.citations.assessment import Assessed, Assessment
from evaluators.citations.checks.bookkeeping import Slip
from evaluators.citations.model import Extraction
from evaluators.citations.score import Outcome, Step
from evaluators.citations.settings import SAMPLED_CITATIONS, Settings
from evaluators.report import Report

Json = dict[str, Any]

_DEDUCTIONS = {
    "blockCitationAccuracy": "block_accuracy",
    "completeness": "completeness",
    "reconstructability": "reconstructability",
    "relationshipVerification": "relationships",
    "validationStats": "bookkeeping",
}
_STEP_KEYS = (
    "blockCitationValidation",
    "completenessTest",
    "reconstructabilityTest",
    "relationshipVerificationTest",
    "validationStatsCheck",
    "deductionBreakdown",
)


def heading(outcome: Outcome, summary: str, confidence: str, assessed: Assessed, settings: Settings) -> Json:
    approach = "Every teaching and every citation"
    if settings.sampling:
        approach = (
            f"Random sample (seed {settings.seed}), with up to {SAMPLED_CITATIONS} citations a teaching"
        )
    return {
        "verdict": outcome.verdict,
        "score": outcome.score,
        "recommendation": outcome.recommendation,
        "summary": summary,
        "confidence": confidence,
        "samplingStrategy": {
            "totalTeachings": len(assessed.teachings),
            "sampleSize": len(assessed.sample),
            "samplingApproach": approach,
            "sampledTeachingIds": [one.teaching.id for one in assessed.sample],
        },
    }


def withhold(report: Report, reasons: Sequence[str]) -> None:
    """Take the verdict back if a call failed. A flag alone doesn't change it, here as for any check."""
    if report.status == "incomplete":
        summary = "The judge failed on the firm's own questions, so there is no verdict."
        report.native |= dict.fromkeys(("verdict", "score", "recommendation"))
        report.native |= {"summary": summary, "confidence": "LOW"}
    else:
        report.native["summary"] += f" Flags raised by the firm's own rules: {len(reasons)}."


def without_steps(issues: list[str]) -> Json:
    return {**dict.fromkeys(_STEP_KEYS), "criticalIssues": issues, "majorIssues": [], "minorIssues": []}


def with_steps(
    steps: Mapping[str, Step], sample: Sequence[Assessment], totals: Sequence[Slip], extraction: Extraction
) -> Json:
    deductions = {key: -steps[name].deduction for key, name in _DEDUCTIONS.items()}
    parts = (
        _accuracy(steps["block_accuracy"], sample),
        _completeness(steps["completeness"], sample),
        _reconstructability(steps["reconstructability"], sample),
        _relationships(steps["relationships"], sample),
        _bookkeeping(steps["bookkeeping"], sample, totals, extraction),
        {**deductions, "totalDeductions": sum(deductions.values())},
    )
    issues = {
        f"{level}Issues": [step.issue for step in steps.values() if step.level == level]
        for level in ("critical", "major", "minor")
    }
    return dict(zip(_STEP_KEYS, parts, strict=True)) | issues


def _percent(rate: float | None) -> float | None:
    return None if rate is None else round(100 * rate, 2)


def _banded(step: Step, rate: str, examples: list[Json], **counts: int) -> Json:
    band = {"threshold": step.threshold, "status": step.status, "deduction": -step.deduction}
    return {**counts, rate: _percent(step.rate), **band, "examples": examples}


def _accuracy(step: Step, sample: Sequence[Assessment]) -> Json:
    checked = [(one.teaching.id, checked) for one in sample for checked in one.checked]
    examples = [
        {"teachingId": name, "blockId": c.citation.block_id, "test": f.check, "issue": f.message}
        for name, c in checked
        if not c.passes
        for f in c.findings[:1]
    ]
    passing = sum(c.passes for _, c in checked)
    return _banded(step, "accuracyRate", examples, citationsTested=len(checked), citationsPassing=passing)


def _completeness(step: Step, sample: Sequence[Assessment]) -> Json:
    examples = [
        {"teachingId": one.teaching.id, "missedBlockId": finding.suggestion, "issue": finding.message}
        for one in sample
        for finding in one.missed
    ]
    passing = sum(one.complete is True for one in sample)
    return _banded(step, "completenessRate", examples, teachingsSampled=len(sample), teachingsPassing=passing)


def _reconstructability(step: Step, sample: Sequence[Assessment]) -> Json:
    examples = [
        {"teachingId": one.teaching.id, "issue": finding.message, "note": one.grade}
        for one in sample
        for finding in one.unclear
    ]
    passing = sum(one.grade == "SUFFICIENT" for one in sample)
    counts = {"teachingsSampled": len(sample), "teachingsSufficient": passing}
    return _banded(step, "reconstructabilityRate", examples, **counts)


def _relationships(step: Step, sample: Sequence[Assessment]) -> Json:
    links = [(one.teaching.id, link) for one in sample for link in one.links]
    examples = [
        {"teachingId": name, f"{link.kind}Id": link.id, "issue": link.finding.message, "note": link.name}
        for name, link in links
        if link.finding
    ]
    counts = {
        f"{kind}s{result}": sum(link.kind == kind and bool(link.found) == found for _, link in links)
        for kind in ("provision", "decision")
        for result, found in (("Verified", True), ("NotFound", False))
    }
    return _banded(step, "verificationRate", examples, totalRelationshipsClaimed=len(links), **counts)


def _bookkeeping(
    step: Step, sample: Sequence[Assessment], totals: Sequence[Slip], extraction: Extraction
) -> Json:
    """Report the checks of the pipeline's own totals. One is null if the input gives nothing to check."""
    stated = [one.entry.validation for one in sample if one.entry and one.entry.validation]
    flags = sum(
        len(set(v.provisions_not_found_in_citations)) + len(set(v.decisions_not_found_in_citations))
        for v in stated
    )
    kinds = [slip.kind for one in sample for slip in one.slips]
    return {
        "statsPopulated": True if stated or extraction.totals else None,
        "mathCorrect": "sum" not in kinds if stated else None,
        "metadataAggregationCorrect": not totals if extraction.totals else None,
        "spotCheckAccuracy": _percent(1 - kinds.count("flag") / flags if flags else None),
        "status": step.status,
        "deduction": -step.deduction,
    }
