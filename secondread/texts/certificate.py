"""A text's certificate: one printable page that says what was checked, how, and with what result."""

from collections import defaultdict
from datetime import UTC, datetime

from jinja2 import Environment, PackageLoader, StrictUndefined

from evaluators.judges.reach import LANGUAGE_CHECKS
from evaluators.report import Report
from secondread import wording
from secondread.rules_in_force import rules_in_force
from secondread.store.reports.reader import StoredReport
from secondread.texts import statements
from secondread.texts.approval import EARLIER_CHECKS, Approval, relaxed
from secondread.texts.kind import text_kind
from secondread.texts.metrics import not_measured
from secondread.texts.running import checked_text

_TOLD_BY_OUTCOMES = ("backed", "flagged")
_TEMPLATES = Environment(
    loader=PackageLoader("secondread.texts", "."), autoescape=True, undefined=StrictUndefined
)
_TEMPLATES.filters["utc"] = lambda moment: f"{moment.day} {moment:%B %Y, %H:%M} UTC"


def certificate(report: Report, approval: Approval | None = None) -> str:
    """Render the certificate. Without `approval`, as for an unstored report, only the gates count."""
    kind = text_kind(report.kind)
    measured = kind.metrics(report)
    judge = report.settings.get("judge", {})
    models = [report.usage.model or judge.get("model"), judge.get("entailment_model")]
    approved = approval.may_be_shown if approval else report.status == "passed"
    still_open = statements.open_statements(report, approval)
    unchecked = defaultdict(list)  # Most share their reason, which is then given once.
    for statement in still_open:
        if statement.outcome == "Not checked":
            unchecked[statement.reason].append(statement)
    decision = report.native["decision"]
    issues = zip(decision["gatesMissed"], decision["issues"], strict=True)
    return _TEMPLATES.get_template("certificate.html").render(
        report=report,
        kind=kind,
        text=checked_text(report),
        native=report.native,
        stored=report if isinstance(report, StoredReport) else None,
        approval=approval,
        approved=approved,
        score=wording.score(report.score),
        metrics=[line for line in measured if line.value is not None],
        not_measured=not_measured(measured),
        weighted=any(line.weight for line in measured),
        models=list(filter(None, [*models, judge.get("embedding_model")])),
        outcomes=statements.outcomes(report),
        issues=[issue for gate, issue in issues if gate not in _TOLD_BY_OUTCOMES],
        earlier=statements.by_earlier_checks(report) and EARLIER_CHECKS,
        relaxed=relaxed(report.kind, decision.get("gatesRelaxed", [])),
        rules=rules_in_force(report),
        faulted=[statement for statement in still_open if statement.outcome != "Not checked"],
        unchecked=unchecked,
        languages=[f.message for f in report.findings if f.check in LANGUAGE_CHECKS],
        advice=statements.advice(report),
        asides=statements.other_asides(report),
        issued=datetime.now(UTC),
    )
