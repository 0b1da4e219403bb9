import streamlit as st

from secondread.server import server
from secondread.store.overview import run_figures
from secondread.ui import charts, markup, tables
from secondread.ui.frame import button_to, nothing_stored

st.title("Overview", anchor=False)
runs = run_figures(server().db)
if not runs:
    nothing_stored()
    st.stop()

waiting = sum(run.pending for run in runs)
with st.container(horizontal=True):
    st.metric("Waiting for review", f"{waiting:,}", border=True)
    st.metric("Deferred", f"{sum(run.deferred for run in runs):,}", border=True)
    st.metric("Approved", f"{sum(run.approved for run in runs):,}", border=True)
    st.metric("Rejected", f"{sum(run.rejected for run in runs):,}", border=True)
if waiting:
    with st.container(horizontal=True):
        button_to("review", "Start reviewing")
        button_to("queue", "See the queue", primary=False)
else:
    markup.notice("passed", "Nothing waits for review. Upload the next run when it is ready.")

with st.container(horizontal=True, gap="large"):
    for kind in sorted({run.kind for run in runs if run.scored}):
        charts.score_trend(kind, [run for run in runs if run.kind == kind])

st.subheader("Latest runs", anchor=False)
tables.runs_table(runs[::-1][:20])
