"""The dashboard and the API in one process. Start it with `secondread serve` or `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware
from starlette.routing import Mount, Route

from secondread.api.app import build_api
from secondread.api.guard import Guard
from secondread.api.limits import RequestLimit
from secondread.api.metrics import metrics
from secondread.server.lifespan import lifespan, secrets
from secondread.ui.frame import Entry, show

PAGES = [
    Entry("overview", "Overview"),
    Entry("upload", "Upload", leads_only=True),
    Entry("assess", "Assess"),
    Entry("queue", "Queue"),
    Entry("review", "Review"),
    Entry("report", "Reports"),
    Entry("team", "Team", leads_only=True),
    Entry("trends", "Trends", menu="Insights", leads_only=True),
    Entry("compare", "Compare runs", menu="Insights", leads_only=True),
    Entry("errors", "True error rate", menu="Insights", leads_only=True),
    Entry("flags", "Are the flags worth reading?", menu="Insights", leads_only=True),
]


def main() -> None:
    show(PAGES)


# A callable, not a script path: a deep link right after start would otherwise skip this file, and sign-in.
app = st.App(
    main,
    routes=[Mount("/api", build_api()), Route("/metrics", metrics)],
    middleware=[Middleware(Guard), Middleware(RequestLimit)],
    lifespan=lifespan,
    secrets=secrets(),
)
