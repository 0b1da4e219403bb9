"""What lives as long as the server does: the open database and the configuration."""

import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

import streamlit as st

from secondread.access import own
from secondread.api.guard import require_loopback
from secondread.config import Config, load_config
from secondread.paths import database_path
from secondread.store.database import Database


@dataclass(frozen=True)
class Server:
    db: Database
    config: Config
    token: str
    """Proves that a caller can read the owner-only file beside the database."""


_running: list[Server] = []


def server() -> Server:
    return _running[0]


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    host = st.get_option("server.address") or "0.0.0.0"
    require_loopback(host)
    url = f"http://{f'[{host}]' if ':' in host else host}:{st.get_option('server.port')}"
    with own(database_path(), url) as (db, token):
        _running.append(Server(db, load_config(), token))
        print(f"Second Read is at {url} (Ctrl-C stops it). Database: {db.path}", flush=True)
        if not st.get_option("server.headless"):
            webbrowser.open(url)
        try:
            yield
        finally:
            _running.clear()
