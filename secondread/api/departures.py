"""Gives up a route's work once its client has gone."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

from fastapi import HTTPException, Request

Answer = TypeVar("Answer")

_CLIENT_CLOSED_REQUEST = 499


async def while_wanted(request: Request, work: Coroutine[Any, Any, Answer]) -> Answer:
    """Return the work's result, or cancel it if the client leaves first. The body must have been read."""
    working, leaving = asyncio.create_task(work), asyncio.create_task(_departure(request))
    try:
        done, _ = await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
    finally:
        working.cancel()
        leaving.cancel()
    if working not in done:
        raise HTTPException(_CLIENT_CLOSED_REQUEST, "The client left before the answer.")
    return working.result()


async def _departure(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
