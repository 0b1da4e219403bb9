"""Loads the input and the settings that a report was made from."""

from collections.abc import Iterator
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


def original_inputs(
    db: Database, run_id: int, *, only_incomplete: bool = False
) -> tuple[int, Iterator[tuple[str, str, Any]]]:
    """Return how many inputs a run had, and a lazy iterator of their kind, subject and data.

    `only_incomplete` leaves out an assessment's too, since that is tried again as a whole.
    """
    incomplete = """status = 'incomplete' AND NOT superseded
                    AND id NOT IN (SELECT report_id FROM assessment_reports)"""
    with db.read() as session:
        rows = session.rows(
            f"""SELECT kind, subject, input_hash FROM reports
                WHERE run_id = ? AND {incomplete if only_incomplete else "true"}
                GROUP BY ALL ORDER BY min(id)""",
            [run_id],
        )
    return len(rows), ((row["kind"], row["subject"], load_input(db, row["input_hash"])) for row in rows)
