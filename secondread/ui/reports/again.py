"""Evaluating stored inputs again, as a run of their own, so that the earlier reports stay as they are."""

from collections.abc import Iterable

import streamlit as st

from evaluators.judges import Judge
from evaluators.registry import EVALUATORS
from secondread.batch.report_buffer import Destination
from secondread.config import Config
from secondread.intake import Input
from secondread.paths import ROOT
from secondread.server import jobs
from secondread.store.database import Database
from secondread.store.reports.originals import load_input, made_from
from secondread.store.reports.reader import StoredReport
from secondread.store.reports.runs import RunName, list_runs
from secondread.ui.upload.judge_choice import choose_judge
from secondread.ui.widgets import markup


def free_label(db: Database, label: str) -> str:
    """Return the label with the first number after it that no run has."""
    taken = {run.label for run in list_runs(db)}
    return next(name for n in range(2, len(taken) + 3) if (name := f"{label} ({n})") not in taken)


def start(
    db: Database, run: RunName, total: int, inputs: Iterable[Input], judging: tuple[Judge, Config]
) -> None:
    """Start the evaluation, and go to the page that shows its progress."""
    job = jobs.Job(total, Destination(db.path, run))
    jobs.start(job, inputs, *judging)
    st.switch_page(ROOT / "pages" / "upload.py", query_params={"job": job.id})


def offer_again(db: Database, config: Config, report: StoredReport) -> None:
    """Offer to evaluate one report's input again, with its own thresholds, today's rules and any judge."""
    with st.popover("Evaluate it again…"):
        label = free_label(db, report.run)
        markup.text(
            f"The new report goes into the run “{label}”, under the firm's rules as they are now. "
            "Verdicts carry over, and this report is kept."
        )
        section = EVALUATORS[report.kind].section
        judging = choose_judge(config | {section: report.settings.get(section, {})})
        if st.button("Evaluate again", type="primary", disabled=judging is None) and judging:
            data = load_input(db, made_from(db, report.id)[0])
            run = RunName(label=label, pipeline_version=report.pipeline_version)
            start(db, run, 1, [Input(report.subject, report.kind, data, report.subject)], judging)
