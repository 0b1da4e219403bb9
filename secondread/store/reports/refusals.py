"""The files and rows that a run was given and has no report on."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel

from secondread.review.people import Person
from secondread.store.audit import trail
from secondread.store.database import Database, Session

Standing = Literal["open", "given_again", "dismissed", "passed_over"]

OPEN = "NOT passed_over AND NOT dismissed AND given_again_in IS NULL"
"""Selects the refusals that still stand for something unchecked."""
_STANDING = f"""CASE WHEN {OPEN} THEN 'open' WHEN passed_over THEN 'passed_over'
                     WHEN dismissed THEN 'dismissed' ELSE 'given_again' END"""


class NewRefusal(BaseModel):
    name: str
    reason: str
    passed_over: bool = False


class StoredRefusal(BaseModel):
    name: str
    reason: str
    standing: Standing

    def __str__(self) -> str:
        return f"{self.name}: {self.reason}"


def rows_of(reports: str) -> str:
    """Return SQL that selects the refused rows of the tables that these reports are on."""
    return f"""EXISTS (FROM upload_reports made WHERE made.{reports} AND made.upload_id = refusals.upload_id
                                                  AND starts_with(refusals.name, made.name || ', '))"""


def add_refusals(
    session: Session, run_id: int, upload_id: str, refusals: Sequence[NewRefusal], evaluated: Sequence[str]
) -> None:
    """Store refusals. Those that earlier uploads got for the same zips, files or lines no longer stand."""
    earlier = "run_id = $run AND upload_id <> $upload AND given_again_in IS NULL"
    ours = {"run": run_id, "upload": upload_id}
    if session.column(f"SELECT 1 FROM refusals WHERE {earlier} LIMIT 1", ours):
        session.execute(
            f"""UPDATE refusals SET given_again_in = $upload WHERE {earlier} AND (
                    (passed_over AND name IN (SELECT unnest($passed_over::VARCHAR[])))
                    OR EXISTS (FROM unnest($names::VARCHAR[]) AS given(again)
                               WHERE starts_with(name || ', ', again || ', ')
                                  OR starts_with(again, name || ', ') OR starts_with(again, name || '/')))""",
            ours
            | {
                "names": [*evaluated, *(one.name for one in refusals if not one.passed_over)],
                "passed_over": [one.name for one in refusals if one.passed_over],
            },
        )
    own = {"upload_id": upload_id, "run_id": run_id, "dismissed": False}
    session.insert("refusals", [own | one.model_dump() for one in refusals])


def find_refusals(
    db: Database, run_id: int, *, upload_id: str | None = None, report_id: int | None = None
) -> list[StoredRefusal]:
    """List the refusals of a run, or of one of its uploads or reports, in the order of their files."""
    own = "true" if report_id is None else rows_of(f"report_id = {report_id:d}")
    with db.read() as session:
        rows = session.rows(
            f"""SELECT name, reason, {_STANDING} AS standing FROM refusals
                WHERE run_id = ? AND upload_id = coalesce(?, upload_id) AND {own}
                  AND NOT (passed_over AND given_again_in IS NOT NULL)
                ORDER BY rowid""",
            [run_id, upload_id],
        )
    return [StoredRefusal(**row) for row in rows]


def open_by_run(db: Database) -> dict[str, int]:
    """Count the refusals that still stand, by the label of their run, newest first."""
    with db.read() as session:
        rows = session.rows(
            f"""SELECT label, count(*) AS n FROM refusals JOIN runs ON runs.id = run_id WHERE {OPEN}
                GROUP BY label, run_id ORDER BY run_id DESC"""
        )
    return {row["label"]: row["n"] for row in rows}


def dismiss_refusals(db: Database, by: Person, run_id: int) -> None:
    by.require_lead("dismiss a refusal")
    with db.write() as session:
        [count] = session.column(
            f"UPDATE refusals SET dismissed = true WHERE run_id = ? AND {OPEN}", [run_id]
        )
        if count:
            trail.record(session, by, "dismiss refusals", {"run": run_id, "refusals": count})
