"""Shows the reports and findings behind a point of a trend."""

from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from secondread import wording
from secondread.analytics.trends import At, CheckTrend, Trend, check_trends
from secondread.store.database import Database
from secondread.store.stats.trends import ChartPoint, reports_behind
from secondread.ui.insights import parts
from secondread.ui.insights.trend_chart import in_place, line_name, place
from secondread.ui.widgets import charts, markup, tables

_FIRST_REPORTS, _MOST_REPORTS = 10, 500
_MOST_CHECKS = 8
_SCROLL = """<script>/* %d */
setTimeout(() => document.getElementById("behind")?.scrollIntoView({ block: "center" }), 100)</script>"""


def show_reports(db: Database, whole: Trend, chosen: Sequence[ChartPoint]) -> None:
    check, more = st.query_params.get("check"), f"more {st.query_params.to_dict()}"
    limit = _MOST_REPORTS if st.session_state.get(more) else _FIRST_REPORTS
    total, reports = reports_behind(db, whole.wanted, chosen, check, limit)
    where = markup.joined(place(whole, chosen[0].at), line_name(whole, chosen[0].group))
    st.subheader("The reports behind your selection", anchor="behind")
    # They may be below the window's edge. The number makes each selection a new element, which runs anew.
    st.html(_SCROLL % hash(more), unsafe_allow_javascript=True)
    markup.text(
        markup.joined(
            where if len(chosen) == 1 else f"{len(chosen)} points",
            check and wording.check_title(whole.wanted.kind or "", check),
            f"{wording.counted(total, 'report')}, the worst first",
        )
    )
    tables.reports_table(reports)
    with st.container(horizontal=True):
        if total > limit == _FIRST_REPORTS:
            st.button(f"Show {min(total, _MOST_REPORTS):,}", key=more)
        st.button("Clear the selection", on_click=_clear)


def _clear() -> None:
    for name in ("pick", "check"):
        st.query_params.pop(name, None)


def show_findings(db: Database, whole: Trend, at: At) -> None:
    earlier, checks = check_trends(db, whole, at)
    parts.heading("Which findings are common, and which are growing?")
    if not checks:
        markup.notice("passed", f"No check flags anything {in_place(whole, at)}, or just before it.")
        return
    before = f"the {wording.counted(len(earlier), whole.wanted.by)} before"
    growing = [one for one in checks if one.direction > 0]
    for one in growing[:3]:
        shares = f"It flags {parts.of(*one.now)} of the reports, against {parts.of(*one.before)} in {before}."
        run = whole.runs[at].label if isinstance(at, int) else None
        narrowed = whole.wanted.model_dump(include={"language", "court", "rule_type"})
        items = markup.url("queue", state="all", run=run, kind=one.kind, check=one.check, **narrowed)
        parts.answer("flagged", f"Growing: {_title(one)}.", shares, markup.link("See the items", items))
    if earlier and not growing:
        markup.text(f"No finding is clearly more common {in_place(whole, at)} than in {before}.")

    def pick(points: list[Any]) -> None:
        st.query_params.update(pick=str(at), check=str(points[0]))

    shown = [*growing, *(one for one in checks if one.direction <= 0)][:_MOST_CHECKS]
    figure = go.Figure([_bars(shown, place(whole, at), now=True)])
    if earlier:
        figure.add_trace(_bars(shown, before.capitalize(), now=False))
    names = [charts.plain(_title(one)) for one in shown]
    figure.update_yaxes(
        autorange="reversed", tickvals=list(range(len(shown))), ticktext=names, showgrid=False, zeroline=False
    )
    figure.update_xaxes(title="Percent of reports", range=[0, 125], tickvals=[0, 25, 50, 75, 100])
    figure.update_layout(showlegend=True)
    charts.draw(figure, "Reports that each check flags. Click a bar to see them", 130 + 44 * len(shown), pick)


def _title(one: CheckTrend) -> str:
    return wording.check_title(one.kind, one.check)


def _bars(checks: Sequence[CheckTrend], name: str, *, now: bool) -> go.Bar:
    sides = [one.now if now else one.before for one in checks]
    return go.Bar(
        name=charts.plain(name),
        x=[100 * hits / reports if reports else None for hits, reports in sides],
        y=list(range(len(checks))),
        text=[parts.of(*side) for side in sides],
        customdata=[one.check for one in checks] if now else None,
        textposition="outside",
        orientation="h",
        marker={"color": charts.BLUE if now else charts.GREY, "opacity": 1 if now else 0.5},
        hoverinfo="none" if now else "skip",
    )
