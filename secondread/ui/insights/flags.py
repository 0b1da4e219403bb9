"""The page that shows whether the flags are worth reading."""

from collections.abc import Sequence

import plotly.graph_objects as go
import streamlit as st

from evaluators.firm.check_names import rules_for, settable_checks
from evaluators.firm.rules import Rules
from evaluators.registry import EVALUATORS
from secondread import wording
from secondread.analytics import intervals, phrases
from secondread.analytics.flags import agreement, threshold_effect
from secondread.store.database import Database
from secondread.store.reports.runs import find_run
from secondread.store.stats.flags import (
    CheckPrecision,
    OpinionPair,
    RiskBand,
    check_precisions,
    opinion_pairs,
    risk_bands,
)
from secondread.store.stats.verdicts import StatsFilter
from secondread.ui.frame import number_in_url
from secondread.ui.identity import current_person
from secondread.ui.insights import parts
from secondread.ui.insights.workload import show_backlog, show_cost
from secondread.ui.widgets import charts, filters, markup

_KAPPA_WORDS = ((0.8, "very well"), (0.6, "well"), (0.4, "moderately"), (-1.0, "poorly"))


def show_flags(db: Database, rules: Rules) -> None:
    parts.opening(db, "Are the flags worth reading?")
    with st.container(horizontal=True):
        run, kind = filters.select_run(db), filters.select_kind()
    with db.read() as session:
        scope = StatsFilter(kind=kind or None, run=find_run(session, run).id if run else None)
    _records(check_precisions(db, scope), run, rules)
    _threshold(risk_bands(db, scope))
    _agreement(opinion_pairs(db, scope))
    show_backlog(db, scope, run)
    show_cost(db, scope)


def _records(found: Sequence[CheckPrecision], run: str, rules: Rules) -> None:
    if not found:
        queue = markup.link("Review some", markup.url("queue", why="flagged", run=run))
        parts.answer("plain", "No flagged item has a verdict yet.", "Bulk verdicts don't count.", queue)
        return
    whole = next(record for record in found if record.judge is None)
    parts.answer(
        "plain",
        f"Of the flags that reviewers read, {parts.of(whole.upheld, whole.reviewed)} were real errors.",
        "They read the riskiest first, so unread flags may hold fewer.",
    )
    parts.sample_note(whole.made_up)

    def row(record: CheckPrecision) -> list[object]:
        share = intervals.rate(record.upheld, record.reviewed)
        name: object = "Any check"
        if record.check and record.kind:
            items = markup.url("queue", state="all", run=run, kind=record.kind, check=record.check)
            title = markup.link(wording.check_title(record.kind, record.check), items)
            name = markup.joined(title, markup.muted(wording.humanised(record.kind)))
        reading: object = markup.muted("can't tell yet")
        if (share.low or 0) > 0.5:
            reading = markup.badge("passed", "mostly right")
        elif (share.high or 1) < 0.5:
            reading = markup.badge("flagged", "mostly false alarms")
            reading = markup.lines(reading, _offer_change(record, rules))
        return [name, record.judge, reading, parts.of(record.upheld, record.reviewed), phrases.between(share)]

    markup.table(
        ["Check", "Judge", "Its flags are", ">Reviewers agreed", ">95% interval"],
        (row(record) for record in found if record.judge),
    )


def _offer_change(record: CheckPrecision, rules: Rules) -> object:
    """Lead to the setting of a check that reviewers keep overruling, or say that it was changed."""
    evaluator = EVALUATORS.get(record.kind or "")
    if evaluator is None or record.check not in settable_checks(evaluator, rules):
        return None
    if (setting := rules_for(evaluator, rules).checks.get(record.check)) in ("off", "low"):
        return markup.muted(f"It is {setting} now.")
    if not current_person().leads:
        return markup.muted("A lead can turn it off.")
    return markup.link(
        "Turn it off or lower it", markup.url("settings", check=f"{record.kind}.{record.check}")
    )


@st.fragment
def _threshold(bands: Sequence[RiskBand]) -> None:
    parts.heading("What if the least risky flags went unread?")
    if not bands:
        markup.text("Nothing is flagged here, so there is no review to save.")
        return

    def keep() -> None:
        st.query_params["threshold"] = str(st.session_state["threshold"])

    given = number_in_url("threshold")
    start = 60 if given is None else min(given, 100)
    now = threshold_effect(
        bands, st.slider("Skip flags with a risk below", 0, 100, start, key="threshold", on_change=keep)
    )
    lost = f"{parts.of(now.lost, now.errors)} of the known errors" if now.errors else "no known error"
    parts.answer(
        "flagged" if now.lost else "plain",
        f"That saves {parts.of(now.skipped, now.flagged)} of the review, and loses {lost}.",
        now.unknown and f"Nobody has read {now.unknown:,} of the skipped flags, so more may be lost.",
    )
    curve = [threshold_effect(bands, threshold) for threshold in range(101)]
    figure = go.Figure()
    saved = [one.skipped / one.flagged for one in curve]
    missed = [one.lost / one.errors for one in curve if one.errors]
    for name, colour, dash, shares in [
        (f"Review saved (n={now.flagged:,})", charts.BLUE, "solid", saved),
        (f"Known errors lost (n={now.errors:,})", charts.RED, "dash", missed),
    ]:
        line = {"color": colour, "dash": dash, "shape": "hv"}
        figure.add_scatter(name=name, y=[round(100 * share, 1) for share in shares], mode="lines", line=line)
    figure.add_vline(now.threshold, line={"color": charts.GREY, "dash": "dot"})
    figure.update_xaxes(title="Risk threshold, 0 to 100")
    figure.update_yaxes(title="Percent", range=[-3, 103])
    figure.update_layout(showlegend=True, hovermode="x")
    charts.draw(figure, "Review saved and errors lost, by threshold", height=260)


def _agreement(given: Sequence[OpinionPair]) -> None:
    parts.heading("Do reviewers agree with each other?")
    found = agreement(given)
    if found is None:
        markup.text(
            "No item has two opinions yet. Under Settings, a lead can have a share of the verdicts "
            "checked blind."
        )
        return
    same = (
        f"Two reviewers gave the same verdict on {parts.of(found.same, found.items)} of the items both read."
    )
    if (kappa := found.kappa) is None:
        parts.answer(
            "plain", same, "All those verdicts are alike, so kappa can't tell agreement from chance."
        )
    else:
        well = next(words for least, words in _KAPPA_WORDS if kappa.value >= least)
        figures = f"Cohen's kappa is {kappa.value:.2f} (95% interval: {kappa.low:.2f} to {kappa.high:.2f})"
        parts.answer("plain", f"They agree {well}.", same, f"{figures}, where 0 is chance and 1 is perfect.")
    parts.sample_note(2 * sum(cell.made_up for cell in given))
