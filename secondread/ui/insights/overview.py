"""The first page: what needs attention, what waits, and how each pipeline is doing."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from secondread import wording
from secondread.analytics import phrases
from secondread.analytics.comparison import since
from secondread.analytics.trends import trend
from secondread.monitoring.cases import alert_cases
from secondread.paths import ROOT
from secondread.store.database import Database
from secondread.store.stats.overview import RunFigures, has_sample_verdicts, run_figures
from secondread.store.stats.trends import TrendFilter
from secondread.ui.frame import button_to, nothing_stored
from secondread.ui.identity import current_person
from secondread.ui.insights import parts
from secondread.ui.insights.alerts import show_alerts
from secondread.ui.insights.trend_chart import draw_trend
from secondread.ui.widgets import markup, tables

_PICKED = "picked on the overview"


def show_overview(db: Database) -> None:
    if query := st.session_state.pop(_PICKED, None):  # A callback can't leave the page itself.
        st.switch_page(ROOT / "pages" / "trends.py", query_params=query)
    st.title("Overview", anchor=False)
    if not (runs := run_figures(db)):
        nothing_stored()
        return
    cases = alert_cases(db, runs) if current_person().leads else []
    show_alerts(db, [case for case in cases if not case.mended], 3, "more alert")
    _queue(db, runs)
    show_alerts(db, [case for case in cases if case.mended], 1, "more mended alert")
    parts.heading("Is it getting worse?")
    kinds = sorted({run.kind for run in runs}, key=lambda kind: (-sum(r.kind == kind for r in runs), kind))
    for start in range(0, len(kinds), 2):
        for kind, column in zip(kinds[start:], st.columns(min(2, len(kinds)), gap="large"), strict=False):
            with column:
                _pipeline(db, kind, [run for run in runs if run.kind == kind])
    parts.heading("Latest runs")
    tables.runs_table(runs[::-1][:20])


def _queue(db: Database, runs: Sequence[RunFigures]) -> None:
    disputed = sum(run.disputed for run in runs)
    deferred = sum(run.deferred - run.deferred_again for run in runs)
    waiting = sum(run.pending - run.pending_again for run in runs) - disputed
    with st.container(horizontal=True):
        st.metric("Waiting for review", f"{waiting:,}", border=True)
        if unchecked := sum(run.pending_unchecked for run in runs):
            st.metric("Of those, not checked", f"{unchecked:,}", border=True)
        if disputed:
            st.metric("Disputed, for a lead", f"{disputed:,}", border=True)
        st.metric("Deferred", f"{deferred:,}", border=True)
        st.metric("Approved", f"{sum(run.approved for run in runs):,}", border=True)
        st.metric("Rejected", f"{sum(run.rejected for run in runs):,}", border=True)
    with st.container(horizontal=True, vertical_alignment="center"):
        if waiting:
            button_to("review", "Start reviewing")
            button_to("queue", "See the queue", primary=False)
        if disputed:
            button_to("queue", "See the disagreements", primary=not waiting, state="disputed")
        if deferred:
            label = f"Review {wording.counted(deferred, 'deferred item')}"
            button_to("review", label, primary=not (waiting or disputed), state="deferred")
        if not (waiting or disputed or deferred):
            then = " Upload the next run when it is ready." if current_person().leads else ""
            markup.notice("passed", f"Nothing waits for review.{then}")
        if has_sample_verdicts(db):
            parts.note("These counts include sample verdicts, made up for the demo.")


def _pipeline(db: Database, kind: str, runs: Sequence[RunFigures]) -> None:
    name, leads = wording.humanised(kind), current_person().leads
    if len(runs) == 1:
        passed = f"{runs[0].passed:,} of {wording.counted(runs[0].reports, 'report')} passed."
        unchecked = runs[0].unchecked and f"Not checked: {runs[0].unchecked:,} of {runs[0].items:,} items."
        parts.answer("plain", f"{name}: one run so far.", passed, unchecked, "A second will show a trend.")
        return
    before, latest = runs[-2:]
    with db.read() as session:
        outcome = since(session, before.run_id, latest.run_id, kind)
    verdict = {"can't tell": "no clear change from"}.get(outcome.verdict, f"{outcome.verdict} than")
    if outcome.less_checked and outcome.verdict != "worse":
        verdict = "less checked than"
    more = markup.link("Compare", markup.url("compare", baseline=before.label, candidate=latest.label))
    if outcome.method in (None, "unpaired_scores"):
        more = markup.link("See the reports", markup.url("trends", kind=kind, pick=latest.run_id))
    parts.answer(
        parts.TONES[outcome.verdict] if outcome.same_setup else "flagged",
        f"{name}: {verdict} the run before." if outcome.method else f"{name}: can't tell.",
        phrases.movement(outcome),
        phrases.checking(outcome),
        not outcome.same_setup and phrases.OTHER_SETUP,
        leads and more,
    )
    measure = "score" if any(run.scored for run in runs) else "passed"

    def pick(points: list[Any]) -> None:
        st.session_state[_PICKED] = {"kind": kind, "pick": "\n".join(map(str, points))}

    draw_trend(trend(db, TrendFilter(kind=kind, measure=measure)), pick if leads else None, height=280)
