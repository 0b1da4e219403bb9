"""The dashboard and the API in one process. Start it with `secondread serve` or `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware
from starlette.routing import Mount

from secondread.api.app import build_api
from secondread.api.guard import Guard
from secondread.server import lifespan
from secondread.ui.frame import page, show


def main() -> None:
    show(
        [
            page("overview", "Overview", default=True),
            page("upload", "Upload"),
            page("assess", "Assess"),
            page("queue", "Queue"),
            page("review", "Review"),
            page("report", "Reports"),
        ]
    )


# A callable, not a script path: a deep link right after start would otherwise skip this file.
app = st.App(main, routes=[Mount("/api", build_api())], middleware=[Middleware(Guard)], lifespan=lifespan)
