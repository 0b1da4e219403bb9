"""Plotly charts, each with a title, units and its sample sizes."""

from collections.abc import Callable, Mapping
from html import escape
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from secondread import wording

# Mid tones that show on both themes.
BLUE, GREEN, AMBER, RED = "#3f7cc0", "#3a9463", "#d0912b", "#cf5149"
GREY = "#8a94a0"


def draw(
    figure: go.Figure, title: str, height: int = 300, picked: Callable[[list[Any]], None] | None = None
) -> None:
    """Draw a chart. `picked` gets the `customdata` of the points that are clicked or dragged across."""
    figure.update_layout(
        title={"text": title, "font": {"size": 15}},
        height=height,
        margin={"l": 0, "r": 0, "t": 40, "b": 0},
        dragmode="pan" if picked else False,
    )
    if picked is None:
        st.plotly_chart(figure, config={"displayModeBar": False})
        return
    # The URL keeps a selection. A chart that kept its own too would take a second click for an undoing.
    key = f"{title} {st.query_params.to_dict()}"

    def report() -> None:
        points = st.session_state[key].selection.points
        if chosen := [point["customdata"] for point in points if point.get("customdata")]:
            picked(chosen)

    # Streamlit takes either clicks or drags. So clicks come first, and one button changes to dragging.
    figure.update_layout(selectdirection="h").update_xaxes(fixedrange=True).update_yaxes(fixedrange=True)
    config = {"displayModeBar": True, "modeBarButtons": [["select2d"]], "displaylogo": False}
    st.plotly_chart(figure, config=config, key=key, on_select=report, selection_mode=["points", "box"])


def plain(text: str) -> str:
    """Escape a label, since Plotly reads some HTML in it."""
    return escape(text, quote=False)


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
            connector={"line": {"color": GREY, "width": 1}},
        )
    )
    figure.update_yaxes(title="Points", range=[0, 115], tickvals=[0, 25, 50, 75, 100])
    draw(figure, "From 100 to the score", height=270)


def counts(title: str, values: Mapping[str, int], unit: str) -> None:
    """Draw counts as horizontal bars, in the order given."""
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
