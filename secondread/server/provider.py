"""Talks to the OpenID Connect provider. Authlib does the protocol and checks the ID token."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import httpx2
from starlette.requests import Request
from starlette.responses import Response

from secondread.server.signin import SignIn, secret

_UNREACHABLE = "Your firm's sign-in service can't be reached. Try again in a few minutes."
_FAILED = "The sign-in was cancelled, was refused or took too long. Try again."


class ProviderError(Exception):
    """The provider didn't say who this is. The message is for the user, and the cause is in the log."""


class Provider:
    """A client of the sign-in provider. Make one for each request, so that it notices an outage."""

    def __init__(self, sign_in: SignIn) -> None:
        from authlib.integrations.starlette_client import OAuth  # Only the auth extra has it.

        self._callback = f"{sign_in.origin}/oauth2callback"
        self._client = OAuth().register(
            "provider",
            client_id=sign_in.client_id,
            client_secret=secret("CLIENT"),
            server_metadata_url=str(sign_in.provider),
            client_kwargs={"scope": "openid email profile", "code_challenge_method": "S256", "timeout": 15},
        )

    async def to_sign_in(self, request: Request) -> Response:
        with _explained():
            redirect: Response = await self._client.authorize_redirect(
                request, self._callback, prompt="select_account"
            )
        return redirect

    async def identify(self, request: Request) -> tuple[Mapping[str, Any], str]:
        """Return the claims and the ID token of the person whom the provider has sent back."""
        with _explained():
            issuer = (await self._client.load_server_metadata())["issuer"]
            options = {"iss": {"essential": True, "validate": lambda claims, _: issued_by(issuer, claims)}}
            token = await self._client.authorize_access_token(request, claims_options=options)
            return token["userinfo"], token["id_token"]

    async def sign_out_address(self, id_token: str) -> str | None:
        """Return where the provider ends its own session, if it offers that."""
        with _explained():
            if "end_session_endpoint" not in await self._client.load_server_metadata():
                return None
            client_id = self._client.client_id
            found = await self._client.create_logout_url(self._callback, id_token, client_id=client_id)
            return str(found["url"])


def issued_by(issuer: str, claims: Mapping[str, Any]) -> bool:
    """Say whether the token is this issuer's. Entra's address for several tenants leaves the tenant open."""
    return claims.get("iss") == issuer.replace("{tenantid}", str(claims.get("tid")))


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Authlib passes on every kind, down to a KeyError for an odd answer.
        logging.getLogger(__name__).warning("The sign-in provider failed: %r", error)
        raise ProviderError(_UNREACHABLE if isinstance(error, httpx2.HTTPError) else _FAILED) from None
