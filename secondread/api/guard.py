"""Keeps other machines and other web sites out, of the pages and the API alike."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from evaluators.errors import InputError

# No page of ours loads anything from elsewhere, so nothing in a document can call home.
_POLICY = "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; frame-ancestors 'none'"


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def require_loopback(host: str) -> None:
    if not is_loopback(host):
        raise InputError(f"{host} would open your documents to other machines. Use 127.0.0.1.")


class Guard:
    """The Host check stops DNS rebinding; the Origin check, another site's forms and scripts."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).setdefault("Content-Security-Policy", _POLICY)
            await send(message)

        objection = None if scope["type"] == "lifespan" else _objection(Headers(scope=scope))
        if objection is None:
            await self._app(scope, receive, send_with_policy)
        elif scope["type"] == "http":
            await JSONResponse({"detail": objection}, 403)(scope, receive, send)
        else:
            await WebSocketClose(1008)(scope, receive, send)


def _objection(headers: Headers) -> str | None:
    host, origin = headers.get("host", ""), headers.get("origin")
    try:
        local = is_loopback(urlsplit(f"//{host}").hostname or "")
    except ValueError:
        local = False
    if not local:
        return "This server answers only under a loopback name, such as 127.0.0.1."
    if origin is not None and origin.partition("://")[2] != host:
        return "Requests from other web sites are refused."
    return None
