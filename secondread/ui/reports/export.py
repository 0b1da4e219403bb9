"""The form that downloads a run or a report. Nothing is built until it is asked for."""

import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import streamlit as st

from evaluators.errors import InputError
from secondread.errors import NotFoundError, StoreError
from secondread.export import Format, What, correctable, export, unfinished
from secondread.store.database import Database
from secondread.store.reports.exports import Scope, progress
from secondread.store.reports.runs import Run
from secondread.ui.widgets import markup

_WHAT: dict[What, tuple[str, str]] = {
    "corrected": (
        "Corrected output",
        "A zip of the output in the format it came in, with the fixes made. Rejected items are left out, "
        "and listed in its README.txt. A register keeps every row, with the results in further columns.",
    ),
    "findings": ("Findings", "One row for each finding, with the verdict on its item."),
    "verdicts": (
        "Verdicts",
        "One row for each item, marked as a person's verdict, carried or the machine's.",
    ),
    "claims": ("Reviewed claims", "Texts that reviewers found supported or not, for measuring a judge."),
}
_FORMATS: dict[Format, str] = {"xlsx": "Excel", "csv": "CSV", "jsonl": "JSON Lines"}


@st.fragment
def show_export(db: Database, run: Run, report_id: int | None = None) -> None:
    with st.expander("Export"):
        try:
            _form(db, Scope(run=run.id, report=report_id))
        except (InputError, NotFoundError, StoreError) as error:
            markup.notice("failed", error)


def _form(db: Database, scope: Scope) -> None:
    state, key = progress(db, scope), f"export.{scope.run}.{scope.report}"
    offered: list[What] = list(_WHAT) if correctable(state) else ["findings", "verdicts"]
    what = st.radio(
        "What to export", offered, format_func=lambda one: _WHAT[one][0], horizontal=True, key=f"{key}.what"
    )
    markup.text(markup.muted(_WHAT[what][1]))
    format = None
    if what != "corrected":
        format = st.radio(
            "Format", list(_FORMATS), format_func=_FORMATS.__getitem__, horizontal=True, key=f"{key}.format"
        )
    if warnings := unfinished(state):
        markup.notice("flagged", " ".join(warnings))
    if not st.button("Prepare the file", key=f"{key}.prepare"):
        return
    with st.spinner("Writing the file"), TemporaryDirectory() as folder:
        exported = export(db, scope, what, format, Path(folder), zipped=True)
        content = exported.path.read_bytes()
        workbook = _only_workbook(exported.path) if what == "corrected" else None
    markup.notice("failed" if exported.failures else "passed", " ".join([exported.done, *exported.failures]))
    st.download_button("Download", content, exported.path.name, type="primary", on_click="ignore")
    if workbook:
        st.download_button("Only the workbook", *workbook, on_click="ignore")


def _only_workbook(path: Path) -> tuple[bytes, str] | None:
    """Return the content and the name of a zip's workbook, if it has just one."""
    with zipfile.ZipFile(path) as archive:
        names = [name for name in archive.namelist() if name.endswith((".xlsx", ".xlsm"))]
        return (archive.read(names[0]), Path(names[0]).name) if len(names) == 1 else None
