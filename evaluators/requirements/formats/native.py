"""Writes the report in the shape that the extraction pipeline's router reads."""

from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime
from statistics import fmean
from typing import Any

from evaluators.report import in_force
from evaluators.requirements.checks.coverage import Coverage, schema_coverage
from evaluators.requirements.checks.duplicates import Duplicates
from evaluators.requirements.items import Assessment
from evaluators.requirements.model import Extraction
from evaluators.requirements.routing import Route


def native_report(
    extraction: Extraction,
    assessments: list[Assessment],
    coverage: Coverage,
    duplicates: Duplicates,
    routed: Route,
    suggestions: list[str],
    failures: list[str],
    unchecked: int,
) -> dict[str, Any]:
    if failures and routed.decision == "pass":
        routed = replace(routed, decision="fail", reasons={"judge": "The judge failed, so this is no pass."})
    requirements = extraction.requirements
    left_open = [
        f"Not checked against a source: {unchecked:,} of {len(requirements):,} requirements."
    ] * bool(unchecked)
    confidences = [r.confidence for r in requirements if r.confidence is not None]
    return {
        "total_chunks": coverage.total,
        "chunks_processed": coverage.cited,
        "chunks_with_zero_extractions": coverage.uncited,
        "coverage_ratio": coverage.ratio,
        "total_requirements": len(requirements),
        "requirements_by_type": dict(Counter(requirement.rule_type for requirement in requirements)),
        "avg_confidence": fmean(confidences) if confidences else None,
        **_issues(assessments),
        "unique_requirement_count": duplicates.unique_count,
        "potential_duplicates": [
            [requirements[one].id, requirements[other].id, round(similarity, 3)]
            for one, other, similarity in duplicates.pairs
        ],
        "potential_duplicate_count": duplicates.pair_count,
        "dedup_ratio": duplicates.unique_count / len(requirements) if requirements else None,
        "schema_entities": len(extraction.entities),
        "schema_coverage": schema_coverage(extraction),
        "failure_type": routed.failure_type,
        "failure_severity": routed.severity,
        "is_retryable": routed.retryable,
        "router_decision": routed.decision,
        "router_reasons": [*routed.reasons.values(), *left_open],
        "unchecked_requirements": unchecked,
        "judge_failures": failures,
        "gate_decision": extraction.gate,
        "quotes_verified": extraction.source is not None,
        "remediation_suggestions": suggestions,
        "eval_timestamp": datetime.now(UTC).isoformat(timespec="seconds"),
        "extraction_iteration": extraction.iteration,
        "prompt_version": extraction.prompt_version,
        "coverage_map": coverage.map,
    }


def _issues(assessments: list[Assessment]) -> dict[str, list[dict[str, Any]]]:
    testability: list[dict[str, Any]] = []
    grounding: list[dict[str, Any]] = []
    flags: list[dict[str, Any]] = []
    source: list[dict[str, Any]] = []
    for assessment in assessments:
        name, confidence = assessment.requirement.id, assessment.confidence
        if issues := assessment.testability.issues:
            testability.append(
                {"req_id": name, "issues": issues, "severity": "high" if issues[1:] else "medium"}
            )
        if issues := confidence.grounding_issues:
            severity = "medium" if assessment.requirement.quote else "high"
            grounding.append({"req_id": name, "issues": issues, "severity": severity})
        if confidence.risk:
            flags.append({"req_id": name, "flags": [confidence.flag], "risk": confidence.risk})
        source += [
            {
                "req_id": name,
                "check": finding.check,
                "issues": [finding.message],
                "severity": finding.severity,
            }
            for finding in in_force(assessment.source_findings)
        ]
    return {
        "testability_issues": testability,
        "grounding_issues": grounding,
        "hallucination_flags": flags,
        "source_issues": source,
    }
