"""The page that estimates how many errors get through."""

import plotly.graph_objects as go
import streamlit as st

from secondread import wording
from secondread.analytics.error_rate import Bounded, ErrorRate, error_rate
from secondread.errors import NotFoundError
from secondread.store.database import Database
from secondread.store.reports.runs import Run
from secondread.store.stats.spot_checks import Stratum, draw_spot_checks, kinds_in, last_reviewed_run, strata
from secondread.ui.identity import current_person
from secondread.ui.insights import parts
from secondread.ui.widgets import charts, filters, markup

_WIDTHS = {"10": "10 points wide", "5": "5 points wide", "2": "2 points wide"}


def show_errors(db: Database) -> None:
    runs, reviewed = parts.opening(db, "True error rate"), last_reviewed_run(db)
    with st.container(horizontal=True):
        label = filters.select(
            "Run", "run", parts.run_options(runs, next((r for r in runs if r.id == reviewed), None))
        )
        run = parts.by_label_or_id(runs).get(label)
        kinds = {kind: wording.humanised(kind) for kind in kinds_in(db, run.id)} if run else {}
        if st.query_params.get("kind") not in (None, *kinds):  # It was the choice for another run.
            del st.query_params["kind"]
        kind = filters.select("Kind", "kind", kinds) if kinds else ""
        width = filters.select("Interval wanted", "width", _WIDTHS)
    if run is None:
        raise NotFoundError(f"There is no run {label!r}.")
    if width not in _WIDTHS:
        raise NotFoundError(f"This link is damaged: its width should be one of {', '.join(_WIDTHS)}.")
    rate = error_rate(strata(db, run.id, kind), int(width) / 100)
    if rate is None:
        markup.notice("plain", "This run has no items. Choose another.")
        return
    _answer(rate)
    parts.sample_note(sum(one.made_up for one in (rate.flagged, rate.unchecked, rate.drawn, rate.rest)))
    _next_steps(db, run, kind, rate, width)
    _chart(rate)
    _basis(rate)


def _limits(share: Bounded) -> str:
    if share.low == share.high:
        return wording.percent(share.low)
    return f"between {wording.percent(share.low)} and {wording.percent(share.high)}"


def _answer(rate: ErrorRate) -> None:
    whole = f"this run's {wording.counted(rate.items, 'item')}"
    passed = rate.drawn.items + rate.rest.items
    all_seen = (
        "Every item that passed was reviewed." if passed else "Each was flagged or queued as not checked."
    )
    for share, what, why_certain in [
        (rate.wrong, "are wrong", "All were reviewed."),
        (rate.unnoticed, "are wrong and passed unnoticed", all_seen),
    ]:
        if share.estimate is None:
            headline = f"{_limits(share).capitalize()} of {whole} {what}."
            parts.answer("plain", headline, "Too much is unreviewed for a single figure.")
        elif share.low == share.high:
            parts.answer("plain", f"{wording.percent(share.estimate)} of {whole} {what}.", why_certain)
        else:
            headline = f"About {wording.percent(share.estimate)} of {whole} {what}."
            parts.answer("plain", headline, f"With 95% confidence, {_limits(share)}.")


def _next_steps(db: Database, run: Run, kind: str, rate: ErrorRate, width: str) -> None:
    steps: list[object] = []
    for stratum, noun, why in [
        (rate.flagged, "flagged item", "flagged"),
        (rate.unchecked, "unchecked item", "unchecked"),
        (rate.drawn, "spot check", "spot_check"),
    ]:
        if waiting := stratum.open - stratum.in_bulk:
            queue = markup.url("queue", run=run.label, kind=kind, why=why, state=stratum.waits_as)
            steps.append(
                markup.link(f"Decide {wording.counted(waiting, noun)}", queue)
                + ". Until then, each may be right or wrong."
            )
    if in_bulk := rate.flagged.in_bulk + rate.unchecked.in_bulk + rate.drawn.in_bulk:
        steps.append(
            f"Review one by one the {wording.counted(in_bulk, 'item')} decided in bulk, which don't count."
        )
    if more := rate.more_spot_checks:
        steps.append(
            f"There are too few spot checks: about {more:,} more would make the interval {width} points wide."
        )
    if steps:
        parts.heading("To narrow it")
        markup.text(markup.lines(*steps))
    if more and st.button(f"Draw {wording.counted(more, 'more spot check')}", type="primary"):
        draw_spot_checks(db, current_person(), run.id, kind, more)
        st.rerun()


def _chart(rate: ErrorRate) -> None:
    shares = {"Wrong": rate.wrong, "Wrong, and unnoticed": rate.unnoticed}
    figure = go.Figure(
        [
            go.Bar(
                y=list(shares),
                base=[100 * share.low for share in shares.values()],
                x=[100 * (share.high - share.low) for share in shares.values()],
                text=[_limits(share) for share in shares.values()],
                textposition="outside",
                orientation="h",
                width=0.4,
                marker={"color": charts.BLUE, "opacity": 0.5},
            ),
            go.Scatter(
                y=list(shares),
                x=[None if share.estimate is None else 100 * share.estimate for share in shares.values()],
                mode="markers",
                marker={"color": charts.BLUE, "size": 12},
            ),
        ]
    )
    figure.update_traces(hoverinfo="skip")
    end = max(130 * rate.wrong.high, 10)
    figure.update_xaxes(
        title="Percent of the run's items",
        range=[0, end],
        tickvals=[0, 25, 50, 75, 100] if end > 100 else None,
    )
    figure.update_yaxes(autorange="reversed")
    figure.update_layout(showlegend=False)
    charts.draw(figure, f"Where the truth lies, with 95% confidence (n={rate.items:,})", height=190)


def _basis(rate: ErrorRate) -> None:
    def row(name: str, one: Stratum, how: str) -> list[object]:
        counts = (one.items, one.wrong, one.right, one.open)
        return [markup.lines(name, markup.muted(how)), *(f"{count:,}" for count in counts)]

    unchecked = [
        ("Not checked", rate.unchecked, "Queued for a person. They count by their verdicts alone"),
        ("Not checked, and not queued", rate.rest_unchecked, "The spot checks stand for them too"),
    ]
    parts.heading("What it rests on")
    markup.table(
        ["Items", ">All", ">Found wrong", ">Found right", ">Without a verdict that counts"],
        [
            row(
                "Flagged", rate.flagged, "Read riskiest first, so those reviewed say nothing about the others"
            ),
            *(row(name, one, how) for name, one, how in unchecked if one.items),
            row("Spot checks", rate.drawn, "Not flagged, and drawn at random: they stand for the rest"),
            row(
                "The rest",
                rate.rest_checked,
                "Not flagged. One that someone opened by hand counts only for itself",
            ),
        ],
    )
