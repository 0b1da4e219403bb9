"""What leads have set on the Settings page. Every change is in the audit trail."""

import json
from typing import Any

from pydantic import BaseModel

from secondread.review.people import Person
from secondread.store.audit import trail
from secondread.store.database import Database, Moment, Session, now, remote

REVIEW = "review"
Entries = dict[str, Any]


class StoredSection(BaseModel):
    values: dict[str, Any]
    changed_by: str
    changed_at: Moment


def load_section(db: Database, section: str) -> StoredSection | None:
    with db.read() as session:
        for row in session.rows("FROM settings WHERE section = ?", [section]):
            return StoredSection(values=json.loads(row["body"]), **row)
    return None


def save_section(db: Database, by: Person, section: str, values: dict[str, Any] | None) -> None:
    """Replace a section, or remove it with None. The trail keeps the values for ever: no secrets."""
    by.require_lead("change the settings")
    body = None if values is None else json.dumps(values, sort_keys=True)
    with db.write() as session:
        if next(iter(session.column("SELECT body FROM settings WHERE section = ?", [section])), None) == body:
            return
        _replace(session, by, section, body)
        action = "remove settings" if body is None else "change settings"
        trail.record(session, by, action, {"section": section, "values": values or {}})


@remote
def saved_entries(db: Database, sections: list[str]) -> dict[str, Entries]:
    """Return the entries of those sections that have any."""
    with db.read() as session:
        return {section: entries for section in sections if (entries := entries_of(session, section))}


def entries_of(session: Session, section: str) -> Entries:
    bodies = session.column("SELECT body FROM settings WHERE section = ?", [section])
    return dict(json.loads(bodies[0])) if bodies else {}


def change_entries(db: Database, by: Person, section: str, changes: Entries) -> None:
    """Set some of a section's entries, or remove them with None. The trail gets only what changed."""
    by.require_lead("change the settings")
    with db.write() as session:
        before = entries_of(session, section)
        after = {name: value for name, value in (before | changes).items() if value is not None}
        if after == before:
            return
        _replace(session, by, section, json.dumps(after, sort_keys=True) if after else None)
        for name in (name for name in changes if after.get(name) != before.get(name)):
            action, entries = ("change settings", after) if name in after else ("remove settings", before)
            trail.record(session, by, action, {"section": section, "values": {name: entries[name]}})


def _replace(session: Session, by: Person, section: str, body: str | None) -> None:
    session.execute("DELETE FROM settings WHERE section = ?", [section])
    if body is not None:
        row = {"section": section, "body": body, "changed_by": by.name, "changed_at": now()}
        session.insert("settings", [row])
