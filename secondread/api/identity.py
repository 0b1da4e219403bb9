"""Who sent a request: the bearer of a token, or the person whose session its cookie names."""

from typing import Annotated

from fastapi import Depends, Request
from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection

from evaluators.errors import InputError
from secondread.review.people import Person
from secondread.server.lifespan import server
from secondread.server.sessions import Sessions
from secondread.store.tokens import bearer_of

COOKIE = "secondread_session"
_TAKE_TOKENS = ("/api", "/metrics", "/_stcore/metrics")


def session_key(connection: HTTPConnection, sessions: Sessions) -> str:
    return sessions.key_of(connection.cookies.get(COOKIE, ""))


async def sender(connection: HTTPConnection, sessions: Sessions) -> Person | None:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer" and connection.scope["path"].startswith(_TAKE_TOKENS):
        return await run_in_threadpool(bearer_of, server().db, token.strip())
    return sessions.person(session_key(connection, sessions))


async def _signed_in(request: Request) -> Person | None:
    """Return the person whom the guard identified. It is async so that FastAPI spends no thread on it."""
    person: Person | None = request.scope.get("person")
    return person


SignedIn = Annotated[Person | None, Depends(_signed_in)]
"""The sender of the request, or None when sign-in is off."""


def acting(signed_in: Person | None, typed_name: str | None) -> Person:
    """Return who is acting: the signed-in person or, without sign-in, the name in the request."""
    if signed_in:
        return signed_in
    if not typed_name:
        raise InputError("reviewer: is missing")
    return Person(name=typed_name)


def _lead(signed_in: SignedIn) -> None:
    if signed_in:
        signed_in.require_lead("use this route")


LEADS_ONLY = Depends(_lead)
