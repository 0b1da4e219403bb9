import streamlit as st

from secondread.server.lifespan import server
from secondread.ui.settings.model_server import show_model_server

st.title("Settings", anchor=False)
show_model_server(server().model_server)
