"""A scripted OpenAI-compatible server on 127.0.0.1, for faults and timing.

    with ModelServer(latency=0.2) as server:
        server.script(Status(429, headers={"Retry-After": "1"}), Reply("Sorry."))
        judge = make_judge("llm", server.settings(cache_folder))

Scripted steps are used up one per request. After them `server.respond` answers: a step, or a function
from a Request to one. By default it finds each claim word for word in its passages.
"""

import json
import threading
import time
import zlib
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

MODEL = "scripted-2026-01"
"""The name that the server returns, whichever was asked for."""


@dataclass
class Reply:
    """Status 200. Content that isn't text is sent as JSON. Tokens are counted unless they are given."""

    content: object
    finish_reason: str = "stop"
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    refusal: str | None = None


@dataclass
class Status:
    """An error in OpenAI's format, or else `body` as it is."""

    code: int
    message: str = "scripted fault"
    headers: dict = field(default_factory=dict)
    body: object = None


@dataclass
class Hang:
    """No reply until the server stops. A trickle sends headers and then white space."""

    trickle: bool = False


@dataclass
class Drop:
    """The connection closes, before the reply or halfway through it."""

    halfway: bool = False


@dataclass
class Request:
    path: str
    headers: dict
    body: dict
    at: float

    @property
    def prompt(self):
        return "\n".join(message["content"] for message in self.body.get("messages", []))

    @property
    def prompt_tokens(self):
        """One for four characters, kept off the round numbers that betray a cut prompt."""
        count = len(self.prompt) // 4
        return count + 5 if (count + 1) % 1024 <= 4 else count

    @property
    def data(self):
        return json.loads(self.body["messages"][-1]["content"])

    @property
    def claims(self):
        """The llm judge's claims, each with the texts of its passages."""
        data = self.data
        return [
            claim | {"passages": [data["passages"][str(n)] for n in _numbers(claim["passages"])]}
            for claim in data["claims"]
        ]


def _numbers(ranges):
    for run in ranges.split(","):
        first, _, last = run.partition("-")
        yield from range(int(first), int(last or first) + 1)


def answer(verdict="supported", quotes=(), reason="Scripted.", confidence="high"):
    return {"reason": reason, "quotes": list(quotes), "verdict": verdict, "confidence": confidence}


def literal_answers(request, most=None):
    """Supported where a passage holds the claim. A party speaks where one "argues"."""
    answers = {}
    for claim in request.claims[:most]:
        sought = "argues" if claim["question"] == "party" else claim["text"].rstrip(".")
        holding = [text for text in claim["passages"] if sought in text]
        answers[claim["id"]] = answer("supported" if holding else "not_stated", holding[:1])
    return answers


def literally(request):
    if "embeddings" in request.path:
        data = [{"index": i, "embedding": _vector(text)} for i, text in enumerate(request.body["input"])]
        tokens = sum(len(text) // 4 for text in request.body["input"])
        return Status(200, body={"data": data[::-1], "model": MODEL, "usage": {"prompt_tokens": tokens}})
    return Reply(literal_answers(request))


def _vector(text):
    vector = [0.0] * 64
    for word in text.lower().split() or [""]:
        vector[zlib.crc32(word.encode()) % 64] += 1
    return vector


class RateLimit:
    """Answers so many requests in any one second, and refuses the rest with a 429."""

    def __init__(self, per_second, headers=None):
        self.refused = 0
        self._headers = headers or {}
        self._accepted = deque([float("-inf")] * per_second, per_second)
        self._lock = threading.Lock()

    def __call__(self, request):
        with self._lock:
            if (now := time.monotonic()) - self._accepted[0] < 1:
                self.refused += 1
                return Status(429, "Rate limit reached", self._headers)
            self._accepted.append(now)
        return literally(request)


class ModelServer:
    def __init__(self, respond=literally, latency=0.0):
        self.respond = respond
        self.latency = latency
        self.requests = []
        self.most_at_once = 0
        self._at_once = 0
        self._steps = deque()
        self._lock = threading.Lock()
        self._stopping = threading.Event()
        self._http = _Listener(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        self.url = f"http://127.0.0.1:{self._http.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._stopping.set()
        self._http.shutdown()
        self._http.server_close()

    def script(self, *steps):
        self._steps.extend(steps)

    def settings(self, cache_folder=None, **judge):
        """A configuration that asks this server. Without a folder it has no cache, never the user's."""
        cache = {"cache_folder": str(cache_folder)} if cache_folder else {"cache": False}
        return {"judge": {"name": "llm", "model": "scripted", "base_url": self.url, **cache, **judge}}

    def _step_for(self, request):
        with self._lock:
            self.requests.append(request)
            step = self._steps.popleft() if self._steps else self.respond
            self._at_once += 1
            self.most_at_once = max(self.most_at_once, self._at_once)
        try:
            time.sleep(self.latency)
            return step(request) if callable(step) else step
        finally:
            with self._lock:
                self._at_once -= 1


class _Listener(ThreadingHTTPServer):
    request_queue_size = 512


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def handle(self):
        with suppress(ConnectionError):  # A client that timed out has gone.
            super().handle()

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Request(self.path, headers, body, time.monotonic())
        match step := self.server.owner._step_for(request):
            case Reply():
                self._send(200, _completion(step, request))
            case Status(body=None):
                self._send(step.code, {"error": {"message": step.message}}, step.headers)
            case Status():
                self._send(step.code, step.body, step.headers)
            case Hang(trickle) | Drop(trickle):
                self.close_connection = True
                if trickle:
                    self._send(200, " ", {"Content-Length": "1000000"})
                while isinstance(step, Hang) and not self.server.owner._stopping.wait(0.02):
                    self.wfile.write(b" " * trickle)

    def _send(self, code, body, headers=None):
        content = _text(body).encode()
        self.send_response(code)
        standard = {"Content-Type": "application/json", "Content-Length": str(len(content))}
        for name, value in (standard | (headers or {})).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)


def _text(content):
    return content if isinstance(content, str) else json.dumps(content)


def _completion(reply, request):
    content = _text(reply.content)
    prompt = request.prompt_tokens if reply.prompt_tokens is None else reply.prompt_tokens
    completion = len(content) // 4 if reply.completion_tokens is None else reply.completion_tokens
    message = {"role": "assistant", "content": content, "refusal": reply.refusal}
    return {
        "id": "scripted",
        "object": "chat.completion",
        "created": 0,
        "model": MODEL,
        "choices": [{"index": 0, "message": message, "finish_reason": reply.finish_reason}],
        "usage": {
            "prompt_tokens": prompt,
            "completion_tokens": completion,
            "total_tokens": prompt + completion,
        },
    }
