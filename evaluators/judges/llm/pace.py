"""Spaces out the requests to a model that has a rate limit, across all threads and judges of a process."""

import threading
import time

PATIENCE_SECONDS = 75.0
"""How long a server may accept nothing before its limit counts as a failure. Most limits are per minute."""
PAUSE_SECONDS = 60.0
"""How long the server is then left alone."""
_LONGEST_WAIT = 120.0
_FIRST_GAP, _WIDEST_GAP = 0.05, 20.0
_SLOWING = 1.25
_HALF_LIFE = 30.0
"""The gap between requests halves in this many seconds without a refusal, so that the pace recovers."""
_FIRST_HOLD, _LONGEST_HOLD = 0.5, 8.0
"""The wait after a refusal that names none. It doubles while nothing is accepted."""
_WAKE_SECONDS = 0.25


class Pace:
    """Lets requests through at once until the server refuses one, and then finds the rate that it takes."""

    def __init__(self) -> None:
        self._queue = threading.Lock()
        self._lock = threading.Lock()
        self._gap = self._hold = 0.0
        self._next_at = self._held_until = self._slowed_at = self._closed_until = float("-inf")
        self._refused_since: float | None = None

    def wait(self) -> float | None:
        """Wait for a request's turn and return its time, or None if the server has been given up on."""
        with self._queue:
            while True:
                with self._lock:
                    now = time.monotonic()
                    if now < self._closed_until:
                        return None
                    if (left := max(self._next_at, self._held_until) - now) <= 0:
                        self._next_at = now + self._gap_at(now)
                        return now
                time.sleep(min(left, _WAKE_SECONDS))

    def accepted(self) -> None:
        with self._lock:
            self._refused_since = None

    def refused(self, sent_at: float, retry_after: float | None) -> None:
        """Hold back every request, after the one whose turn was at `sent_at` met the limit."""
        with self._lock:
            now = time.monotonic()
            if now > self._held_until + PAUSE_SECONDS:
                self._refused_since = None
            # Requests that left together are refused together, and count as one refusal.
            if sent_at >= self._slowed_at:
                self._slow_down(now)
            since = now if self._refused_since is None else self._refused_since
            if now - since > PATIENCE_SECONDS or (retry_after or 0) > _LONGEST_WAIT:
                self._closed_until, self._refused_since = now + PAUSE_SECONDS, None
            else:
                self._held_until = max(self._held_until, now + (retry_after or self._hold))

    def _slow_down(self, now: float) -> None:
        if self._refused_since is None:
            self._gap = min(max(self._gap_at(now) * _SLOWING, _FIRST_GAP), _WIDEST_GAP)
            self._hold, self._refused_since = _FIRST_HOLD, now
        else:
            # Nothing came through since the last refusal, which says nothing new about the rate.
            self._hold = min(2 * self._hold, _LONGEST_HOLD)
        self._slowed_at = now

    def _gap_at(self, now: float) -> float:
        return float(self._gap * 0.5 ** (max(0.0, now - self._held_until) / _HALF_LIFE))


# Shared by all judges, since a batch makes one for each thread and a web server one for each request.
_paces: dict[tuple[str, str], Pace] = {}


def pace_of(address: str, model: str) -> Pace:
    return _paces.setdefault((address, model), Pace())
