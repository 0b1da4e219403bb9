"""Keeps other machines, other web sites and, with sign-in, strangers out of the pages and the API alike."""

from urllib.parse import urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from secondread.api.identity import sender
from secondread.server.addresses import is_loopback
from secondread.server.lifespan import server
from secondread.server.signin import SignIn

# No page of ours loads anything from elsewhere, so nothing in a document can call home.
_POLICY = "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; frame-ancestors 'none'"

# Everything else is Streamlit's empty shell and its socket, behind which app.py asks for sign-in.
_GUARDED = ("/api", "/metrics", "/media", "/_stcore/upload_file", "/_stcore/metrics")
_HAS_ITS_OWN_TOKEN = "/api/internal/"


class Guard:
    """Middleware that checks Host (against DNS rebinding), Origin (against other sites) and sign-in."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).setdefault("Content-Security-Policy", _POLICY)
                if (sign_in := server().sign_in) and sign_in.url.scheme == "https":
                    message["headers"] = [_secured(name, value) for name, value in message["headers"]]
            await send(message)

        refusal = None if scope["type"] == "lifespan" else await _refusal(scope)
        if refusal is None:
            await self._app(scope, receive, send_with_policy)
        else:
            await (refusal if scope["type"] == "http" else WebSocketClose(1008))(scope, receive, send)


def _secured(name: bytes, value: bytes) -> tuple[bytes, bytes]:
    """Mark a cookie as Secure. Streamlit's sign-in cookies aren't, and could be sent unencrypted."""
    return name, value + b"; Secure" if name.lower() == b"set-cookie" else value


async def _refusal(scope: Scope) -> JSONResponse | None:
    sign_in, path = server().sign_in, scope["path"]
    internal = path.startswith(_HAS_ITS_OWN_TOKEN)
    if not internal and (objection := _objection(Headers(scope=scope), sign_in)):
        return JSONResponse({"detail": objection}, 403)
    if sign_in and path.startswith(_GUARDED) and not internal:
        scope["person"] = await run_in_threadpool(sender, HTTPConnection(scope), sign_in)
        if scope["person"] is None:
            return JSONResponse(
                {"detail": "Sign in, or send an API token."}, 401, {"WWW-Authenticate": "Bearer"}
            )
    return None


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
