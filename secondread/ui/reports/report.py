"""One report as a page: what all kinds share, around the kind's own view."""

from collections.abc import Callable

import streamlit as st

from evaluators.firm.check_names import rules_for
from evaluators.firm.rules import Rules
from evaluators.registry import EVALUATORS
from evaluators.report import Report
from secondread import wording
from secondread.config import Config
from secondread.export.names import safe_name
from secondread.export.word import MEDIA_TYPE, reviews_seen_by, word_file, word_name
from secondread.rules_in_force import rules_in_force
from secondread.store.database import Database
from secondread.store.reports.reader import StoredReport
from secondread.store.reports.refusals import find_refusals
from secondread.store.reports.runs import list_runs
from secondread.store.reviews.queue import ItemFilter, count_items, find_items
from secondread.texts.kind import is_text
from secondread.ui.frame import button_to
from secondread.ui.identity import current_person
from secondread.ui.reports.again import offer_again
from secondread.ui.reports.deletion import offer_deleting_report
from secondread.ui.reports.export import show_export
from secondread.ui.reports.refusals import show_refusals
from secondread.ui.upload.judge_choice import show_trust
from secondread.ui.view import view_of
from secondread.ui.widgets import markup, tables
from secondread.unchecked import count_unchecked, ways_out

_ITEMS_SHOWN = 100


def show_stored(db: Database, config: Config, report: StoredReport) -> None:
    run = markup.link(report.run, markup.url("report", run=report.run))
    _heading(report, markup.joined(run, report.pipeline_version, wording.day(report.created_at)))
    if report.superseded:
        cause = "was incomplete" if report.status == "incomplete" else "is kept as history"
        markup.notice("plain", f"This report {cause}, and a later one in the same run replaces it.")
    show_refusals(find_refusals(db, report.run_id, report_id=report.id))
    waiting = count_items(db, ItemFilter(report=report.id))
    with st.container(horizontal=True):
        if waiting:
            button_to("review", f"Review {wording.counted(waiting, 'waiting item')}", report=report.id)
        if current_person().leads and _worth_evaluating_again(report, config):
            offer_again(db, config, report)
        me = current_person().name
        _download(report, lambda: word_file(report, reviews_seen_by(db, report.id, me)))
        if current_person().leads and not report.superseded:
            offer_deleting_report(db, report)
    _body(report)
    if current_person().leads:
        show_export(db, next(run for run in list_runs(db) if run.id == report.run_id), report.id)
    everything = ItemFilter(report=report.id, state="all")
    if items := find_items(db, everything, _ITEMS_SHOWN):
        _items_heading(report)
        tables.items_table(db, items, report=report.id, state="all")
    if len(report.items) > _ITEMS_SHOWN:
        markup.text(markup.link("See all of them", markup.url("queue", report=report.id, state="all")))


def show_unstored(report: Report) -> None:
    _heading(report, "only tried, not stored")
    with st.container(horizontal=True):
        _download(report, lambda: word_file(report, {}))
    _body(report)
    if report.items:
        _items_heading(report)
        tables.unstored_items_table(report)


def _worth_evaluating_again(report: StoredReport, config: Config) -> bool:
    """Tell whether today's checks or rules, or another judge, could say more of the same input."""
    if report.kind not in EVALUATORS or report.superseded:
        return False
    if report.status == "incomplete":
        return True
    rules = Rules.of(report.settings)
    changed = rules.as_settings() != rules_for(EVALUATORS[report.kind], Rules.of(config)).as_settings()
    unasked = bool(rules.rubrics) and report.judge != "llm"
    for_a_judge = any(
        not (cause.needs_source or cause.judge_failed or cause.set_aside) for cause in count_unchecked(report)
    )
    return changed or unasked or for_a_judge or view_of(report.kind).outdated(report)


def _heading(report: Report, origin: object) -> None:
    markup.title(report.subject)
    score = "no score" if report.score is None else f"score {wording.score(report.score)} of 100"
    unchecked = count_unchecked(report)
    status = tables.status_of(report.status, unchecked.total())
    markup.text(markup.joined(status, score, f"{report.judge} judge", origin))
    for way_out in ways_out(unchecked):
        markup.notice("plain", way_out)
    for cause in report.failures:
        markup.notice("failed", f"The judge failed, so this report is incomplete: {cause}")
    if rules := rules_in_force(report):
        terms = [f"{term}: {meaning}" for term, meaning in Rules.of(report.settings).glossary.items()]
        markup.notice("plain", markup.lines(*rules, markup.disclosure("Its terms", terms)))


def _download(report: Report, as_word: Callable[[], bytes]) -> None:
    if is_text(report.kind):
        st.download_button(
            "Download as Word, with comments", as_word, word_name(report), MEDIA_TYPE, on_click="ignore"
        )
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
