"""One report as a page: what all kinds share, around the kind's own view."""

import streamlit as st

from evaluators.report import Report
from secondread import wording
from secondread.export.names import safe_name
from secondread.store.database import Database
from secondread.store.reports.reader import StoredReport
from secondread.store.reports.runs import list_runs
from secondread.store.reviews.queue import ItemFilter, count_items, find_items
from secondread.ui.frame import button_to
from secondread.ui.identity import current_person
from secondread.ui.reports.export import show_export
from secondread.ui.upload.judge_choice import show_trust
from secondread.ui.view import view_of
from secondread.ui.widgets import markup, tables

_ITEMS_SHOWN = 100


def show_stored(db: Database, report: StoredReport) -> None:
    run = markup.link(report.run, markup.url("report", run=report.run))
    _heading(report, markup.joined(run, report.pipeline_version, wording.day(report.created_at)))
    if report.superseded:
        cause = "was incomplete" if report.status == "incomplete" else "is kept as history"
        markup.notice("plain", f"This report {cause}, and a later one in the same run replaces it.")
    waiting = count_items(db, ItemFilter(report=report.id))
    with st.container(horizontal=True):
        if waiting:
            button_to("review", f"Review {wording.counted(waiting, 'waiting item')}", report=report.id)
        _download(report)
    _body(report)
    if current_person().leads:
        show_export(db, next(run for run in list_runs(db) if run.id == report.run_id), report.id)
    everything = ItemFilter(report=report.id, state="all")
    if items := find_items(db, everything, _ITEMS_SHOWN):
        _items_heading(report)
        tables.items_table(items, report=report.id, state="all")
    if len(report.items) > _ITEMS_SHOWN:
        markup.text(markup.link("See all of them", markup.url("queue", report=report.id, state="all")))


def show_unstored(report: Report) -> None:
    _heading(report, "only tried, not stored")
    _download(report)
    _body(report)
    if report.items:
        _items_heading(report)
        tables.unstored_items_table(sorted(report.items, key=lambda item: -item.risk))


def _heading(report: Report, origin: object) -> None:
    markup.title(report.subject)
    score = "no score" if report.score is None else f"score {wording.score(report.score)} of 100"
    markup.text(markup.joined(markup.badge(report.status), score, f"{report.judge} judge", origin))
    for cause in report.failures:
        markup.notice("failed", f"The judge failed, so this report is incomplete: {cause}")


def _download(report: Report) -> None:
    name = safe_name(f"{report.subject}.json")
    content = report.model_dump_json(exclude={"documents"}, indent=2)
    st.download_button("Download JSON", content, name, "application/json", on_click="ignore")


def _body(report: Report) -> None:
    view_of(report.kind).report(report)
    show_trust(report.judge)
    if report.findings:
        st.subheader("On the report as a whole", anchor=False)
        markup.bullets(markup.joined(markup.badge(f.severity), f.message) for f in report.findings)


def _items_heading(report: Report) -> None:
    st.subheader(wording.counted(len(report.items), wording.item_noun(report.kind)), anchor=False)
