import streamlit as st

from secondread.server.jobs import find_unstored
from secondread.server.lifespan import server
from secondread.store.reports.reader import load_report
from secondread.ui.frame import number_in_url
from secondread.ui.reports.report import show_stored, show_unstored
from secondread.ui.reports.results import show_results

db = server().db
report_id = number_in_url("id")
if report_id is None:
    show_results(db, server().config)
elif job_id := st.query_params.get("job"):
    show_unstored(find_unstored(job_id, report_id))
else:
    show_stored(db, server().config, load_report(db, report_id))
