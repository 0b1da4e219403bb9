"""The page that compares two runs."""

from collections.abc import Sequence

import plotly.graph_objects as go
import streamlit as st

from secondread import wording
from secondread.analytics import phrases
from secondread.analytics.comparison import Comparison, ComparisonRequest, KindComparison, compare
from secondread.analytics.item_changes import ItemChanges
from secondread.store.database import Database
from secondread.store.reports.runs import Run
from secondread.store.stats.run_pairs import SubjectPair, run_before
from secondread.ui.frame import button_to
from secondread.ui.insights import parts
from secondread.ui.view import view_of
from secondread.ui.widgets import charts, filters, markup
from secondread.ui.widgets.markup import clamped, joined, lines, link, muted, url

_LISTED = 50


def show_compare(db: Database) -> None:
    runs = parts.opening(db, "Compare runs")
    if len(runs) < 2:
        markup.notice(
            "plain", "There is one run so far. Evaluate the same subjects again to compare the two."
        )
        button_to("upload", "Upload files")
        return
    baseline, candidate = _choose(db, runs)
    result = compare(db, ComparisonRequest(baseline=baseline, candidate=candidate, limit=_LISTED))
    for kind in sorted(result.kinds, key=lambda kind: (kind.verdict != "worse", not kind.method)):
        _show_kind(result, kind)


def _choose(db: Database, runs: list[Run]) -> tuple[str, str]:
    """Let the user choose two runs. The default is the latest that has a predecessor, and that one."""
    known = parts.by_label_or_id(runs)
    for name in ("baseline", "candidate"):  # A link may name a run by its id.
        if (run := known.get(st.query_params.get(name, ""))) and run.label != st.query_params[name]:
            st.query_params[name] = run.label
    with db.read() as session:
        latest = next((run for run in runs[:10] if run_before(session, run)), runs[0])
        candidate = known.get(st.query_params.get("candidate", ""), latest)
        before = run_before(session, candidate)
    others = [run for run in runs if run.id != candidate.id]
    with st.container(horizontal=True):
        return (
            filters.select("Baseline", "baseline", parts.run_options(others, before)),
            filters.select("Candidate", "candidate", parts.run_options(runs, latest)),
        )


def _show_kind(result: Comparison, kind: KindComparison) -> None:
    headline = f"{wording.humanised(kind.kind)}: {kind.verdict}."
    parts.answer(parts.TONES[kind.verdict], headline, phrases.movement(kind), phrases.certainty(kind))
    if checking := phrases.checking(kind):
        markup.notice("flagged" if kind.less_checked else "plain", checking)
    if not kind.same_setup:
        markup.notice("flagged", phrases.OTHER_SETUP)
    if kind.verdict != "can't tell":
        _causes(result, kind)
    if kind.method == "item_rates":
        parts.note(f"With only {wording.counted(kind.paired, 'subject')} in common, items are compared.")
    if kind.incomplete:
        parts.note(f"Left out, as a judge failed on them: {wording.counted(kind.incomplete, 'subject')}.")
    _difference(kind)
    _lists(kind)


def _causes(result: Comparison, kind: KindComparison) -> None:
    worse = kind.verdict == "worse"
    run, sign = (result.candidate, 1) if worse else (result.baseline, -1)
    moved = [check for check in kind.checks[::sign] if sign * (check.candidate - check.baseline) > 0]
    subjects = wording.counted(kind.paired if kind.method == "item_rates" else kind.n, "subject")
    said = [
        f"{'More' if worse else 'Less'} often: "
        + link(
            wording.check_title(kind.kind, one.check),
            url("queue", state="all", run=run.label, kind=kind.kind, check=one.check),
        )
        + f", from {wording.percent(one.baseline)} to {wording.percent(one.candidate)} of the {subjects}."
        for one in moved[:2]
    ]
    markup.text(lines(*said))


def _difference(kind: KindComparison) -> None:
    change = kind.difference
    if change is None or change.low is None or change.high is None:
        return
    scores = kind.method == "paired_scores"
    colour = {"better": charts.GREEN, "worse": charts.RED}.get(kind.verdict, charts.BLUE)
    figure = go.Figure(
        go.Scatter(
            x=[change.value],
            y=[0],
            text=[phrases.signed(change.value)],
            mode="markers+text",
            textposition="top center",
            marker={"size": 12, "color": colour},
            error_x={
                "array": [change.high - change.value],
                "arrayminus": [change.value - change.low],
                "color": colour,
            },
            hoverinfo="skip",
        )
    )
    reach = 1.15 * max(abs(change.low), abs(change.high), 5)
    sides = (
        "← worse · points of score · better →" if scores else "← better · percentage points flagged · worse →"
    )
    if kind.less_checked:
        sides = "Points of score" if scores else "Percentage points flagged"
    figure.update_xaxes(title=sides, range=[-reach, reach], zeroline=True, zerolinecolor=charts.GREY)
    figure.update_yaxes(visible=False, range=[-1, 2])
    about = (
        f"{wording.humanised(kind.kind)}: the difference and its {wording.percent(kind.confidence)} interval"
    )
    charts.draw(figure, f"{about} (n={kind.n:,})", height=140)


def _lists(kind: KindComparison) -> None:
    one_sided = kind.only_baseline_count + kind.only_candidate_count
    if not kind.paired:
        _subjects([*kind.only_baseline, *kind.only_candidate], one_sided)
        return
    changes = [
        ("Newly flagged", kind.newly_flagged, "Why it is flagged"),
        ("Newly fixed", kind.newly_fixed, "Why it was flagged"),
        ("Flagged before, now gone", kind.dropped, "Why it was flagged"),
    ]
    if kind.now_unchecked.total:
        changes.append(("Flagged before, now not checked", kind.now_unchecked, "Why it was flagged"))
    titles = [f"{title} ({items.total:,})" for title, items, _ in changes]
    *tabs, fell, alone = st.tabs([*titles, "Scores that fell most", f"In one run only ({one_sided:,})"])
    for tab, (_, items, why) in zip(tabs, changes, strict=True):
        with tab:
            _items(kind.kind, items, why)
    with fell:
        _subjects(kind.fell, len(kind.fell))
    with alone:
        _subjects([*kind.only_baseline, *kind.only_candidate], one_sided)


def _items(kind: str, changes: ItemChanges, why: str) -> None:
    shown = view_of(kind).text
    rows = [
        [
            lines(
                link(clamped(shown(item.text) or item.id), url("review", item=item.key)), muted(item.subject)
            ),
            lines(item.check and wording.check_title(kind, item.check), clamped(muted(item.message or ""))),
        ]
        for item in changes.items
    ]
    _listing(["Item", why], rows, changes.total)


def _subjects(subjects: Sequence[SubjectPair], total: int) -> None:
    def side(report: int | None, score: float | None) -> object:
        words = "report" if score is None else wording.score(score)
        return link(words, url("report", id=report)) if report else muted("absent")

    rows = [
        [
            joined(one.subject, (one.language or "").upper()),
            side(one.baseline_report, one.baseline_score),
            side(one.candidate_report, one.candidate_score),
        ]
        for one in subjects
    ]
    _listing(["Subject", ">Baseline", ">Candidate"], rows, total)


def _listing(headers: list[str], rows: Sequence[Sequence[object]], total: int) -> None:
    if rows:
        markup.table(headers, rows)
    else:
        parts.note("None.")
    if total > len(rows):
        parts.note(
            f"The first {len(rows)} of {total:,}. The command secondread compare --json lists them all."
        )
