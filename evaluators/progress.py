"""Lets long work, such as a model's download, tell whoever is watching how far it is."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass(frozen=True)
class Step:
    what: str
    """A few words that can stand beside a progress bar, such as "Reading statements"."""
    done: int
    total: int


Watcher = Callable[[Step], None]
_WATCHER: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    """Hand `watcher` the steps of the work that this thread does within the block."""
    token = _WATCHER.set(watcher)
    try:
        yield
    finally:
        _WATCHER.reset(token)


def current_watcher() -> Watcher:
    """Return whoever watches this thread's work, for use in the threads that help with it."""
    return _WATCHER.get() or (lambda step: None)
