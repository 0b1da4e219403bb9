"""Sign-in through an OpenID Connect provider: the `auth` section of the configuration."""

import os
from collections.abc import Mapping
from importlib.util import find_spec
from typing import Any, Literal
from urllib.parse import urlsplit

from pydantic import BaseModel, Field, HttpUrl, field_validator

from evaluators.errors import InputError, validated
from secondread.review.people import ForbiddenError, Name, Person

_SHORTEST_COOKIE_SECRET = 32
_CHANGEABLE = ("email", "preferred_username", "upn", "unique_name", "name", "nickname")
"""Claims that a provider may let users, or another organisation, set as they like."""


class SignIn(BaseModel, extra="forbid", frozen=True):
    url: HttpUrl
    """Where users open the dashboard."""
    provider: HttpUrl
    """The provider's /.well-known/openid-configuration."""
    client_id: str
    claim: str = "email"
    """The claim of the ID token that says whose account it is."""
    require_verified_email: bool = False
    leads: list[str] = Field(min_length=1)
    reviewers: list[str] = []
    names: dict[str, Name] = {}
    """What to call each account, where the claim is a number that nobody would recognise."""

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

    def admit(self, claims: Mapping[str, Any]) -> str:
        """Return the account that an ID token names, or raise with the reason why it may not enter."""
        account = _folded(str(claims.get(self.claim) or ""))
        if not account:
            raise ForbiddenError(f"The sign-in service didn't give your {self.claim}. Tell a lead.")
        # Some providers let anyone claim an address until it is confirmed.
        said = claims.get("email_verified")
        confirmed = not self.require_verified_email if said is None else str(said).lower() == "true"
        if self.claim == "email" and not confirmed:
            raise ForbiddenError(f"The sign-in service has not confirmed that {account} is your address.")
        if self.person(account) is None:
            raise ForbiddenError(
                f"{account} has no access here. Ask a lead to add it, or sign in with another account."
            )
        return account

    def person(self, account: str) -> Person | None:
        """Return the person whose account it is, or None unless it is listed."""
        name = next((name for one, name in self.names.items() if _folded(one) == account), account)
        if account in map(_folded, self.leads):
            return Person(name=name, role="lead", verified=True)
        listed = account in map(_folded, self.reviewers)
        return Person(name=name, role="reviewer", verified=True) if listed else None

    def everyone(self) -> list[str]:
        people = (self.person(_folded(account)) for account in [*self.leads, *self.reviewers])
        return sorted({person.name for person in people if person})

    def warning(self) -> str | None:
        """Return a warning if someone could pass for a listed person by changing their own account."""
        if self.claim not in _CHANGEABLE or (self.claim == "email" and self.require_verified_email):
            return None
        verified = "`require_verified_email: true`, or " if self.claim == "email" else ""
        return (
            f"Warning: sign-in trusts the claim `{self.claim}`, which some providers let a user set to "
            f"someone else's. With Microsoft Entra, set `claim: oid` under `auth`. With others, set "
            f"{verified}`claim: sub`."
        )

    def require_ready(self) -> None:
        """Raise unless the extra is installed and both secrets are in the environment."""
        if not find_spec("authlib"):
            raise InputError('Sign-in needs the auth extra. In the project\'s folder: pip install ".[auth]"')
        if not secret("CLIENT") or len(secret("COOKIE")) < _SHORTEST_COOKIE_SECRET:
            raise InputError(
                "Sign-in needs SECONDREAD_CLIENT_SECRET, from your provider, and SECONDREAD_COOKIE_SECRET, "
                f"{_SHORTEST_COOKIE_SECRET} or more random characters."
            )


def secret(name: Literal["CLIENT", "COOKIE"]) -> str:
    return os.environ.get(f"SECONDREAD_{name}_SECRET", "")


def sign_in_of(config: Mapping[str, Any]) -> SignIn | None:
    return validated(SignIn, config["auth"] or {}, "auth") if "auth" in config else None


def _folded(account: str) -> str:
    return account.strip().lower()
