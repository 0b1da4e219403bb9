"""What a firm's glossary and rubrics read of an extraction, and how their failure reaches the router."""

from collections.abc import Sequence

from evaluators.glossary import Texts
from evaluators.report import Item, Report
from evaluators.requirements.model import Extraction
from evaluators.requirements.routing import ALL_PASSED, NONE_FAILED


def texts(extraction: Extraction) -> Texts:
    output = "\n".join(requirement.description for requirement in extraction.requirements)
    return Texts(output, extraction.source.document.blocks if extraction.source else ())


def describe(item: Item) -> str:
    """Return a requirement with its attributes and, for a register's row, its other cells."""
    cells = {
        name: cell
        for key in ("attributes", "cells", "kept")
        for name, cell in item.details.get(key, {}).items()
    }
    return "\n".join([item.text, *(f"{name}: {cell}" for name, cell in cells.items())])


def withhold(report: Report, reasons: Sequence[str]) -> None:
    """A flag alone doesn't change the route, here as for any check. A failed call is no pass."""
    native = report.native
    advice = f"Flags raised by the firm's own rules: {len(reasons):,}. Read them."
    if report.status == "incomplete":
        advice = f"The judge failed on the firm's own questions: {reasons[0]} Evaluate again."
        native["judge_failures"] = list(reasons)
        if native["router_decision"] == "pass":
            native["router_decision"] = "fail"
            native["router_reasons"].insert(0, "The judge failed, so this is no pass.")
    kept = [one for one in native["remediation_suggestions"] if one not in (ALL_PASSED, NONE_FAILED)]
    native["remediation_suggestions"] = [*kept, advice]
