"""API tokens. Only their hashes are kept, so a copy of the database lets nobody in."""

import hashlib
import secrets

from pydantic import BaseModel

from evaluators.errors import InputError, validated
from secondread.errors import NotFoundError
from secondread.review.people import Name, Person, Role
from secondread.store.audit import trail
from secondread.store.database import Database, Moment, now, remote


class TokenRequest(BaseModel):
    by: Person
    name: Name
    role: Role = "reviewer"

    @classmethod
    def of(cls, by: Person, name: str, role: str = "reviewer") -> "TokenRequest":
        """Make a request from typed values, with a plain message if the name is missing."""
        if not name.strip():
            raise InputError("A token needs a name that says what it is for, such as “nightly pipeline”.")
        return validated(cls, {"by": by, "name": name, "role": role})


class Token(BaseModel):
    name: str
    role: Role
    created_by: str
    created_at: Moment
    revoked_at: Moment | None


@remote
def create_token(db: Database, request: TokenRequest) -> str:
    """Create a token and return its secret, which can't be shown again."""
    request.by.require_lead("make tokens")
    secret = f"sr_{secrets.token_urlsafe(32)}"
    with db.write() as session:
        if session.rows("FROM tokens WHERE name = ? AND revoked_at IS NULL", [request.name]):
            raise InputError(f"There is a token {request.name!r} already. Revoke it, or choose another name.")
        row = {"name": request.name, "role": request.role}
        session.insert(
            "tokens", [row | {"hash": _hash(secret), "created_by": request.by.name, "created_at": now()}]
        )
        trail.record(session, request.by, "create token", row)
    return secret


@remote
def revoke_token(db: Database, request: TokenRequest) -> None:
    request.by.require_lead("revoke tokens")
    with db.write() as session:
        revoking = "UPDATE tokens SET revoked_at = ? WHERE name = ? AND revoked_at IS NULL"
        if session.column(revoking, [now(), request.name]) == [0]:
            raise NotFoundError(f"There is no token {request.name!r} in use.")
        trail.record(session, request.by, "revoke token", {"name": request.name})


@remote
def list_tokens(db: Database, by: Person) -> list[Token]:
    by.require_lead("see tokens")
    with db.read() as session:
        return [Token(**row) for row in session.rows("FROM tokens ORDER BY created_at DESC")]


def bearer_of(db: Database, secret: str) -> Person | None:
    """Return the bearer of a token, named so that the audit trail can't take it for a person."""
    with db.read() as session:
        for token in session.rows("FROM tokens WHERE hash = ? AND revoked_at IS NULL", [_hash(secret)]):
            return Person(name=f"token:{token['name']}"[:200], role=token["role"], verified=True)
    return None


def _hash(secret: str) -> str:
    # The secret is random and long, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()
