"""Signing in and out. These routes are open to anyone, and the guard serves them ahead of Streamlit."""

import secrets
from contextlib import suppress

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.middleware.sessions import SessionMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from secondread.api.identity import COOKIE, session_key
from secondread.api.sign_in_page import sign_in_page
from secondread.errors import StoreError
from secondread.review.people import ForbiddenError
from secondread.server.provider import Provider, ProviderError
from secondread.server.sessions import LIFETIME, Sessions

PATHS = ("/auth/", "/oauth2callback")
_LONGEST_LINK = 1500
"""The link waits in a cookie while its reader is at the provider."""


def build_auth(sessions: Sessions) -> Starlette:
    sign_in = sessions.sign_in

    async def login(request: Request) -> Response:
        link = request.query_params.get("next", "")
        request.session["next"] = link if link.startswith("/") and len(link) <= _LONGEST_LINK else "/"
        return await Provider(sign_in).to_sign_in(request)

    async def callback(request: Request) -> Response:
        response = RedirectResponse(sign_in.origin + request.session.get("next", "/"), 303)
        if not {"code", "error"} & request.query_params.keys():  # Back from signing out at the provider.
            return response
        claims, id_token = await Provider(sign_in).identify(request)
        await run_in_threadpool(sessions.end, session_key(request, sessions))
        cookie = await run_in_threadpool(sessions.begin, sign_in.admit(claims), id_token)
        response.set_cookie(COOKIE, cookie, int(LIFETIME.total_seconds()), httponly=True)
        request.session.clear()
        return response

    async def logout(request: Request) -> Response:
        address = None
        if ended := await run_in_threadpool(sessions.end, session_key(request, sessions)):
            with suppress(ProviderError):  # The session here has ended all the same.
                address = await Provider(sign_in).sign_out_address(ended.id_token)
        response = RedirectResponse(address or sign_in.origin, 303)
        response.delete_cookie(COOKIE)
        return response

    async def who(request: Request) -> Response:
        person = sessions.person(session_key(request, sessions))
        return JSONResponse({"name": person and person.name}, headers={"Cache-Control": "no-store"})

    def explain(request: Request, error: Exception) -> Response:
        status = 403 if isinstance(error, ForbiddenError) else 503
        return sign_in_page(sign_in, request.session.get("next", "/"), str(error), status)

    return Starlette(
        routes=[
            Route("/auth/login", login),
            Route("/oauth2callback", callback),
            Route("/auth/logout", logout, methods=["POST"]),
            Route("/auth/who", who),
        ],
        middleware=[Middleware(SessionMiddleware, secrets.token_urlsafe(32), "secondread_signing_in", 3600)],
        exception_handlers=dict.fromkeys((ProviderError, ForbiddenError, StoreError), explain),
    )
