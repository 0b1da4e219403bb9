"""Opens the database and starts the background services, for as long as the server runs."""

import webbrowser
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from dataclasses import dataclass

import streamlit as st
import streamlit.config

from evaluators.registry import EVALUATORS
from secondread.config import Config, load_config
from secondread.kinds import SERVICES
from secondread.monitoring.watcher import watching
from secondread.paths import database_path
from secondread.review.leases import Leases
from secondread.server.access import own
from secondread.server.addresses import local_url, require_safe
from secondread.server.sessions import HEADER, Sessions
from secondread.server.signin import SignIn, sign_in_of
from secondread.settings.firm_rules import FirmRules
from secondread.settings.model_server import ModelServerSettings
from secondread.store.database import Database


@dataclass(frozen=True)
class ServerState:
    db: Database
    config: Config
    """The file's, with the model server and the rules that a lead has saved."""
    token: str
    """Proves that a caller can read the owner-only file beside the database."""
    leases: Leases
    sessions: Sessions | None
    """None when sign-in is off."""
    model_server: ModelServerSettings
    rules: FirmRules

    @property
    def sign_in(self) -> SignIn | None:
        return self.sessions.sign_in if self.sessions else None


_running: list[ServerState] = []


def server() -> ServerState:
    return _running[0]


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    config = load_config()
    sign_in, host = sign_in_of(config), st.get_option("server.address") or "0.0.0.0"
    require_safe(host, sign_in)
    if sign_in:
        # Of an origin that it doesn't know, Streamlit asks an outside service whether it is this machine.
        streamlit.config.set_option("server.corsAllowedOrigins", [sign_in.origin])
        # This puts the session in `st.user`, and Streamlit resumes a tab's state only for the same user.
        streamlit.config.set_option("server.trustedUserHeaders", {HEADER: "session"})
        if warning := sign_in.warning():
            print(warning, flush=True)
    url = local_url(host, st.get_option("server.port"))
    with own(database_path(), url) as (db, token), ExitStack() as services:
        rules = FirmRules(db, config)
        model_server = ModelServerSettings(db, config)
        for service in (watching, *SERVICES):
            services.enter_context(service(db, config))
        sessions = Sessions(db, sign_in) if sign_in else None
        _running.append(ServerState(db, config, token, Leases(db), sessions, model_server, rules))
        for problem in EVALUATORS.broken.values():
            print(problem, flush=True)
        shown = sign_in.origin if sign_in else url
        print(f"Second Read is at {shown} (Ctrl-C stops it). Database: {db.path}", flush=True)
        if not st.get_option("server.headless"):
            webbrowser.open(shown)
        try:
            yield
        finally:
            _running.clear()
