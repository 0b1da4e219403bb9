"""Evaluating stored inputs again. Within a run, the new reports take the place of the old, which are kept."""

from collections.abc import Iterable, Mapping
from typing import Any

import streamlit as st

from evaluators.judges import Judge
from evaluators.registry import EVALUATORS, settings_for
from secondread import wording
from secondread.batch.report_buffer import Destination
from secondread.config import Config
from secondread.intake import Input
from secondread.server import jobs
from secondread.store.database import Database
from secondread.store.reports.deletion import contents_of, contents_of_report
from secondread.store.reports.originals import load_input, made_from, original_inputs
from secondread.store.reports.reader import StoredReport
from secondread.store.reports.runs import Run, RunName, RunSetup, list_runs
from secondread.ui.frame import go_to
from secondread.ui.upload.judge_choice import choose_judge
from secondread.ui.upload.settings import settings_form
from secondread.ui.widgets import markup

_PLACES = {False: "A new run, to compare with this one", True: "This run, in place of the earlier reports"}


def offer_again(db: Database, config: Config, report: StoredReport) -> None:
    """Offer to evaluate one report's input again, with its own thresholds, today's rules and any judge."""
    failed = report.status == "incomplete"
    with st.popover(
        "Try again…" if failed else "Evaluate it again…", type="primary" if failed else "secondary"
    ):
        # An assessment rests on its reports and on people's answers, so none of them can be replaced.
        apart = contents_of_report(db, report.id).assessments
        label = f"{report.run} (again)" if apart else report.run
        where = f"goes into the run “{label}”" if apart else "takes this one's place in its run"
        markup.text(
            f"The new report {where}, under the firm's rules as they are now. "
            "Verdicts carry over, but a sign-off doesn't. This report is kept as history."
        )
        judging = choose_judge(config | _thresholds({report.kind: report.settings}), used=report.settings)
        if st.button("Evaluate again", type="primary", disabled=judging is None) and judging:
            data = load_input(db, made_from(db, report.id)[0])
            run = RunName(label=label, pipeline_version=report.pipeline_version)
            _start(db, run, 1, [(report.kind, report.subject, data)], judging)


def offer_retry(db: Database, config: Config, run: Run, setups: list[RunSetup]) -> None:
    """Offer to evaluate a run's incomplete reports again."""
    total, originals = original_inputs(db, run.id, only_incomplete=True)
    if not total:
        return
    with st.popover(f"Try {wording.counted(total, 'incomplete report')} again…", type="primary"):
        markup.text("The judge failed on them. The new reports take their place, and verdicts carry over.")
        thresholds = _thresholds({setup.kind: setup.settings for setup in setups})
        judging = choose_judge(config | thresholds, used=setups[-1].settings, key="retry")
        if st.button("Try again", type="primary", disabled=judging is None) and judging:
            _start(db, RunName(label=run.label), total, originals, judging)


def offer_run_again(db: Database, config: Config, run: Run, setups: list[RunSetup]) -> None:
    """Offer to evaluate all of a run's inputs again, with any judge and thresholds."""
    markup.text(markup.muted("The firm's own rules apply as they are now under Settings."))
    latest = {setup.kind: setup.settings for setup in setups}
    changed = {name: settings_form(one, f"{run.id}.{name}") for name, one in _thresholds(latest).items()}
    judging = choose_judge(config | changed, used=setups[-1].settings)
    name = _ask_run(db, run)
    if st.button("Evaluate again", type="primary", disabled=not (judging and name)) and judging and name:
        for kind in latest.keys() & EVALUATORS.keys():
            settings_for(EVALUATORS[kind], changed)
        _start(db, name, *original_inputs(db, run.id), judging)


def _ask_run(db: Database, run: Run) -> RunName | None:
    places = [False] if contents_of(db, run.id).assessments else list(_PLACES)
    if st.radio("The new reports go into", places, format_func=_PLACES.__getitem__, horizontal=True):
        markup.text(markup.muted("Verdicts carry over, but sign-offs don't. The earlier reports are kept."))
        return RunName(label=run.label)
    taken = {other.label for other in list_runs(db, without_reports=True)}
    free = next(label for n in range(2, len(taken) + 3) if (label := f"{run.label} ({n})") not in taken)
    label = st.text_input("Name of the new run", free).strip() or free
    if label in taken:
        markup.notice("failed", f"There is a run “{label}” already. Choose another name.")
        return None
    return RunName(label=label, pipeline_version=run.pipeline_version)


def _thresholds(settings: Mapping[str, Mapping[str, Any]]) -> Config:
    """Pick each evaluator's own section from the settings that its kind was evaluated with."""
    used = [evaluator for kind, evaluator in EVALUATORS.items() if kind in settings]
    return {one.section: settings[one.kind].get(one.section, {}) for one in used}


def _start(
    db: Database,
    run: RunName,
    total: int,
    originals: Iterable[tuple[str, str, Any]],
    judging: tuple[Judge, Config],
) -> None:
    """Start the evaluation, and go to the page that shows its progress."""
    job = jobs.Job(total, Destination(db.path, run, "Evaluated again", again=True))
    jobs.start(job, (Input(subject, kind, data, subject) for kind, subject, data in originals), *judging)
    go_to("upload", job=job.id)
