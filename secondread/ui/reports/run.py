"""A run's own part of the Reports page: what it lacks, how it was made, and what a lead can do with it."""

import streamlit as st

from secondread import wording
from secondread.config import Config
from secondread.store.database import Database
from secondread.store.reports.refusals import dismiss_refusals, find_refusals
from secondread.store.reports.runs import Run, RunSetup, run_setups
from secondread.store.reports.unchecked import unchecked_in_run
from secondread.store.reports.uploads import latest_uploads
from secondread.ui.identity import current_person
from secondread.ui.reports.again import offer_retry, offer_run_again
from secondread.ui.reports.deletion import show_delete
from secondread.ui.reports.export import show_export
from secondread.ui.reports.refusals import show_refusals
from secondread.ui.upload.progress import held
from secondread.ui.upload.settings import settings_table
from secondread.ui.widgets import markup
from secondread.unchecked import ways_out

_UPLOADS_SHOWN = 100


def show_run(db: Database, config: Config, run: Run) -> None:
    setups, me = run_setups(db, run.id), current_person()
    refused = show_refusals(find_refusals(db, run.id))
    if unchecked := ways_out(unchecked_in_run(db, run.id)):
        markup.notice("plain", markup.lines(*unchecked))
    if me.leads:
        with st.container(horizontal=True):
            offer_retry(db, config, run, setups)
            if refused:
                st.button(
                    "Mark the refusals as dealt with",
                    on_click=dismiss_refusals,
                    args=(db, me, run.id),
                    help="Uploading a mended file under its old name into this run does that by itself.",
                )
    if setups:
        with st.expander("The settings that this run used"):
            for setup in setups:
                markup.text(markup.joined(*_described(setup)))
                settings_table(setup.settings)
    if not me.leads:
        return
    show_export(db, run)
    if setups:
        with st.expander("Evaluate again, with another judge or other thresholds"):
            offer_run_again(db, config, run, setups)
    _uploads(db, run)
    show_delete(db, run)


def _uploads(db: Database, run: Run) -> None:
    if not (uploads := latest_uploads(db, _UPLOADS_SHOWN, run.id)):
        return
    with st.expander("The uploads into this run"):
        markup.text(markup.muted("Open one to see what it refused, or to delete it."))
        markup.table(
            ["Files", "Stored", "Outcome"],
            (
                [
                    markup.link(one.name or "Unnamed", markup.url("upload", job=one.id)),
                    wording.minute(one.created_at),
                    held(one),
                ]
                for one in uploads
            ),
        )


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
