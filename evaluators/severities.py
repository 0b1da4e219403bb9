"""The severities that a firm has given to checks, as they hold for the evaluation under way."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal

Setting = Literal["off", "low", "medium", "high", "critical"]
_SET: ContextVar[Mapping[str, Setting] | None] = ContextVar("severities", default=None)


@contextmanager
def using_severities(settings: Mapping[str, Setting]) -> Iterator[None]:
    token = _SET.set(settings)
    try:
        yield
    finally:
        _SET.reset(token)


def setting_of(check: str) -> Setting | None:
    """Return what the firm has set for a check, or None if it keeps its own severity."""
    return (_SET.get() or {}).get(check)


def is_muted(check: str) -> bool:
    """Tell whether a check is set to off or low. It then flags nothing, and counts towards no limit."""
    return setting_of(check) in ("off", "low")
