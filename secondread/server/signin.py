"""Sign-in through an OpenID Connect provider: the `auth` section of the configuration."""

import os
from collections.abc import Mapping
from importlib.util import find_spec
from typing import Any
from urllib.parse import urlsplit

from pydantic import BaseModel, Field, HttpUrl, field_validator

from evaluators.errors import InputError, validated
from secondread.review.people import Person

_SHORTEST_COOKIE_SECRET = 32


class SignIn(BaseModel, extra="forbid", frozen=True):
    url: HttpUrl
    """Where users open the dashboard."""
    provider: HttpUrl
    """The provider's /.well-known/openid-configuration."""
    client_id: str
    claim: str = "email"
    """The claim of the ID token that names a person."""
    leads: list[str] = Field(min_length=1)
    reviewers: list[str] = []

    @field_validator("url")
    @classmethod
    def _at_the_root(cls, url: HttpUrl) -> HttpUrl:
        if url.path not in (None, "/"):
            raise ValueError("the dashboard needs a host name of its own, with no path after it")
        return url

    @property
    def origin(self) -> str:
        parts = urlsplit(str(self.url))
        return f"{parts.scheme}://{parts.netloc}"

    def person(self, claims: Mapping[str, Any]) -> Person | None:
        """Return the person whom the claims name, or None unless they are signed in and listed."""
        name = str(claims.get(self.claim) or "").strip().lower()
        # Some providers let anyone claim an address until it is confirmed.
        unconfirmed = self.claim == "email" and str(claims.get("email_verified")).lower() == "false"
        if not claims.get("is_logged_in") or not name or unconfirmed:
            return None
        if name in _folded(self.leads):
            return Person(name=name, role="lead", verified=True)
        return Person(name=name, role="reviewer", verified=True) if name in _folded(self.reviewers) else None

    def names(self) -> list[str]:
        return sorted(_folded([*self.leads, *self.reviewers]))

    def streamlit_secrets(self) -> dict[str, Any]:
        """Build Streamlit's auth settings. The secrets come from the environment, not the configuration."""
        if not find_spec("authlib"):
            raise InputError('Sign-in needs the auth extra. In the project\'s folder: pip install ".[auth]"')
        client, cookie = (os.environ.get(f"SECONDREAD_{name}_SECRET", "") for name in ("CLIENT", "COOKIE"))
        if not client or len(cookie) < _SHORTEST_COOKIE_SECRET:
            raise InputError(
                "Sign-in needs SECONDREAD_CLIENT_SECRET, from your provider, and SECONDREAD_COOKIE_SECRET, "
                f"{_SHORTEST_COOKIE_SECRET} or more random characters."
            )
        provider = {
            "client_id": self.client_id,
            "client_secret": client,
            "server_metadata_url": str(self.provider),
        }
        return {
            "auth": {"redirect_uri": f"{self.origin}/oauth2callback", "cookie_secret": cookie, **provider}
        }


def sign_in_of(config: Mapping[str, Any]) -> SignIn | None:
    return validated(SignIn, config["auth"] or {}, "auth") if "auth" in config else None


def _folded(names: list[str]) -> set[str]:
    return {name.strip().lower() for name in names}
