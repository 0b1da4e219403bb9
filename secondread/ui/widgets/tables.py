"""Lists of runs, reports and items, each row a link to what it stands for."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from evaluators.report import Item, Report
from secondread import wording
from secondread.review.corrections import fix_of
from secondread.review.dropped import dropped_with
from secondread.store.database import Database
from secondread.store.reports.reader import ReportSummary
from secondread.store.reports.unchecked import with_three_outcomes
from secondread.store.reviews.queue import StoredItem
from secondread.store.stats.overview import RunFigures
from secondread.ui.desk.fixed import fixed_form, in_brief
from secondread.ui.view import view_of
from secondread.ui.widgets import markup
from secondread.ui.widgets.markup import badge, clamped, joined, lines, link, muted, struck, url
from secondread.unchecked import why_unchecked


def status_of(status: str, unchecked: int) -> Markup:
    """Make a report's badge. Beside it stands how many items were not checked, which a pass could hide."""
    beside = badge("unassessed", f"{unchecked:,} not checked")
    return Markup("{} {}").format(badge(status), beside) if unchecked else badge(status)


def runs_table(runs: Sequence[RunFigures]) -> None:
    def waiting(run: RunFigures) -> object:
        return link(f"{run.pending:,}", url("queue", run=run.label, kind=run.kind)) if run.pending else 0

    markup.table(
        [
            "Run",
            "Kind",
            "Version",
            "Date",
            ">Passed",
            ">Mean score",
            ">Items not checked",
            ">Waiting",
            ">Approved",
            ">Rejected",
        ],
        (
            [
                link(run.label, url("report", run=run.label)),
                wording.humanised(run.kind),
                run.pipeline_version or "–",
                wording.day(run.created_at),
                f"{run.passed:,} of {run.reports:,}",
                wording.score(run.mean_score),
                f"{run.unchecked:,} of {run.items:,}" if run.unchecked else 0,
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
                status_of(report.status, report.unchecked_count),
                wording.score(report.score),
                f"{report.flagged_count:,} of {report.item_count:,}",
            ]
            for report in reports
        ),
    )


def items_table(db: Database, items: Sequence[StoredItem], **query: Any) -> None:
    """Draw items as links to the review screen, which goes on with the filter `query`."""

    def what(item: StoredItem) -> Markup:
        text = (
            view_of(item.kind).text(item.text)
            if item.position is not None
            else f"The whole report on {item.subject}"
        )
        fixed = fixed_form(item) if item.standing else None
        why_dropped, answer = dropped.get((item.report_id, item.id)), _answer(item)
        shown = fixed.text if fixed else struck(text) if why_dropped else text
        return lines(
            link(clamped(shown or item.id), url("review", **query, item=item.key)),
            fixed and fixed.rewording and clamped(muted(Markup("Was: {}").format(struck(text)))),
            fixed and fixed.edits and clamped(joined(*in_brief(fixed))),
            answer and f"Answer: {answer}",
            why_dropped,
            muted(item.id if query.get("report") else joined(item.subject, item.run)),
        )

    def state(item: StoredItem) -> Markup:
        gone = (item.report_id, item.id) in dropped and badge("rejected", "dropped")
        return lines(
            not (gone and item.state == "unqueued") and _state(item, item.report_id in backing), gone
        )

    backing = with_three_outcomes(db, [item.report_id for item in items if item.status == "passed"])
    dropped = dropped_with(db, items)
    markup.table(["Item", "Why", "State"], ([what(item), _why(item), state(item)] for item in items))


def unstored_items_table(report: Report) -> None:
    def findings(item: Item) -> Markup:
        found = (Markup("{} {}").format(badge(f.severity), f.message) for f in item.findings)
        return lines((why := why_unchecked(item)) and muted(why), *found)

    def status(item: Item) -> Markup:
        return badge(
            item.status, "backed" if item.status == "passed" and "checked" in report.metrics else None
        )

    items = sorted(report.items, key=lambda item: (-item.risk, item.status == "passed"))
    shown = view_of(report.kind).text
    markup.table(
        ["Item", "Findings", "Status"], ([clamped(shown(i.text)), findings(i), status(i)] for i in items)
    )


def _answer(item: StoredItem) -> str | None:
    given = item.standing and item.standing.correction
    return next((choice.label for choice in view_of(item.kind).choices(item) if choice.value == given), None)


def _state(item: StoredItem, three_outcomes: bool) -> Markup:
    state = badge(item.state)
    if item.status == "unassessed" and item.state in ("unqueued", "pending"):
        state = badge("unassessed", "waiting" if item.state == "pending" else "not queued")
    elif item.state == "unqueued" and three_outcomes:
        state = badge("passed", "backed")
    if verdict := item.standing:
        how = "carried" if verdict.carried_from else "" if verdict.origin == "person" else verdict.origin
        state = badge("answered") if _answer(item) else badge("fixed") if fix_of(item, verdict) else state
        return lines(state, muted(joined(verdict.reviewer, how)))
    return lines(state, item.assignee and muted(f"for {item.assignee}"))


def _why(item: StoredItem) -> Markup:
    if why := why_unchecked(item):
        drawn = item.sampling_probability and muted("Spot check, drawn at random")
        return lines(joined(badge("unassessed", "Not checked"), drawn), clamped(muted(why)))
    if item.sampling_probability:
        return muted("Spot check: not flagged, drawn at random")
    if not item.findings:
        return muted("No finding")
    worst, *others = item.findings
    title = Markup("{} {}").format(badge(worst.severity), wording.check_title(item.kind, worst.check))
    return lines(joined(title, others and muted(f"{len(others)} more")), clamped(muted(worst.message)))
