"""One call to the server through the `openai` package, with every way it goes wrong as a Failure."""

import logging
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from typing import Any, Literal

import httpx2
import openai

from evaluators.judges.llm.meter import Meter
from evaluators.judges.llm.server import Server
from evaluators.judges.llm.settings import LlmSettings
from evaluators.judges.protocol import Failure

Route = Literal["chat", "embeddings"]

PAUSE_SECONDS = 60.0
"""How long a server is left alone after it has refused us, or has failed `_PATIENCE` calls in a row."""
_PATIENCE = 5
_UNUSABLE = "a proxy or certificate variable, such as ALL_PROXY or SSL_CERT_FILE, can't be used"
_REFUSALS = {
    401: "refused the key (401). Check OPENAI_API_KEY",
    402: "asks for payment (402)",
    403: "does not allow this key or model (403)",
}

# Shared by all judges, since a web server makes one for each request that it serves.
_slots: dict[tuple[str, int], threading.Semaphore] = {}


class Connection:
    def __init__(self, server: Server, settings: LlmSettings, meter: Meter) -> None:
        self._server = server
        self._timeout = settings.timeout
        self._slots = _slots.setdefault(
            (server.address, settings.concurrency), threading.Semaphore(settings.concurrency)
        )
        self._lock = threading.Lock()
        self._faults: dict[Route, int] = {}
        self._paused: dict[Route, tuple[float, Failure]] = {}
        self._sdk: openai.OpenAI | Failure
        try:
            self._sdk = _sdk(server, settings, meter)
            weakref.finalize(self, self._sdk.close)
        except (ImportError, ValueError, OSError):  # Their wording may repeat a proxy's password.
            self._sdk = Failure(f"The model server at {server.address} could not be reached: {_UNUSABLE}.")

    def post(self, route: Route, body: dict[str, Any]) -> bytes | Failure:
        """Send a request and return the reply's body. `openai` retries, and honours `Retry-After`."""
        if isinstance(self._sdk, Failure):
            return self._sdk
        resource = self._sdk.chat.completions if route == "chat" else self._sdk.embeddings
        create: Callable[..., Any] = resource.with_raw_response.create
        with self._slots:
            until, failure = self._paused.get(route, (0, None))
            if failure and time.monotonic() < until:
                return failure
            try:
                content: bytes = create(**body).content
            except (openai.OpenAIError, httpx2.HTTPError) as error:
                failure = Failure(f"The model server at {self._server.address} {self._cause(error)}.")
                self._count_fault(route, error, failure)
                return failure
            with self._lock:
                self._faults[route] = 0
            return content

    def _count_fault(self, route: Route, error: Exception, failure: Failure) -> None:
        status = error.status_code if isinstance(error, openai.APIStatusError) else None
        if status in (400, 413, 422) and not getattr(error, "param", None):
            return  # About one request's text, which says nothing of the next.
        if getattr(error, "code", None) in ("content_filter", "context_length_exceeded"):
            return
        lasting = status in (*_REFUSALS, 404) or getattr(error, "code", None) == "insufficient_quota"
        with self._lock:
            self._faults[route] = self._faults.get(route, 0) + 1
            if lasting or self._faults[route] >= _PATIENCE:
                self._paused[route] = (time.monotonic() + PAUSE_SECONDS, failure)

    def _cause(self, error: Exception) -> str:
        if isinstance(error, openai.APITimeoutError | httpx2.TimeoutException):
            return f"timed out: it did not answer within {self._timeout:g} seconds"
        if not isinstance(error, openai.APIStatusError):
            reached = not isinstance(error.__cause__, httpx2.ConnectError)
            detail = self._server.without_secrets(str(error.__cause__ or error)).rstrip(".")
            return f"{'dropped the connection' if reached else 'could not be reached'} ({detail})"
        status = error.status_code
        if status in _REFUSALS:
            return _REFUSALS[status]  # Their own wording tends to quote the key.
        if status < 400:
            return f"redirects elsewhere ({status}), and text goes only to the address that was set"
        what = {404: "does not know this model or address", 429: "is over its rate limit or quota"}.get(
            status, "failed" if status >= 500 else "refused the request"
        )
        said = error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
        detail = self._server.without_secrets(str(said or "")[:2000])[:300].rstrip(".")
        return f"{what} ({status})" + (f": {detail}" if detail else "")


def _sdk(server: Server, settings: LlmSettings, meter: Meter) -> openai.OpenAI:
    def sending(request: httpx2.Request) -> None:
        meter.add(requests=1)
        request.extensions["deadline"] = time.monotonic() + settings.timeout

    def receiving(response: httpx2.Response) -> None:
        assert isinstance(response.stream, httpx2.SyncByteStream)
        response.stream = _Timed(response.stream, response.request.extensions["deadline"])

    if server.query:
        logging.getLogger("httpx2").addFilter(_drop_query)
    return openai.OpenAI(
        base_url=server.address,
        api_key=server.key or "none",
        default_query=dict(server.query),
        timeout=httpx2.Timeout(settings.timeout, connect=min(settings.timeout, 10)),
        max_retries=settings.retries,
        http_client=httpx2.Client(
            auth=server.login,
            # Neither a redirect nor a proxy may take text that the user sent to this machine anywhere else.
            follow_redirects=False,
            trust_env=not server.on_this_machine,
            limits=httpx2.Limits(max_connections=None, max_keepalive_connections=settings.concurrency),
            event_hooks={"request": [sending], "response": [receiving]},
        ),
    )


class _Timed(httpx2.SyncByteStream):
    """Ends a reply at a deadline. The library times each read, and gateways pad stalled replies."""

    def __init__(self, stream: httpx2.SyncByteStream, deadline: float) -> None:
        self._stream = stream
        self._deadline = deadline

    def __iter__(self) -> Iterator[bytes]:
        for chunk in self._stream:
            if time.monotonic() > self._deadline:
                raise httpx2.ReadTimeout("the reply took too long")
            yield chunk

    def close(self) -> None:
        self._stream.close()


def _drop_query(record: logging.LogRecord) -> bool:
    """Remove the query from addresses that the HTTP library logs. Some gateways take their key there."""
    if isinstance(record.args, tuple):
        record.args = tuple(a.copy_with(query=None) if isinstance(a, httpx2.URL) else a for a in record.args)
    return True
