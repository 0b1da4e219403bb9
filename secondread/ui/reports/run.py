"""How a run was made, and evaluating its inputs again as a new run."""

import streamlit as st

from evaluators.registry import EVALUATORS, settings_for
from secondread import wording
from secondread.config import Config
from secondread.intake import Input
from secondread.store.database import Database
from secondread.store.reports.originals import original_inputs
from secondread.store.reports.runs import Run, RunName, RunSetup, list_runs, run_setups
from secondread.store.reports.unchecked import unchecked_in_run
from secondread.ui.identity import current_person
from secondread.ui.reports.again import free_label, start
from secondread.ui.reports.deletion import show_delete
from secondread.ui.reports.export import show_export
from secondread.ui.upload.judge_choice import choose_judge
from secondread.ui.upload.settings import settings_form, settings_table
from secondread.ui.widgets import markup
from secondread.unchecked import ways_out


def show_run(db: Database, config: Config, run: Run) -> None:
    setups = run_setups(db, run.id)
    if unchecked := ways_out(unchecked_in_run(db, run.id)):
        markup.notice("plain", markup.lines(*unchecked))
    with st.expander("The settings that this run used"):
        for setup in setups:
            markup.text(markup.joined(*_described(setup)))
            settings_table(setup.settings)
    if not current_person().leads:
        return
    show_export(db, run)
    with st.expander("Evaluate again, with another judge or other thresholds"):
        _again(db, config, run, setups)
    show_delete(db, run)


def _described(setup: RunSetup) -> list[str]:
    usage = setup.usage
    parts = [wording.humanised(setup.kind), wording.counted(setup.reports, "report"), f"{setup.judge} judge"]
    if usage.requests:
        parts += [
            wording.counted(usage.requests, "request"),
            f"{usage.prompt_tokens:,} prompt and {usage.completion_tokens:,} completion tokens",
            "no prices configured" if usage.cost is None else f"cost {usage.cost:.4f}",
        ]
    return parts


def _again(db: Database, config: Config, run: Run, setups: list[RunSetup]) -> None:
    latest = {setup.kind: setup.settings for setup in setups}
    used = [(evaluator, latest[kind]) for kind, evaluator in EVALUATORS.items() if kind in latest]
    markup.text(markup.muted("The firm's own rules apply as they are now under Settings."))
    changed = {
        e.section: settings_form(settings.get(e.section, {}), f"{run.id}.{e.section}") for e, settings in used
    }
    judging = choose_judge(config | changed)
    free = free_label(db, run.label)
    label = st.text_input("Name of the new run", free).strip() or free
    if not st.button("Evaluate again", type="primary", disabled=judging is None) or judging is None:
        return
    if any(other.label == label for other in list_runs(db)):
        markup.notice("failed", f"There is a run “{label}” already. Choose another name.")
        return
    for evaluator, _ in used:
        settings_for(evaluator, changed)
    total, originals = original_inputs(db, run.id)
    inputs = (Input(subject, kind, data, subject) for kind, subject, data in originals)
    start(db, RunName(label=label, pipeline_version=run.pipeline_version), total, inputs, judging)
