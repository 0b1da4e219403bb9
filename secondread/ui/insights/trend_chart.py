"""The chart of a trend, and the words for its measures and points."""

from collections.abc import Callable, Collection
from datetime import date, timedelta
from typing import Any

import plotly.graph_objects as go

from secondread import wording
from secondread.analytics.trends import RATES, At, Point, Trend
from secondread.store.stats.trends import ChartPoint
from secondread.ui.widgets import charts
from secondread.ui.widgets.charts import GREY, plain

MEASURES = {
    "score": "Mean score",
    "passed": "Pass rate",
    "flagged": "Share of items flagged",
    "unchecked": "Share of items not checked",
    "rejected": "Reviewers' rejection rate",
}
MOST_LINES = 6

# No green or red, which are statuses. Lines differ by their symbols too.
_COLOURS = (charts.BLUE, charts.AMBER, "#9270d0", "#2aa5a5", "#c76fa5", GREY)
_SYMBOLS = ("circle", "diamond", "square", "triangle-up", "x", "star")
_FEW = 16
"""Up to this many points have room for a label each."""


def measure_name(measure: str) -> str:
    return MEASURES.get(measure) or wording.humanised(measure.removeprefix("metric."))


def figure_of(trend: Trend, value: float | None) -> str:
    return wording.score(value) + ("" if trend.wanted.measure == "score" or value is None else "%")


def place(trend: Trend, at: At) -> str:
    return f"{at.day} {at:%b %Y}" if isinstance(at, date) else trend.runs[at].label


def in_place(trend: Trend, at: At) -> str:
    return f"on {place(trend, at)}" if isinstance(at, date) else f"in “{place(trend, at)}”"


def line_name(trend: Trend, group: str) -> str:
    if trend.wanted.split == "language" and len(group) <= 3:
        return group.upper()
    return wording.humanised(group) if trend.wanted.split in ("kind", "rule_type") else group


def size(trend: Trend, point: Point) -> str:
    noun = {"flagged": "item", "unchecked": "item", "rejected": "verdict"}.get(trend.wanted.measure, "report")
    whole = wording.counted(point.of, noun)
    based_on = whole if point.sums.n == point.of else f"{point.sums.n:,} of {whole}"
    if point.unchecked and trend.wanted.measure != "unchecked":
        return f"{based_on}; {wording.counted(point.unchecked, 'item')} not checked"
    return based_on


def shown_lines(trend: Trend) -> list[str]:
    """Choose the largest lines, since more would be a tangle."""
    by_size = sorted(trend.lines, key=lambda group: -sum(point.of for point in trend.lines[group]))
    return sorted(by_size[:MOST_LINES])


def spot_of(text: str) -> ChartPoint:
    """Parse a point as the chart and the URL write it. Anything else raises ValueError."""
    at, _, group = text.partition(" ")
    return ChartPoint(at=int(at) if at.isdecimal() else date.fromisoformat(at), group=group)


def trend_figure(trend: Trend, chosen: Collection[ChartPoint] = ()) -> go.Figure:
    """Build the chart. A run without a value, or a day without runs, is a gap."""
    axis = trend.axis
    if isinstance(axis[0], date) and isinstance(axis[-1], date):
        axis = [axis[0] + timedelta(days) for days in range((axis[-1] - axis[0]).days + 1)]
    xs = {at: position for position, at in enumerate(axis)}
    groups, figure = shown_lines(trend), go.Figure()
    for number, group in enumerate(groups):
        nudge = (number - (len(groups) - 1) / 2) * 0.06  # Equal points would hide each other.
        figure.add_trace(_line(trend, group, number, {at: x + nudge for at, x in xs.items()}, chosen))
    _marks(figure, trend, xs)
    few = len(trend.axis) <= _FEW and len(axis) <= 2 * _FEW
    ticks = trend.axis if few else axis[:: -(-len(axis) // 8)]
    figure.update_xaxes(
        tickvals=[xs[at] for at in ticks],
        ticktext=[_tick(trend, at, few) for at in ticks],
        range=[-0.5 - len(axis) / 100, len(axis) * 1.01 - 0.5],
        zeroline=False,
    )
    unit = "Points, 0 to 100" if trend.wanted.measure == "score" else "Percent"
    figure.update_yaxes(title=unit, range=[-4, 119], tickvals=[0, 25, 50, 75, 100], zeroline=False)
    figure.update_layout(showlegend=bool(trend.wanted.split), legend={"orientation": "h", "y": -0.2})
    return figure


def draw_trend(
    trend: Trend,
    picked: Callable[[list[Any]], None] | None,
    chosen: Collection[ChartPoint] = (),
    height: int = 380,
) -> None:
    wanted = trend.wanted
    about = f"{wording.humanised(wanted.kind)}: {measure_name(wanted.measure).lower()}" if wanted.kind else ""
    title = f"{about or measure_name(wanted.measure)} by {wanted.by}, with 95% intervals"
    charts.draw(trend_figure(trend, chosen), plain(title), height, picked)


def _line(
    trend: Trend, group: str, number: int, xs: dict[At, float], chosen: Collection[ChartPoint]
) -> go.Scatter:
    points = {point.at: point for point in trend.lines[group]}
    if trend.wanted.by == "run":  # Another line's run is no gap in this one.
        xs = {at: x for at, x in xs.items() if at in points}
    found = [trend.estimate(points[at]) if at in points else None for at in xs]
    marked = [ChartPoint(at=at, group=group) in chosen or ChartPoint(at=at) in chosen for at in xs]
    crowded, colour = len(trend.axis) > 60, _COLOURS[number]
    return go.Scatter(
        name=plain(line_name(trend, group)),
        x=list(xs.values()),
        y=[one and one.value for one in found],
        customdata=[f"{at} {group}".strip() for at in xs],
        hovertext=[_hover(trend, points[at]) if at in points else "" for at in xs],
        hoverinfo="text",
        mode="lines+markers",
        line={"color": colour, "width": 1 if crowded else 2},
        marker={
            "symbol": _SYMBOLS[number],
            "size": [16 if mark else 4 if crowded else 10 for mark in marked],
            "opacity": 1,
            "line": {"width": [3 * mark for mark in marked], "color": GREY},
        },
        error_y={
            "array": [one.high - one.value if one and one.high is not None else None for one in found],
            "arrayminus": [one.value - one.low if one and one.low is not None else None for one in found],
            "color": f"rgba{(*bytes.fromhex(colour[1:]), 0.25 if crowded else 0.7)}",
            "thickness": 1.2,
            "width": 0 if crowded else 3,
        },
    )


def described(trend: Trend, point: Point) -> tuple[str, str]:
    """Put a point's value and its interval into words."""
    found = trend.estimate(point)
    if found is None or found.low is None:
        return figure_of(trend, found.value if found else None), "–"
    return figure_of(trend, found.value), f"{figure_of(trend, found.low)} to {figure_of(trend, found.high)}"


def _hover(trend: Trend, point: Point) -> str:
    value, interval = described(trend, point)
    if trend.wanted.measure in RATES and point.made_up:
        interval += ", sample verdicts"
    parts = [
        place(trend, point.at),
        line_name(trend, point.group),
        f"{value} ({interval})",
        size(trend, point),
    ]
    return "<br>".join(plain(part) for part in parts if part)


def _day(trend: Trend, at: At) -> date:
    return at if isinstance(at, date) else trend.runs[at].created_at.astimezone().date()


def _tick(trend: Trend, at: At, few: bool) -> str:
    day = _day(trend, at)
    if not few:
        return f"{day.day} {day:%b %Y}"
    points = [point for line in trend.lines.values() for point in line if point.at == at]
    n, whole = sum(point.sums.n for point in points), sum(point.of for point in points)
    name = f"{day.day} {day:%b}"
    if isinstance(at, int) and sum(_day(trend, other) == day for other in trend.axis) > 1:
        label = trend.runs[at].label  # Runs of one day differ at the end of their labels.
        name = plain(label if len(label) <= 16 else f"…{label[-15:]}")
    return f"{name}<br>" + (f"n={n:,}" if n == whole else f"{n:,} of {whole:,}")


def _marks(figure: go.Figure, trend: Trend, xs: dict[At, int]) -> None:
    """Mark changes of version and setup. They go in at once, as adding each takes quadratic time."""
    shapes, labels, labelled = [], [], -float(len(xs))
    for mark in sorted(trend.marks, key=lambda mark: xs[mark.at]):
        x, colour = xs[mark.at] - 0.5, charts.RED if mark.setup else GREY
        style = {"color": colour, "width": 2 if mark.setup else 1, "dash": "dash" if mark.setup else "dot"}
        shapes.append({"type": "line", "x0": x, "x1": x, "y0": 0, "y1": 1, "yref": "paper", "line": style})
        look = {"x": x, "yref": "paper", "xanchor": "left", "showarrow": False}
        if mark.version and x - labelled >= len(xs) / 25:
            labels.append(look | {"y": 1, "text": plain(mark.version[:20])})
            labelled = x
        if mark.setup:
            labels.append(look | {"y": 0.05, "text": f"{mark.setup}:<br>not comparable", "align": "left"})
    figure.update_layout(shapes=shapes, annotations=labels)
