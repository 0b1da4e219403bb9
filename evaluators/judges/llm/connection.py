"""One call to the server through the `openai` package, with every way it goes wrong as a Failure."""

import threading
import time
import weakref
from collections.abc import Callable
from typing import Any, Literal

import httpx2
import openai

from evaluators.judges.llm.faults import Fault, fault_of
from evaluators.judges.llm.meter import Meter
from evaluators.judges.llm.pace import pace_of
from evaluators.judges.llm.server import Server
from evaluators.judges.llm.settings import LlmSettings
from evaluators.judges.llm.transport import open_sdk
from evaluators.judges.protocol import Failure

Route = Literal["chat", "embeddings"]

PAUSE_SECONDS = 60.0
"""How long a server is left alone after it has refused us, or has failed `_PATIENCE` calls in a row."""
_PATIENCE = 5
_MOST_TURNS = 40
"""A request that meets the rate limit this often, while others pass, will never fit within it."""
_UNUSABLE = "a proxy or certificate variable, such as ALL_PROXY or SSL_CERT_FILE, can't be used"

# Shared by all judges, since a web server makes one for each request that it serves.
_slots: dict[tuple[str, int], threading.Semaphore] = {}


class Connection:
    def __init__(self, server: Server, settings: LlmSettings, meter: Meter) -> None:
        self._server = server
        self._settings = settings
        self._slots = _slots.setdefault(
            (server.address, settings.concurrency), threading.Semaphore(settings.concurrency)
        )
        self._lock = threading.Lock()
        self._faults: dict[Route, int] = {}
        self._paused: dict[Route, tuple[float, Failure]] = {}
        self._sdk: openai.OpenAI | Failure
        try:
            self._sdk = open_sdk(server, settings, meter)
            weakref.finalize(self, self._sdk.close)
        except (ImportError, ValueError, OSError):  # Their wording may repeat a proxy's password.
            self._sdk = Failure(f"The model server at {server.address} could not be reached: {_UNUSABLE}.")

    def post(self, route: Route, body: dict[str, Any]) -> bytes | Failure:
        """Send a request and return the reply's body. `openai` retries all but a rate limit."""
        if isinstance(self._sdk, Failure):
            return self._sdk
        resource = self._sdk.chat.completions if route == "chat" else self._sdk.embeddings
        with self._slots:
            until, failure = self._paused.get(route, (0, None))
            if failure and time.monotonic() < until:
                return failure
            reply = self._paced(resource.with_raw_response.create, body)
            if isinstance(reply, Fault):
                self._count_fault(route, reply)
                return reply.failure
            with self._lock:
                self._faults[route] = 0
            return reply

    def _paced(self, create: Callable[..., Any], body: dict[str, Any]) -> bytes | Fault:
        """Send a request in its turn, and again for as long as only the rate limit is in its way."""
        pace = pace_of(self._server.address, body["model"])
        over = f"The model server at {self._server.address} is over its rate limit or quota (429)."
        fault = Fault(Failure(over), "rate")
        for _ in range(_MOST_TURNS):
            if (sent_at := pace.wait()) is None:
                break
            try:
                content: bytes = create(**body).content
            except (openai.OpenAIError, httpx2.HTTPError) as error:
                fault = fault_of(error, self._server, self._settings.timeout)
                if fault.extent != "rate" or not self._settings.retries:
                    break
                pace.refused(sent_at, fault.retry_after)
            else:
                pace.accepted()
                return content
        return fault

    def _count_fault(self, route: Route, fault: Fault) -> None:
        if fault.extent == "request":
            return
        with self._lock:
            self._faults[route] = self._faults.get(route, 0) + 1
            if fault.extent == "lasting" or self._faults[route] >= _PATIENCE:
                self._paused[route] = (time.monotonic() + PAUSE_SECONDS, fault.failure)
