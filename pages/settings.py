import streamlit as st

from evaluators.registry import EVALUATORS
from secondread.server.lifespan import server
from secondread.ui.settings.checks import show_checks
from secondread.ui.settings.glossary import show_glossary
from secondread.ui.settings.model_server import show_model_server
from secondread.ui.settings.rubrics import show_rubrics
from secondread.ui.settings.sampling import show_sampling
from secondread.ui.widgets import markup

st.title("Settings", anchor=False)
for problem in EVALUATORS.broken.values():
    markup.notice("flagged", problem)
model_server, checks, glossary, rubrics, sampling = st.tabs(
    ["Model server", "Checks", "Glossary", "Own questions", "Spot checks and second opinions"],
    default="Checks" if "check" in st.query_params else None,
    key="settings",
)
with model_server:
    show_model_server(server().model_server)
with checks:
    show_checks(server().rules)
with glossary:
    show_glossary(server().rules)
with rubrics:
    show_rubrics(server().rules)
with sampling:
    show_sampling(server().rules)
