"""Sets up the `openai` package for one server: what a request may carry, and how long a reply may take."""

import logging
import time
from collections.abc import Iterator

import httpx2
import openai

from evaluators.judges.llm.faults import status_within
from evaluators.judges.llm.meter import Meter
from evaluators.judges.llm.server import Server
from evaluators.judges.llm.settings import OPENAI_KEY, LlmSettings

_PLAIN_HEADERS = ("host", "accept", "connection", "content-", "user-agent", "x-stainless-")


def open_sdk(server: Server, settings: LlmSettings, meter: Meter) -> openai.OpenAI:
    def sending(request: httpx2.Request) -> None:
        meter.add(requests=1)
        request.extensions["deadline"] = time.monotonic() + settings.timeout
        _set_credentials(request.headers, server)

    def receiving(response: httpx2.Response) -> None:
        assert isinstance(response.stream, httpx2.SyncByteStream)
        response.stream = _Timed(response.stream, response.request.extensions["deadline"])
        if response.status_code == 200:
            response.status_code = status_within(response.read()) or 200
        if response.status_code == 429:
            # The package would retry in each thread by itself. The connection slows them all down.
            response.headers["x-should-retry"] = "false"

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


def _set_credentials(headers: httpx2.Headers, server: Server) -> None:
    if server.key_variable != OPENAI_KEY:
        # The package adds headers from OPENAI_CUSTOM_HEADERS and the like. They go only where that key goes.
        login = headers.get("authorization") if server.login else None
        for name in [name for name in headers if not name.startswith(_PLAIN_HEADERS)]:
            del headers[name]
        headers["authorization"] = login or f"Bearer {server.key or 'none'}"
    if server.key and server.is_azure:
        headers["api-key"] = server.key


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
