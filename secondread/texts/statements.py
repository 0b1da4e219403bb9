"""A text's statements as its certificate tells of them: counted, open, or shown and not judged."""

from collections import Counter
from dataclasses import dataclass

from evaluators.report import Item, Report
from secondread import wording
from secondread.texts.approval import Approval
from secondread.texts.kind import TextKind, text_kind
from secondread.texts.running import checked_text
from secondread.unchecked import why_unchecked

_ASIDES = {"heading": "heading", "lead_in": "lead-in", "chat": "remark", "refusal": "refusal"}


@dataclass(frozen=True)
class OpenStatement:
    id: str
    text: str
    outcome: str
    reason: str


def by_earlier_checks(report: Report) -> bool:
    """Tell whether a report was made before statements had to be backed."""
    return "backed" not in report.metrics


def outcomes(report: Report) -> str:
    """Count the statements that are backed, flagged and not checked."""
    counts = Counter(item.status for item in report.items)
    total = wording.counted(len(report.items), "statement")
    if by_earlier_checks(report):  # What those passed may or may not have been checked.
        return f"{total}, {counts['flagged']:,} flagged."
    return (
        f"{total}: {counts['passed']:,} backed, "
        f"{counts['flagged']:,} flagged, {counts['unassessed']:,} not checked."
    )


def open_statements(report: Report, approval: Approval | None) -> list[OpenStatement]:
    """List the statements that are neither backed nor approved, with those that were not checked last."""
    ids = set(approval.open_statements if approval else (i.id for i in report.items if i.status != "passed"))
    rejected = approval.rejected if approval else []
    found = [
        _opened(text_kind(report.kind), item, item.id in rejected) for item in report.items if item.id in ids
    ]
    return sorted(found, key=lambda statement: statement.outcome == "Not checked")


def _opened(kind: TextKind, item: Item, rejected: bool) -> OpenStatement:
    reason = " ".join(finding.message for finding in item.findings if finding.flags)
    if rejected:
        outcome, reason = "Rejected", f"A reviewer found it wrong. {reason}".strip()
    elif item.status == "flagged":
        outcome = "Flagged"
    elif why := why_unchecked(item):
        outcome, reason = "Not checked", why
    else:
        outcome, reason = "In review", "A verdict on it is deferred or not settled."
    return OpenStatement(item.id, kind.plain(item.text), outcome, reason)


def advice(report: Report) -> list[str]:
    """Quote the advice and opinions, which the source can neither back nor contradict."""
    whole = checked_text(report)
    spans = [aside.span for aside in whole.asides if aside.kind == "advice"]
    return [text_kind(report.kind).plain(whole.text[start:end]) for start, end in spans]


def other_asides(report: Report) -> str:
    """Count the headings and the like, which state nothing."""
    whole = checked_text(report)
    kinds = [aside.kind for aside in whole.asides] or ["heading"] * len(whole.headings)
    return ", ".join(
        wording.counted(kinds.count(kind), noun) for kind, noun in _ASIDES.items() if kind in kinds
    )
