"""The list of reports."""

from functools import partial
from typing import get_args

import streamlit as st

from evaluators.errors import validated
from evaluators.report import ReportStatus
from secondread.config import Config
from secondread.store.database import Database
from secondread.store.reports.reader import ReportFilter, list_reports
from secondread.store.reports.refusals import open_by_run
from secondread.store.reports.runs import list_runs
from secondread.ui.frame import nothing_stored
from secondread.ui.reports.deletion import confirm_deletion
from secondread.ui.reports.run import show_run
from secondread.ui.widgets import filters, markup, tables
from secondread.ui.widgets.paging import paged

_RUNS_NAMED = 5


def show_results(db: Database, config: Config) -> None:
    st.title("Reports", anchor=False)
    confirm_deletion()
    runs = list_runs(db, without_reports=True)
    if not runs:
        nothing_stored()
        return
    statuses = {"": "Any"} | {status: status.capitalize() for status in get_args(ReportStatus)}
    with st.container(horizontal=True):
        chosen = {
            "run": filters.select("Run", "run", {"": "All runs"} | {run.label: run.label for run in runs}),
            "kind": filters.select_kind(),
            "status": filters.select("Status", "status", statuses),
            "subject": filters.search("Subject", "subject", "Part of an ECLI or a name"),
        }
    if not chosen["run"]:
        _runs_with_refusals(db)
    for run in runs:
        if run.label == chosen["run"]:
            show_run(db, config, run)
    wanted = validated(ReportFilter, {name: value for name, value in chosen.items() if value})
    if not paged(partial(list_reports, db, wanted), tables.reports_table, lambda report: report.id):
        markup.notice("plain", "No report matches these filters.")
        st.button("Clear the filters", on_click=st.query_params.clear)


def _runs_with_refusals(db: Database) -> None:
    if counts := open_by_run(db):
        links = [markup.link(f"{run} ({n:,})", markup.url("report", run=run)) for run, n in counts.items()]
        first = "Files or rows were refused, and so not checked, in: " + markup.joined(*links[:_RUNS_NAMED])
        markup.notice("flagged", markup.lines(first, markup.disclosure("Earlier runs", links[_RUNS_NAMED:])))
