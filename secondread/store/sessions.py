"""Who is signed in, kept so that a restart signs nobody in or out."""

from datetime import datetime

from pydantic import BaseModel

from secondread.store.database import Database, now


class StoredSession(BaseModel, frozen=True):
    key: str
    account: str
    """The value of the claim that the lists of leads and reviewers hold."""
    id_token: str
    expires_at: datetime


def load_sessions(db: Database) -> list[StoredSession]:
    with db.read() as session:
        return [StoredSession(**row) for row in session.rows("FROM sessions")]


def add_session(db: Database, new: StoredSession) -> None:
    """Store a session, and remove those that have expired."""
    with db.write() as session:
        session.execute("DELETE FROM sessions WHERE expires_at <= ?", [now()])
        session.insert("sessions", [new.model_dump()])


def delete_session(db: Database, key: str) -> None:
    with db.write() as session:
        session.execute("DELETE FROM sessions WHERE key = ?", [key])
