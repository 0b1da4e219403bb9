"""Evaluates one decision's extraction and builds its report."""

import re
from collections.abc import Sequence
from dataclasses import replace

from evaluators.citations import score
from evaluators.citations.assessment import Assessed, Assessment, assess
from evaluators.citations.checks.bookkeeping import total_slips
from evaluators.citations.checks.structure import Defect, defects
from evaluators.citations.decision import Decision
from evaluators.citations.formats import native
from evaluators.citations.items import item
from evaluators.citations.model import Extraction
from evaluators.citations.score import Outcome, Step
from evaluators.citations.settings import Settings
from evaluators.glossary import Texts
from evaluators.judges import Judge
from evaluators.report import (
    CHECKED_FOR_A_SCORE,
    Finding,
    Item,
    Report,
    ReportStatus,
    are_muted,
    share_checked,
)

_COURT = re.compile(r"[A-Z]+:[A-Z]{2}:([^:]+):")
_VERDICTS = {
    "PASS": "The citations pass.",
    "REVIEW_REQUIRED": "The citations need a review.",
    "FAIL": "The citations are not fit to publish.",
}


def evaluate(extraction: Extraction, judge: Judge, settings: Settings) -> Report:
    source, broken = Decision(extraction.document), defects(extraction)
    assessed = assess(extraction, source, judge, settings)
    tags = {"language": source.language} | ({"court": court[1]} if (court := _COURT.match(source.id)) else {})
    items = [
        item(one, [defect for defect in broken if defect.teaching_id == one.teaching.id], source, tags)
        for one in assessed.teachings
    ]
    in_totals = list(total_slips(extraction))
    slips = [slip for slip in in_totals if not are_muted([slip.finding])]
    sample = list(map(_without_muted, assessed.sample))
    steps = _steps(sample, len(slips))
    exact = score.rated("block_accuracy", [c.exact for one in sample for c in one.checked])
    metrics = {name: step.rate for name, step in steps.items() if name != "bookkeeping"}
    metrics["block_accuracy_exact"] = exact.rate
    findings = [*map(_structure_finding, broken), *assessed.findings]
    findings += [slip.finding for slip in in_totals]
    if broken:
        outcome = score.broken_structure(len({defect.kind for defect in broken}))
        issues = [finding.message for finding in findings[: len(broken)]]
        body, metrics = native.without_steps(issues), dict.fromkeys(metrics)
    else:
        outcome = score.outcome(list(steps.values())) if items else Outcome(None, "PASS", "PROCEED")
        issues = [step.issue for step in steps.values() if step.level]
        body = native.with_steps(steps, sample, slips, extraction)
    if assessed.failures:
        outcome = Outcome(None, None, None)
    status = _status(outcome, items)
    if outcome.verdict in ("REVIEW_REQUIRED", "FAIL") and not broken and not _flagged(items):
        message = f"No teaching has a serious fault, but the small ones add up. {' '.join(issues)}"
        findings.append(Finding(check="small_faults", severity="medium", message=message))
    summary, confidence = _summary(outcome, items, issues), _confidence(assessed, items, judge)
    return Report(
        kind="citations",
        subject=source.id,
        status=status,
        score=outcome.score,
        judge=judge.name,
        metrics=metrics | {"checked": share_checked(items)},
        findings=findings,
        items=items,
        native=native.heading(outcome, summary, confidence, assessed, settings) | body,
        tags=tags,
        failures=assessed.failures,
        documents=[extraction.document],
    )


def texts(extraction: Extraction) -> Texts:
    return Texts("\n".join(teaching.text for teaching in extraction.teachings), extraction.document.blocks)


def _without_muted(one: Assessment) -> Assessment:
    """Leave out what only muted checks object to, so that it counts neither for nor against the score."""
    return replace(
        one,
        checked=[checked for checked in one.checked if checked.passes or not are_muted(checked.findings)],
        links=[link for link in one.links if not are_muted([link.finding])],
        slips=[slip for slip in one.slips if not are_muted([slip.finding])],
        grade="UNCHECKED" if are_muted(one.unclear) else one.grade,
    )


def _steps(sample: Sequence[Assessment], slips_in_totals: int) -> dict[str, Step]:
    steps = [
        score.rated("block_accuracy", [checked.passes for one in sample for checked in one.checked]),
        score.rated("completeness", [one.complete for one in sample if not are_muted(one.missed)]),
        score.reconstructability([one.grade for one in sample]),
        score.rated("relationships", [bool(link.found) for one in sample for link in one.links]),
        score.bookkeeping([len(one.slips) for one in sample], slips_in_totals),
    ]
    return {step.name: step for step in steps}


def _structure_finding(defect: Defect) -> Finding:
    if defect.teaching_id is None:
        return Finding(check="structure", severity="high", message=defect.message)
    # The teaching's own item is flagged, so the report needn't be queued as well.
    return Finding(check="structure", severity="low", message=f"{defect.teaching_id}: {defect.message}")


def _flagged(items: Sequence[Item]) -> int:
    return sum(one.status == "flagged" for one in items)


def _status(outcome: Outcome, items: Sequence[Item]) -> ReportStatus:
    if outcome.verdict is None:
        return "incomplete"
    if outcome.verdict == "FAIL":
        return "failed"
    return "flagged" if outcome.verdict == "REVIEW_REQUIRED" or _flagged(items) else "passed"


def _confidence(assessed: Assessed, items: Sequence[Item], judge: Judge) -> str:
    if not assessed.teachings or assessed.failures:
        return "LOW"
    whole = all(one.sampled and len(one.checked) == len(one.citations) for one in assessed.teachings)
    if whole and (share_checked(items) or 0) >= CHECKED_FOR_A_SCORE:
        return judge.confidence
    return "MEDIUM" if judge.confidence == "HIGH" else "LOW"


def _summary(outcome: Outcome, items: Sequence[Item], issues: Sequence[str]) -> str:
    if outcome.verdict is None:
        return "The judge failed on some questions, so there is no verdict. What could be computed is shown."
    if outcome.verdict == "PASS" and not items:
        return "The decision has no teachings, so there are no citations to check."
    flagged = f"Teachings flagged for a reviewer: {_flagged(items)} of {len(items)}."
    unchecked = sum(one.status == "unassessed" for one in items)
    left = [f"Teachings not checked against the court's words: {unchecked}."] if unchecked else []
    return " ".join([_VERDICTS[outcome.verdict], *issues[:5], flagged, *left])
