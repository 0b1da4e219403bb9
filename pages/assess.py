import streamlit as st

from secondread.server.lifespan import server
from secondread.ui.assess.assessment_page import show_assessment
from secondread.ui.assess.earlier import show_earlier
from secondread.ui.assess.start_page import show_form

if assessment_id := st.query_params.get("id"):
    show_assessment(server().db, server().config, assessment_id)
else:
    st.title("Assess a use case", anchor=False)
    show_form(server().db, server().config)
    show_earlier(server().db)
