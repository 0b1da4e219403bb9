"""Evaluates a use case under a norm, and builds the report."""

from collections.abc import Iterator

from evaluators.judges import Judge
from evaluators.judges.counsel import counsel_of
from evaluators.norms.formats.native import native
from evaluators.norms.formats.reader import Docket, Request
from evaluators.norms.formats.wire import cited
from evaluators.norms.items import items_of
from evaluators.norms.logic.answer_sheet import Sheet
from evaluators.norms.logic.inquiry import inquire
from evaluators.norms.logic.reading import Reading
from evaluators.norms.logic.timing import spelled, timing_of
from evaluators.norms.settings import Settings
from evaluators.report import Finding, Item, Report, ReportStatus, Severity, in_force


def evaluate(request: Request, judge: Judge, settings: Settings) -> Report:
    docket = request.docket or Docket([request.tree])
    if docket.heard is None or docket.heard[0] != judge:
        sheet = Sheet(dict(request.rulings))
        counsel = counsel_of(judge, request.case.text)
        inquire(docket.trees, request.case.text, sheet, counsel, request.mode or settings.mode)
        docket.heard = judge, sheet
    return report_on(request, Reading(request.tree, docket.heard[1]), judge.name, settings)


def report_on(request: Request, reading: Reading, judge: str, settings: Settings) -> Report:
    """Build the report on a reading, which must be finished."""
    items = items_of(reading, request.case, settings)
    findings = in_force(_findings(request, reading, items))
    flagged = any(item.status == "flagged" for item in items) or any(f.flags for f in findings)
    status: ReportStatus = "incomplete" if reading.failures else "flagged" if flagged else "passed"
    norm = request.tree.norm
    return Report(
        kind="norms",
        subject=request.subject,
        status=status,
        score=None,
        judge=judge,
        metrics={"confidence": reading.confidence},
        findings=findings,
        items=items,
        native=native(reading, request.notice, request.as_of),
        tags={"norm": norm.id, "rule_type": norm.type, "outcome": reading.outcome},
        failures=reading.failures,
        documents=[request.case.document],
    )


def _findings(request: Request, reading: Reading, items: list[Item]) -> Iterator[Finding]:
    tree, timing = reading.tree, timing_of(reading, request.as_of)
    if reading.value and tree.norm.type == "prohibition":
        articles = cited(tree.norm.article_refs)
        later = (
            f" from {spelled(timing.binds_from)}"
            if timing.binds_from and timing.status == "binds_from"
            else ""
        )
        yield Finding(
            check="prohibition_applies",
            severity="critical",
            message=f"On these answers the prohibition applies{later}: {tree.title}"
            + (f" ({articles})." if articles else "."),
            evidence=[mark.span for item in items for mark in item.marks if mark.role == "snippet"],
        )
    if reading.value is None and all(item.status != "flagged" for item in items):
        message = "Whether this norm applies can't be told until the missing facts are found out."
        yield Finding(check="facts_missing", severity="medium", message=message)
    for text in timing.disputed:
        # A person must look when another reading would prohibit the practice.
        severity: Severity = "medium" if tree.norm.type == "prohibition" else "low"
        yield Finding(check="reading_disputed", severity=severity, message=text)
    if timing.date_doubt:
        yield Finding(check="date_uncertain", severity="low", message=timing.date_doubt)
    for name in request.unused:
        message = f"The answer to {name} was not used: that question has been replaced by another."
        yield Finding(check="answer_retired", severity="low", message=message)
    for ref in dict.fromkeys(tree.unresolved.values()):
        message = f"The shared primitive {ref} wasn't loaded, so the norm's own question stood in for it."
        yield Finding(check="ref_not_loaded", severity="low", message=message)
