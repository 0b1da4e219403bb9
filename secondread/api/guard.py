"""Keeps other machines, other web sites and, with sign-in, strangers out of the pages and the API alike."""

from functools import cached_property
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from secondread.api.identity import sender, session_key
from secondread.api.routes import auth
from secondread.api.sign_in_page import sign_in_page
from secondread.server.addresses import is_loopback
from secondread.server.lifespan import server
from secondread.server.sessions import HEADER, Sessions
from secondread.server.signin import SignIn

# No page of ours loads anything from elsewhere, so nothing in a document can call home.
_POLICY = "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; frame-ancestors 'none'"

_HEALTH = "/_stcore/health"
_HAS_ITS_OWN_TOKEN = "/api/internal/"


class Guard:
    """Middleware that checks Host (against DNS rebinding), Origin (against other sites) and sign-in."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    @cached_property
    def _auth(self) -> ASGIApp | None:
        sessions = server().sessions
        return auth.build_auth(sessions) if sessions else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).setdefault("Content-Security-Policy", _POLICY)
                if (sign_in := server().sign_in) and sign_in.url.scheme == "https":
                    message["headers"] = [_secured(name, value) for name, value in message["headers"]]
            await send(message)

        if scope["type"] == "lifespan" or scope["path"].startswith(_HAS_ITS_OWN_TOKEN):
            await self._app(scope, receive, send)
        else:
            app = await self._handler(HTTPConnection(scope))
            await app(scope, receive, send_with_policy)

    async def _handler(self, connection: HTTPConnection) -> ASGIApp:
        """Return what answers a request: the app, the sign-in routes, or a refusal."""
        scope, sessions = connection.scope, server().sessions
        is_socket = scope["type"] == "websocket"
        if objection := _objection(connection.headers, server().sign_in):
            return WebSocketClose(1008) if is_socket else JSONResponse({"detail": objection}, 403)
        if sessions is None or scope["path"] == _HEALTH:
            return self._app
        if self._auth and scope["path"].startswith(auth.PATHS):
            return self._auth
        scope["person"] = await sender(connection, sessions)
        if scope["person"] is None:
            return WebSocketClose(1008) if is_socket else _ask_to_sign_in(connection, sessions.sign_in)
        return self._socket_of(sessions, session_key(connection, sessions)) if is_socket else self._app

    def _socket_of(self, sessions: Sessions, key: str) -> ASGIApp:
        """Serve a page's socket while its session lasts.

        The page can't check this itself: a button's callback, a dialog and a fragment all run without it.
        """

        async def serve(scope: Scope, receive: Receive, send: Send) -> None:
            async def receive_while_signed_in() -> Message:
                message = await receive()
                if message["type"] != "websocket.receive" or sessions.person(key):
                    return message
                await send({"type": "websocket.close", "code": 1008})
                return {"type": "websocket.disconnect", "code": 1008}

            MutableHeaders(scope=scope)[HEADER] = key
            await self._app(scope, receive_while_signed_in, send)

        return serve


def _secured(name: bytes, value: bytes) -> tuple[bytes, bytes]:
    """Mark a cookie as Secure, which Streamlit can't know to do behind a proxy."""
    return name, value + b"; Secure" if name.lower() == b"set-cookie" else value


def _ask_to_sign_in(connection: HTTPConnection, sign_in: SignIn) -> Response:
    if "text/html" in connection.headers.get("accept", ""):
        link = f"{connection.url.path}?{connection.url.query}".removesuffix("?")
        return sign_in_page(sign_in, link, "Sign in to see this page.", 401)
    return JSONResponse({"detail": "Sign in, or send an API token."}, 401, {"WWW-Authenticate": "Bearer"})


def _objection(headers: Headers, sign_in: SignIn | None) -> str | None:
    host, origin = headers.get("host", ""), headers.get("origin")
    public = sign_in and sign_in.origin
    try:
        name = urlsplit(f"//{host}").hostname or ""
    except ValueError:
        name = ""
    if not is_loopback(name) and not (public and name == urlsplit(public).hostname):
        return f"This server answers only as {public or '127.0.0.1 or localhost'}."
    if origin not in (None, public) and str(origin).partition("://")[2] != host:
        return "Requests from other web sites are refused."
    return None
