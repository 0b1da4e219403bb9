"""Checks the extractor's own confidence. That routes the extraction; only a missing quote is queued."""

from dataclasses import dataclass

from evaluators.report import Finding, Severity
from evaluators.requirements.model import Requirement
from evaluators.requirements.settings import Tiers
from evaluators.severities import is_muted


@dataclass(frozen=True)
class Confidence:
    grounding_issues: list[str]
    risk: Severity | None
    """The risk that the requirement is hallucinated."""
    flag: str | None
    findings: list[Finding]


def check_confidence(requirement: Requirement, tiers: Tiers, cites: bool = False) -> Confidence:
    """`cites` says that a reference stands in for the quote."""
    issues, findings = [], []
    if requirement.quote is None and not cites:
        issues += [] if is_muted("quote_missing") else ["no quote"]
        findings.append(Finding(check="quote_missing", severity="high", message="It quotes no source text."))
    confidence, iteration = requirement.confidence, requirement.iteration
    minimum = tiers.minimum(iteration)
    safe = tiers.iter1_safe if iteration == 1 else tiers.later_safe
    if confidence is None or confidence >= max(minimum, safe):
        return Confidence(issues, None, None, findings)
    low = confidence < minimum
    flag = f"confidence {confidence:g} is under {minimum if low else safe:g} on pass {iteration}"
    risks: tuple[Severity, Severity] = ("medium", "high") if iteration == 1 else ("high", "critical")
    check = "low_confidence" if low else "hallucination_risk"
    findings.append(Finding(check=check, severity="low", message=f"The extractor's own {flag}."))
    if is_muted(check):
        return Confidence(issues, None, None, findings)
    return Confidence([*issues, flag] if low else issues, risks[low], flag, findings)
