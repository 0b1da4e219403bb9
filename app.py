"""The dashboard and the API in one process. Start it with `secondread serve` or `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware
from starlette.routing import Mount, Route

from secondread.api.app import build_api
from secondread.api.guard import Guard
from secondread.api.limits import RequestLimit
from secondread.api.routes.metrics import metrics
from secondread.server.lifespan import lifespan
from secondread.ui.frame import PageEntry, show

PAGES = [
    PageEntry("overview", "Overview"),
    PageEntry("upload", "Upload", leads_only=True),
    PageEntry("assess", "Assess"),
    PageEntry("queue", "Queue"),
    PageEntry("review", "Review"),
    PageEntry("report", "Reports"),
    PageEntry("team", "Team", leads_only=True),
    PageEntry("settings", "Settings", leads_only=True),
    PageEntry("trends", "Trends", menu="Insights", leads_only=True),
    PageEntry("compare", "Compare runs", menu="Insights", leads_only=True),
    PageEntry("errors", "True error rate", menu="Insights", leads_only=True),
    PageEntry("flags", "Are the flags worth reading?", menu="Insights", leads_only=True),
]


def main() -> None:
    show(PAGES)


# A callable, not a script path: a deep link right after start would otherwise skip this file, and sign-in.
app = st.App(
    main,
    routes=[Mount("/api", build_api()), Route("/metrics", metrics)],
    middleware=[Middleware(Guard), Middleware(RequestLimit)],
    lifespan=lifespan,
)
