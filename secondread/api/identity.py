"""Who sent a request: the bearer of a token, or the person in Streamlit's sign-in cookie."""

from typing import Annotated

from fastapi import Depends, Request
from starlette.requests import HTTPConnection

# Streamlit has no public way to read its cookie outside a page. A browser test guards these names.
from streamlit.web.server.starlette.starlette_server_config import USER_COOKIE_NAME
from streamlit.web.server.starlette.starlette_websocket import (
    _get_signed_cookie_with_chunks,
    _parse_decoded_user_cookie,
)

from evaluators.errors import InputError
from secondread.review.people import Person
from secondread.server.lifespan import server
from secondread.server.signin import SignIn
from secondread.store.tokens import bearer_of


def sender(connection: HTTPConnection, sign_in: SignIn) -> Person | None:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return bearer_of(server().db, token.strip())
    cookie = _get_signed_cookie_with_chunks(connection.cookies, USER_COOKIE_NAME)
    return sign_in.person(_parse_decoded_user_cookie(cookie, sign_in.origin)) if cookie else None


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
