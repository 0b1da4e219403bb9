"""Reads a server's errors: what to tell the user, and whether the next request can fare better."""

import json
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Literal

import httpx2
import openai

from evaluators.judges.llm.replies import Refused
from evaluators.judges.llm.server import Server
from evaluators.judges.protocol import Failure

# Servers share no codes for these two, and some give them in words only.
_FILTERED = re.compile(r"content[_ ]?(filter|policy|management)|moderation|flagged|invalid_prompt", re.I)
_TOO_LONG = re.compile(r"context[_ ](length|size|window)|(request|prompt|input)( is|_| )+too[_ ]l", re.I)


@dataclass(frozen=True)
class Fault:
    failure: Failure
    extent: Literal["request", "rate", "passing", "lasting"]
    """It concerns this request's text, or the rate of requests, or the server: for now, or for good."""
    retry_after: float | None = None


def fault_of(error: Exception, server: Server, timeout: float) -> Fault:
    def saying(what: str) -> str:
        return f"The model server at {server.address} {what}."

    if isinstance(error, openai.APITimeoutError | httpx2.TimeoutException):
        return Fault(Failure(saying(f"timed out: it did not answer within {timeout:g} seconds")), "passing")
    if not isinstance(error, openai.APIStatusError):
        reached = not isinstance(error.__cause__, httpx2.ConnectError)
        detail = server.without_secrets(str(error.__cause__ or error)).rstrip(".")
        what = "dropped the connection" if reached else "could not be reached"
        return Fault(Failure(saying(f"{what} ({detail})")), "passing")
    status, body = error.status_code, str(error.body)[:5000]
    if status in (400, 403, 422) and _FILTERED.search(body):
        # The server's own wording may quote the passage.
        reason = saying(f"refused a claim or its passage because of its content filter ({status})")
        return Fault(Refused(reason, "content"), "request")
    reason = saying(_described(error, server))
    if status == 413 or (status in (400, 422, 429) and _TOO_LONG.search(body)):
        return Fault(Refused(reason, "size"), "request")
    if status in (400, 422) and not error.param:
        return Fault(Refused(reason, "unknown"), "request")
    if status in (401, 402, 403, 404) or error.code == "insufficient_quota":
        return Fault(Failure(reason), "lasting")
    if status == 429:
        return Fault(Failure(reason), "rate", _retry_after(error.response.headers))
    return Fault(Failure(reason), "passing")


def status_within(body: bytes) -> int | None:
    """Return the status of an error that came as a 200, as OpenRouter reports a provider's failure."""
    if b'"error"' not in body:
        return None
    with suppress(ValueError, RecursionError):
        match json.loads(body):
            case {"error": error} if error:
                return _status_of(error)
            case {"choices": [{"error": error}, *_]} if error:
                return _status_of(error)
            case {"choices": [{"finish_reason": "error"}, *_]}:
                return 502
    return None


def _status_of(error: object) -> int:
    code = str(error.get("code")) if isinstance(error, dict) else ""
    if re.fullmatch(r"[45][0-9][0-9]", code):
        return int(code)
    return 400 if _FILTERED.search(code) or _TOO_LONG.search(code) else 502


def _described(error: openai.APIStatusError, server: Server) -> str:
    status = error.status_code
    check = f"Check {server.key_variable}" if server.key_variable else "No key variable is set for it"
    denials = {
        401: f"refused the key (401). {check}",
        402: "asks for payment (402)",
        403: "does not allow this key or model (403)",
    }
    if status in denials:
        return denials[status]  # Their own wording tends to quote the key.
    if status < 400:
        return f"redirects elsewhere ({status}), and text goes only to the address that was set"
    what = {404: "does not know this model or address", 429: "is over its rate limit or quota"}.get(
        status, "failed" if status >= 500 else "refused the request"
    )
    detail = server.without_secrets(_message(error.body)[:2000])[:300].rstrip(".")
    return f"{what} ({status})" + (f": {detail}" if detail else "")


def _message(body: object) -> str:
    match body:
        case {"message": message} | {"choices": [{"error": {"message": message}}, *_]}:
            return str(message or "")
        case {"choices": _}:
            return "the answer broke off"
    return str(body or "")


def _retry_after(headers: Mapping[str, str]) -> float | None:
    """Return the seconds that a server asks us to wait. It gives milliseconds, seconds or a date."""
    for name, scale in (("retry-after-ms", 0.001), ("retry-after", 1.0)):
        with suppress(ValueError):
            if (seconds := float(headers.get(name, "")) * scale) > 0:
                return seconds
    with suppress(ValueError, OverflowError):
        return max(0.0, parsedate_to_datetime(headers.get("retry-after", "")).timestamp() - time.time())
    return None
