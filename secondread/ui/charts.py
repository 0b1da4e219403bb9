"""Plotly charts, each with a title, units and its sample sizes."""

from collections.abc import Mapping, Sequence
from html import escape

import plotly.graph_objects as go
import streamlit as st

from secondread import wording
from secondread.store.overview import RunFigures

# Mid tones that show on both themes.
BLUE, GREEN, AMBER, RED = "#3f7cc0", "#3a9463", "#d0912b", "#cf5149"

_RUNS_SHOWN = 30


def draw(figure: go.Figure, title: str, height: int = 300) -> None:
    figure.update_layout(
        title={"text": title, "font": {"size": 15}},
        height=height,
        margin={"l": 0, "r": 0, "t": 40, "b": 0},
        dragmode=False,
    )
    st.plotly_chart(figure, config={"displayModeBar": False})


def plain(text: str) -> str:
    """Plotly reads some HTML in its labels."""
    return escape(text, quote=False)


def score_trend(kind: str, runs: Sequence[RunFigures]) -> None:
    """A run without a score is a gap, not a zero."""
    runs = runs[-_RUNS_SHOWN:]
    sizes = [f"{run.scored:,} of {run.reports:,} scored" for run in runs]
    names = [plain(run.pipeline_version or run.label) for run in runs]
    figure = go.Figure(
        go.Scatter(
            y=[run.mean_score for run in runs],
            text=[wording.score(run.mean_score) for run in runs],
            hovertext=[f"{plain(run.label)}<br>{size}" for run, size in zip(runs, sizes, strict=True)],
            hoverinfo="text",
            mode="lines+markers+text",
            textposition="top center",
            line={"color": BLUE},
            marker={"size": 9},
        )
    )
    ticks = [f"{name}<br>{size}" for name, size in zip(names, sizes, strict=True)]
    figure.update_xaxes(tickvals=list(range(len(runs))), ticktext=ticks, range=[-0.5, len(runs) - 0.5])
    figure.update_yaxes(title="Mean score (0–100)", range=[0, 112], tickvals=[0, 25, 50, 75, 100])
    draw(figure, f"{wording.humanised(kind)}: mean score by run")


def deductions(points: Mapping[str, float], score: float) -> None:
    steps = dict(points)
    if rest := score - 100 - sum(steps.values()):
        steps["Critical issue"] = rest
    figure = go.Figure(
        go.Waterfall(
            x=["Start", *steps, "Score"],
            y=[100, *steps.values(), score],
            measure=["absolute", *["relative"] * len(steps), "absolute"],
            text=[wording.score(value) for value in (100, *steps.values(), score)],
            textposition="outside",
            hoverinfo="skip",
            totals={"marker": {"color": BLUE}},
            decreasing={"marker": {"color": RED}},
            increasing={"marker": {"color": GREEN}},
            connector={"line": {"color": "#8a94a0", "width": 1}},
        )
    )
    figure.update_yaxes(title="Points", range=[0, 115], tickvals=[0, 25, 50, 75, 100])
    draw(figure, "From 100 to the score", height=270)


def counts(title: str, values: Mapping[str, int], unit: str) -> None:
    """Bars from top to bottom, in the order given."""
    figure = go.Figure(
        go.Bar(
            x=list(values.values()),
            y=[plain(name) for name in values],
            text=[f"{count:,}" for count in values.values()],
            textposition="outside",
            cliponaxis=False,
            orientation="h",
            marker={"color": BLUE},
            hoverinfo="skip",
        )
    )
    figure.update_xaxes(title=unit, range=[0, 1.2 * max(values.values(), default=1)], showticklabels=False)
    figure.update_yaxes(autorange="reversed", type="category")
    draw(figure, title, height=100 + 26 * len(values))
