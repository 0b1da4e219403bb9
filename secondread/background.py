"""Repeats a step in a background thread, for as long as the server runs."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_PAUSE_AFTER_FAULT = 30.0
_ENDING_SECONDS = 10


@contextmanager
def repeating(name: str, step: Callable[[], bool | None], pause: float) -> Iterator[None]:
    """Call `step` until the block ends, pausing in between unless it returns that it has more to do."""
    stop = threading.Event()

    def repeat() -> None:
        wait = 0.0
        while not stop.wait(wait):
            try:
                wait = 0 if step() else pause
            except Exception:  # A full disk must not end this work for as long as the server lives.
                logging.getLogger(__name__).exception("%s is held up", name)
                wait = _PAUSE_AFTER_FAULT

    (thread := threading.Thread(target=repeat, name=name, daemon=True)).start()
    try:
        yield
    finally:
        stop.set()
        thread.join(_ENDING_SECONDS)
