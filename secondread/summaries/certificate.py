"""A summary's certificate: one printable page that says what was checked, how, and with what result."""

from datetime import UTC, datetime

from jinja2 import Environment, PackageLoader, StrictUndefined

from evaluators.report import Report
from secondread import wording
from secondread.store.reports.reader import StoredReport
from secondread.summaries.approval import Approval
from secondread.summaries.metrics import graph_figures, lines, not_measured

_TEMPLATES = Environment(
    loader=PackageLoader("secondread.summaries", "."), autoescape=True, undefined=StrictUndefined
)
_TEMPLATES.filters["utc"] = lambda moment: f"{moment.day} {moment:%B %Y, %H:%M} UTC"


def certificate(report: Report, approval: Approval | None = None) -> str:
    """Render the certificate. Without `approval`, as for an unstored report, only the gates count."""
    measured = lines(report)
    judge = report.settings.get("judge", {})
    models = [report.usage.model or judge.get("model"), judge.get("entailment_model")]
    approved = approval.may_be_shown if approval else report.status == "passed"
    return _TEMPLATES.get_template("certificate.html").render(
        report=report,
        native=report.native,
        stored=report if isinstance(report, StoredReport) else None,
        approval=approval,
        approved=approved,
        score=wording.score(report.score),
        metrics=[line for line in measured if line.value is not None],
        not_measured=not_measured(measured),
        graph=graph_figures(report),
        models=list(filter(None, [*models, judge.get("embedding_model")])),
        sentences=wording.counted(len(report.items), "sentence"),
        flagged=sum(item.status == "flagged" for item in report.items),
        headings=len(report.native["summary"]["headings"]),
        issued=datetime.now(UTC),
    )
