"""The page that shows whether quality is falling, and why."""

from typing import Any

import streamlit as st

from evaluators.errors import validated
from secondread import wording
from secondread.analytics import phrases
from secondread.analytics.trends import Trend, TrendStep, trend, unsplit
from secondread.errors import NotFoundError
from secondread.store.database import Database
from secondread.store.reports.runs import Run
from secondread.store.reviews.queue import tag_values
from secondread.store.stats.trends import ITEM_MEASURES, ChartPoint, TrendFilter, filter_options
from secondread.ui.insights import parts, trend_chart
from secondread.ui.insights.drilldown import show_findings, show_reports
from secondread.ui.insights.trend_chart import MEASURES, MOST_LINES, line_name, measure_name, place
from secondread.ui.widgets import filters, markup

_FACETS = {
    "kind": "Kind",
    "version": "Pipeline version",
    "language": "Language",
    "court": "Court",
    "rule_type": "Rule type",
    "judge": "Judge",
}
_GAINS: dict[int, tuple[parts.Tone, str]] = {
    1: ("passed", "Better"),
    -1: ("failed", "Worse"),
    0: ("plain", "No clear change"),
}
_PERIODS = {"": "All time", "30": "Last 30 days", "90": "Last 90 days", "365": "Last year"}


def show_trends(db: Database) -> None:
    whole = trend(db, _filters(db, parts.opening(db, "Trends")))
    if not any(point.sums.n for line in whole.lines.values() for point in line):
        _nothing(whole)
        return
    chosen = _chosen(whole)
    if whole.wanted.split and whole.wanted.kind:  # A line may have ended long ago, so the whole comes first.
        _answers(unsplit(db, whole))
        if worst := whole.worst_step():
            parts.answer("flagged", "The line that worsened most:", _told(whole, worst))
    else:
        _answers(whole)
    trend_chart.draw_trend(whole, _pick, chosen)
    parts.note(
        "Click a point to see the reports behind it. For several, press the box at the top right and drag.",
        whole.marks and "A dotted line marks a new pipeline version; a dashed one, another way of checking.",
        len(whole.lines) > MOST_LINES and f"The {MOST_LINES} largest of {len(whole.lines)} lines are drawn.",
    )
    _unchecked_note(whole)
    parts.sample_note(sum(point.made_up for line in whole.lines.values() for point in line))
    if chosen:
        show_reports(db, whole, chosen)
    show_findings(db, whole, max((spot.at for spot in chosen), key=whole.axis.index, default=whole.axis[-1]))
    if st.toggle("Show the chart's figures as a table"):
        _table(whole)


def _filters(db: Database, runs: list[Run]) -> TrendFilter:
    kinds, tags = filter_options(db), tag_values(db)
    with st.container(horizontal=True):
        kind = filters.select(
            "Kind", "kind", {k.kind: wording.humanised(k.kind) for k in kinds} | {"all": "All kinds"}
        )
        own = [one for one in kinds if kind in ("all", one.kind)]
        names = [name for name in MEASURES if name != "score" or any(one.scored for one in own)]
        names += [f"metric.{metric}" for one in own for metric in one.metrics]
        given = {
            "measure": filters.select("Measure", "measure", {name: measure_name(name) for name in names}),
            "by": filters.select("By", "by", {"run": "Run", "day": "Day"}),
            "split": filters.select("Split by", "split", {"": "Nothing"} | _FACETS),
            "days": filters.select("Period", "days", _PERIODS),
        }
    values = tags | {
        "version": list(dict.fromkeys(run.pipeline_version for run in runs if run.pipeline_version)),
        "judge": sorted({judge for one in own for judge in one.judges}),
    }
    narrowing = [name for name in _FACETS if name != "kind"]
    with (
        st.expander("Narrow it down", expanded=any(name in st.query_params for name in narrowing)),
        st.container(horizontal=True),
    ):
        for name in narrowing:
            options = {
                value: value.upper() if name == "language" else value for value in values.get(name, [])
            }
            given[name] = filters.select(_FACETS[name], name, {"": "All"} | options)
    if kind == "all":  # Scores of different kinds don't add up.
        given["split"] = given["split"] or "kind"
    else:
        given["kind"] = kind
    by_rule_type = given["rule_type"] or given["split"] == "rule_type"
    if by_rule_type and given["measure"] not in ITEM_MEASURES and any("rule_type" not in o.tags for o in own):
        parts.note(
            "A rule type belongs to an item and not to a whole report, so this shows the items flagged."
        )
        given["measure"] = "flagged"
    return validated(
        TrendFilter, {name: value for name, value in given.items() if value}, "the link's filter"
    )


def _unchecked_note(whole: Trend) -> None:
    points = [point for line in whole.lines.values() for point in line]
    unchecked, items = sum(point.unchecked for point in points), sum(point.items for point in points)
    if unchecked and whole.wanted.measure != "unchecked":
        share = markup.url("trends", **st.query_params.to_dict() | {"measure": "unchecked"})
        parts.note(
            f"Not checked: {parts.of(unchecked, items)} of the items.",
            "They count neither as flagged nor as backed, and a mostly unchecked report has no score.",
            markup.link("See their share over time", share),
        )


def _nothing(whole: Trend) -> None:
    if whole.wanted.measure == "rejected":
        markup.notice(
            "plain", "No item here has a verdict yet. Bulk verdicts don't count. Review some first."
        )
    else:
        markup.notice("plain", "No report with this measure matches these filters.")
    _unchecked_note(whole)
    st.button("Clear the filters", on_click=st.query_params.clear)


def _pick(points: list[Any]) -> None:
    st.query_params["pick"] = "\n".join(dict.fromkeys(map(str, points)))
    st.query_params.pop("check", None)


def _chosen(whole: Trend) -> list[ChartPoint]:
    """Read the selected points from the URL, dropping those that the filters took off the chart."""
    try:
        spots = [trend_chart.spot_of(text) for text in st.query_params.get("pick", "").splitlines()]
    except ValueError:
        raise NotFoundError("This link is damaged: its selection can't be read.") from None
    return [spot for spot in spots if spot.at in whole.axis and spot.group in ("", *whole.lines)]


def _answers(whole: Trend) -> None:
    steps = [step for group in whole.lines if (step := whole.latest_step(group))]
    unit = whole.wanted.by
    if not steps:
        parts.answer(
            "plain", f"One {unit} is no trend yet.", "Evaluate another run, or import runs of the past."
        )
        return
    latest = min(steps, key=lambda step: (not step.comparable, not step.gain, step.gain))
    if not latest.comparable:
        parts.answer("flagged", "Not comparable: the judge or the settings changed.", _told(whole, latest))
    elif latest.less_checked and not latest.gain:
        parts.answer("plain", "Less was checked, so this is no improvement.", _told(whole, latest))
    elif latest.change.low is None:
        parts.answer("plain", "Too few reports to tell from their means.", _told(whole, latest))
    else:
        tone, words = _GAINS[latest.gain]
        headline = f"{words} {'in' if unit == 'run' else 'on'} the latest {unit}."
        parts.answer(tone, headline, _told(whole, latest))
    if (worst := whole.worst_step()) and worst.after is not latest.after:
        parts.answer("flagged", "The largest turn for the worse:", _told(whole, worst))


def _told(whole: Trend, step: TrendStep) -> object:
    before, after = (trend_chart.described(whole, point)[0] for point in (step.before, step.after))
    line = f" of {line_name(whole, step.after.group)}" if step.after.group else ""
    versions = [mark.version for mark in whole.marks if mark.at == step.after.at and mark.version]
    said = (
        f"{measure_name(whole.wanted.measure)}{line}: {after} "
        f"{trend_chart.in_place(whole, step.after.at)}, against {before} before."
    ) + (f" Pipeline {versions[0]} came in there." if versions else "")
    if step.less_checked:
        said += f" {phrases.checked_went(step.before.checked, step.after.checked)}"
    old, new = (whole.runs[max(point.run_ids)].label for point in (step.before, step.after))
    link = markup.link("See what changed", markup.url("compare", baseline=old, candidate=new))
    return said + " " + link if old != new else said


def _table(whole: Trend) -> None:
    points = sorted((p for line in whole.lines.values() for p in line), key=lambda p: -whole.axis.index(p.at))
    markup.table(
        [
            whole.wanted.by.capitalize(),
            f">{measure_name(whole.wanted.measure)}",
            ">95% interval",
            ">Based on",
        ],
        (
            [
                markup.link(
                    markup.joined(place(whole, point.at), line_name(whole, point.group)),
                    markup.url("trends", **st.query_params.to_dict() | {"pick": f"{point.at} {point.group}"}),
                ),
                *trend_chart.described(whole, point),
                trend_chart.size(whole, point),
            ]
            for point in points
        ),
    )
