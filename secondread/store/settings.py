"""What leads have set on the Settings page. Every change is in the audit trail."""

import json
from typing import Any

from pydantic import BaseModel

from secondread.review.people import Person
from secondread.store.audit import trail
from secondread.store.database import Database, Moment, now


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
        session.execute("DELETE FROM settings WHERE section = ?", [section])
        if body is not None:
            row = {"section": section, "body": body, "changed_by": by.name, "changed_at": now()}
            session.insert("settings", [row])
        action = "remove settings" if body is None else "change settings"
        trail.record(session, by, action, {"section": section, "values": values or {}})
