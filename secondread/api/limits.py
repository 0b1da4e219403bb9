"""Refuses a request whose body is too large, before it is held in memory."""

from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from evaluators.files.file import MAX_FILE_BYTES

MAX_REQUEST_BYTES = MAX_FILE_BYTES
"""A request holds one input, so it has the same limit as a file."""

_HAVE_THEIR_OWN_LIMIT = ("/api/internal/", "/_stcore/upload_file/")
_REFUSAL = JSONResponse(
    {"detail": f"The request is larger than the limit of {MAX_REQUEST_BYTES // 1_000_000} MB."}, 413
)


class RequestLimit:
    """Middleware that checks Content-Length, and counts the bytes too: a chunked request states none."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"].startswith(_HAVE_THEIR_OWN_LIMIT):
            await self._app(scope, receive, send)
        elif _states_too_much(scope) or await self._outgrows_limit(scope, receive, send):
            await _REFUSAL(scope, receive, send)

    async def _outgrows_limit(self, scope: Scope, receive: Receive, send: Send) -> bool:
        """Run the route, and return True if the body passed the limit. The route's answer is then dropped."""
        received, answered = 0, False

        async def counting() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            return message if received <= MAX_REQUEST_BYTES else {"type": "http.disconnect"}

        async def answering(message: Message) -> None:
            nonlocal answered
            if answered := answered or received <= MAX_REQUEST_BYTES:
                await send(message)

        try:
            await self._app(scope, counting, answering)
        except ClientDisconnect:
            if received <= MAX_REQUEST_BYTES:
                raise
        return received > MAX_REQUEST_BYTES and not answered


def _states_too_much(scope: Scope) -> bool:
    stated = Headers(scope=scope).get("content-length", "")
    return stated.isdecimal() and float(stated) > MAX_REQUEST_BYTES
