"""Threads of their own for the routes that wait for a judge.

Streamlit gives all routes and files 28 threads together. Slow judges would take them all, and no verdict
would get through.
"""

from collections.abc import Awaitable, Callable
from functools import partial, wraps
from typing import ParamSpec, TypeVar

from anyio import CapacityLimiter, to_thread

Given = ParamSpec("Given")
Answer = TypeVar("Answer")

_JUDGING = CapacityLimiter(32)


def on_judging_threads(route: Callable[Given, Answer]) -> Callable[Given, Awaitable[Answer]]:
    @wraps(route)
    async def waiting(*args: Given.args, **kwargs: Given.kwargs) -> Answer:
        return await to_thread.run_sync(partial(route, *args, **kwargs), limiter=_JUDGING)

    return waiting
