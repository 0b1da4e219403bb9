import streamlit as st

from secondread.server import server
from secondread.ui.assess.starting import show_earlier, show_form
from secondread.ui.assess.working import show_assessment

if assessment_id := st.query_params.get("id"):
    show_assessment(server().db, server().config, assessment_id)
else:
    st.title("Assess a use case", anchor=False)
    show_form(server().db, server().config)
    show_earlier(server().db)
