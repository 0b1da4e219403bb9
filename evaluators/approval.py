"""The `decision` that the native report of an output has if it can be approved for showing."""

from collections.abc import Sequence

from evaluators.report import Report

_LISTED = 8


def withhold_approval(report: Report, reasons: Sequence[str], recommendation: str) -> None:
    """Record that the firm's own rules were not met, or that a failed call left that open."""
    decision = report.native["decision"]
    decision |= {"approved": False, "recommendation": recommendation}
    if report.status != "incomplete":
        more = [f"There are {len(reasons) - _LISTED:,} more."] if len(reasons) > _LISTED else []
        decision["issues"].append("It doesn't meet the firm's own rules.")
        decision["actions"].append(" ".join([*reasons[:_LISTED], *more]))
        decision["gatesMissed"].append("rules")
