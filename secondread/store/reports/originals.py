"""Loads the input and the settings that a report was made from."""

from typing import Any

from secondread.errors import NotFoundError
from secondread.store.database import Database
from secondread.store.reports import blobs


def made_from(db: Database, report_id: int) -> tuple[str, dict[str, Any]]:
    """Return the hash of a report's input, and its settings."""
    with db.read() as session:
        for row in session.rows("SELECT input_hash, settings_hash FROM reports WHERE id = ?", [report_id]):
            return row["input_hash"], blobs.load(session, row["settings_hash"])
    raise NotFoundError(f"There is no report {report_id}.")


def load_input(db: Database, hash: str) -> Any:
    with db.read() as session:
        return blobs.load(session, hash)
