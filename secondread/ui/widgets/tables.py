"""Lists of runs, reports and items, each row a link to what it stands for."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from evaluators.report import Item
from secondread import wording
from secondread.store.reports.reader import ReportSummary
from secondread.store.reviews.queue import StoredItem
from secondread.store.stats.overview import RunFigures
from secondread.ui.widgets import markup
from secondread.ui.widgets.markup import badge, clamped, joined, lines, link, muted, url


def runs_table(runs: Sequence[RunFigures]) -> None:
    def waiting(run: RunFigures) -> object:
        return link(f"{run.pending:,}", url("queue", run=run.label, kind=run.kind)) if run.pending else 0

    markup.table(
        ["Run", "Kind", "Version", "Date", ">Passed", ">Mean score", ">Waiting", ">Approved", ">Rejected"],
        (
            [
                link(run.label, url("report", run=run.label)),
                wording.humanised(run.kind),
                run.pipeline_version or "–",
                wording.day(run.created_at),
                f"{run.passed:,} of {run.reports:,}",
                wording.score(run.mean_score),
                waiting(run),
                f"{run.approved:,}",
                f"{run.rejected:,}",
            ]
            for run in runs
        ),
    )


def reports_table(reports: Sequence[ReportSummary]) -> None:
    markup.table(
        ["Subject", "Kind", "Run", "Status", ">Score", ">Items flagged"],
        (
            [
                link(report.subject, url("report", id=report.id)),
                joined(wording.humanised(report.kind), report.tags.get("language", "").upper()),
                report.run,
                badge(report.status),
                wording.score(report.score),
                f"{report.flagged_count:,} of {report.item_count:,}",
            ]
            for report in reports
        ),
    )


def items_table(items: Sequence[StoredItem], **query: Any) -> None:
    """Draw items as links to the review screen, which goes on with the filter `query`."""

    def what(item: StoredItem) -> Markup:
        text = item.text if item.position is not None else f"The whole report on {item.subject}"
        opening = link(clamped(text or item.id), url("review", **query, item=item.key))
        return lines(opening, muted(item.id if query.get("report") else joined(item.subject, item.run)))

    markup.table(["Item", "Why", "State"], ([what(item), _why(item), _state(item)] for item in items))


def unstored_items_table(items: Sequence[Item]) -> None:
    def findings(item: Item) -> Markup:
        return lines(*(Markup("{} {}").format(badge(f.severity), f.message) for f in item.findings))

    markup.table(
        ["Item", "Findings", "Status"], ([clamped(i.text), findings(i), badge(i.status)] for i in items)
    )


def _state(item: StoredItem) -> Markup:
    state = badge("unassessed" if (item.state, item.status) == ("unqueued", "unassessed") else item.state)
    if verdict := item.standing:
        how = "carried" if verdict.carried_from else "" if verdict.origin == "person" else verdict.origin
        return lines(state, muted(joined(verdict.reviewer, how)))
    return lines(state, item.assignee and muted(f"for {item.assignee}"))


def _why(item: StoredItem) -> Markup:
    if item.sampling_probability:
        return muted("Spot check: not flagged, drawn at random")
    if not item.findings:
        return muted("No finding")
    worst, *others = item.findings
    title = Markup("{} {}").format(badge(worst.severity), wording.check_title(item.kind, worst.check))
    return lines(joined(title, others and muted(f"{len(others)} more")), clamped(muted(worst.message)))
