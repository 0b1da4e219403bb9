"""The sessions of those who are signed in. A cookie only names one, so the server can end it."""

import hmac
import secrets
from datetime import timedelta

from secondread.review.people import Person
from secondread.server.signin import SignIn, secret
from secondread.store.database import Database, now
from secondread.store.sessions import StoredSession, add_session, delete_session, load_sessions

LIFETIME = timedelta(days=30)
HEADER = "x-secondread-session"
"""How the guard tells a page its session's key. What a client sends under this name is replaced."""


class Sessions:
    """The stored sessions, with a copy in memory because every request and every click asks for one."""

    def __init__(self, db: Database, sign_in: SignIn) -> None:
        self.sign_in = sign_in
        self._db = db
        self._by_key = {session.key: session for session in load_sessions(db)}
        # Changing any of these ends every session, as an account may then be someone else.
        trusted = (secret("COOKIE"), str(sign_in.provider), sign_in.claim, sign_in.require_verified_email)
        self._pepper = repr(trusted).encode()

    def key_of(self, cookie: str) -> str:
        return hmac.new(self._pepper, cookie.encode(), "sha256").hexdigest()

    def begin(self, account: str, id_token: str) -> str:
        """Begin a session, and return the value of its cookie."""
        cookie = secrets.token_urlsafe(32)
        key, expiry = self.key_of(cookie), now() + LIFETIME
        session = StoredSession(key=key, account=account, id_token=id_token, expires_at=expiry)
        add_session(self._db, session)
        self._by_key[key] = session
        return cookie

    def person(self, key: str) -> Person | None:
        """Return a session's person, or None if it has ended or they are no longer listed."""
        session = self._by_key.get(key)
        return self.sign_in.person(session.account) if session and session.expires_at > now() else None

    def end(self, key: str) -> StoredSession | None:
        """End a session, at once even if the database then fails."""
        session = self._by_key.pop(key, None)
        if session:
            delete_session(self._db, key)
        return session
