"""What the lead's pages share."""

from collections.abc import Mapping
from typing import Literal

import streamlit as st
from markupsafe import Markup, escape

from secondread import wording
from secondread.store.database import Database
from secondread.store.reports.runs import Run, list_runs
from secondread.ui.frame import nothing_stored
from secondread.ui.widgets import markup

Tone = Literal["passed", "flagged", "failed", "plain"]

TONES: Mapping[str, Tone] = {"better": "passed", "worse": "failed", "can't tell": "plain"}


def opening(db: Database, title: str) -> list[Run]:
    """Draw the title and return the runs, newest first. Without any, the page ends here."""
    st.title(title, anchor=False)
    if not (runs := list_runs(db)):
        nothing_stored()
        st.stop()
    return runs


def answer(tone: Tone, headline: str, *details: object) -> None:
    markup.notice(tone, spaced(Markup("<strong>{}</strong>").format(headline), *details))


def note(*parts: object) -> None:
    markup.text(markup.muted(spaced(*parts)))


def spaced(*parts: object) -> Markup:
    return Markup(" ").join(escape(part) for part in parts if part)


def heading(words: str) -> None:
    st.subheader(words, anchor=False)


def sample_note(made_up: int) -> None:
    if made_up:
        counted = wording.counted(made_up, "verdict")
        words = Markup("{} These figures rest on {} made up for the demo.")
        markup.text(words.format(markup.badge("unassessed", "Sample verdicts"), counted))


def run_options(runs: list[Run], first: Run | None = None) -> dict[str, str]:
    """Return the runs as options by label, with the default first."""
    return {run.label: f"{run.label} · {wording.day(run.created_at)}" for run in filter(None, [first, *runs])}


def by_label_or_id(runs: list[Run]) -> dict[str, Run]:
    """Index the runs by what a link may call them. A label wins over an id that reads the same."""
    return {str(run.id): run for run in runs} | {run.label: run for run in runs}


def of(part: float, whole: int) -> str:
    return f"{wording.percent(part / whole)} ({part:,.0f} of {whole:,})" if whole else "–"
