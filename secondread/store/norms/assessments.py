"""Assessments: a use case, its norms, how far it has come, and the reports that it gave."""

import json
from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel

from evaluators.report import digest
from secondread.errors import NotFoundError
from secondread.review.people import Person
from secondread.store.audit import trail
from secondread.store.database import Database, Moment, Row, Session, among, now
from secondread.store.reports import blobs
from secondread.store.reports.blobs import Blob
from secondread.store.stats.verdicts import LIVE

AssessmentStatus = Literal["pending", "running", "completed", "failed"]

_WITH_NORMS = """SELECT *, (SELECT list(norm_id ORDER BY position) FROM assessment_norms
                            WHERE assessment_id = assessments.id) AS norm_ids FROM assessments"""


class AssessmentRecord(BaseModel):
    id: str
    title: str
    norm_ids: list[str]
    run: str
    settings: dict[str, Any]
    status: AssessmentStatus
    error: str | None
    failures: dict[str, str]
    answered: int
    total: int
    created_at: Moment
    updated_at: Moment
    completed_at: Moment | None


class Member(BaseModel):
    """One norm of an assessment."""

    norm_id: str
    subject: str
    input_hash: str


class ReportLink(BaseModel):
    norm_id: str
    report_id: int
    basis: str


def create_assessment(
    db: Database,
    id: str,
    title: str,
    run: str,
    settings: dict[str, Any],
    members: Sequence[Member],
    inputs: Sequence[Blob],
) -> None:
    new = {"id": id, "title": title, "run": run, "settings": json.dumps(settings), "status": "pending"}
    unstarted = {"failures": "{}", "answered": 0, "total": 0, "created_at": now(), "updated_at": now()}
    with db.write() as session:
        blobs.keep(session, inputs)
        session.insert("assessments", [new | unstarted])
        _insert_members(session, id, members)


def _insert_members(session: Session, id: str, members: Sequence[Member]) -> None:
    rows = [{"assessment_id": id, "position": n, **member.model_dump()} for n, member in enumerate(members)]
    session.insert("assessment_norms", rows)


def update_assessment(db: Database, id: str, **fields: Any) -> None:
    fields["updated_at"] = now()
    if "status" in fields:
        fields["completed_at"] = now() if fields["status"] == "completed" else None
    values = [json.dumps(value) if isinstance(value, dict) else value for value in fields.values()]
    with db.write() as session:
        changes = ", ".join(f"{name} = ?" for name in fields)
        session.execute(f"UPDATE assessments SET {changes} WHERE id = ?", [*values, id])


def replace_case(
    db: Database,
    by: Person,
    id: str,
    title: str,
    members: Sequence[Member],
    inputs: Sequence[Blob],
    still_answered: Sequence[str],
    failures: dict[str, str],
) -> None:
    """Give an assessment new inputs, which outdate its reports and the model's other answers."""
    with db.write() as session:
        before = session.column(
            "SELECT input_hash FROM assessment_norms WHERE assessment_id = ? ORDER BY position", [id]
        )
        blobs.keep(session, inputs)
        session.execute("DELETE FROM assessment_norms WHERE assessment_id = ?", [id])
        _insert_members(session, id, members)
        session.execute(
            """DELETE FROM assessment_answers
               WHERE assessment_id = ? AND NOT list_contains(?::VARCHAR[], question)""",
            [id, list(still_answered)],
        )
        session.execute("UPDATE assessment_reports SET basis = '' WHERE assessment_id = ?", [id])
        session.execute(
            "UPDATE assessments SET title = ?, failures = ?, status = 'pending', updated_at = ? WHERE id = ?",
            [title, json.dumps(failures), now(), id],
        )
        hashes = {"before": digest(before), "after": digest([member.input_hash for member in members])}
        trail.record(session, by, "correct assessment", {"assessment": id, **hashes})


def record_author(db: Database, by: Person, id: str) -> None:
    with db.write() as session:
        trail.record(session, by, "begin assessment", {"assessment": id})


def author_of(db: Database, id: str) -> str | None:
    """Return who began an assessment or made it as a copy, if the audit trail says."""
    with db.read() as session:
        names = session.column(
            """SELECT actor FROM audit WHERE action IN ('begin assessment', 'copy assessment')
                 AND (details ->> 'assessment') = ? ORDER BY number DESC LIMIT 1""",
            [id],
        )
    return names[0] if names else None


def exists(db: Database, id: str) -> bool:
    with db.read() as session:
        return bool(session.column("SELECT id FROM assessments WHERE id = ?", [id]))


def load_record(db: Database, id: str) -> AssessmentRecord:
    with db.read() as session:
        for row in session.rows(f"{_WITH_NORMS} WHERE id = ?", [id]):
            return _record(row)
    raise NotFoundError(f"There is no assessment {id!r}.")


def list_assessments(db: Database, search: str, limit: int) -> list[AssessmentRecord]:
    """List the assessments whose title holds `search`, the most recently changed first."""
    with db.read() as session:
        rows = session.rows(
            f"{_WITH_NORMS} WHERE contains(lower(title), lower(?)) ORDER BY updated_at DESC LIMIT ?",
            [search, limit],
        )
    return [_record(row) for row in rows]


def _record(row: Row) -> AssessmentRecord:
    return AssessmentRecord(**row | {name: json.loads(row[name]) for name in ("settings", "failures")})


def members_of(db: Database, id: str) -> list[Member]:
    with db.read() as session:
        rows = session.rows("FROM assessment_norms WHERE assessment_id = ? ORDER BY position", [id])
    return [Member(**row) for row in rows]


def link_reports(db: Database, id: str, links: Sequence[ReportLink]) -> None:
    with db.write() as session:
        session.insert("assessment_reports", [{"assessment_id": id, **link.model_dump()} for link in links])


def links_of(db: Database, id: str) -> list[ReportLink]:
    """List an assessment's reports, oldest first."""
    with db.read() as session:
        rows = session.rows("FROM assessment_reports WHERE assessment_id = ? ORDER BY report_id", [id])
    return [ReportLink(**row) for row in rows]


def reported_outcomes(db: Database, ids: Sequence[str]) -> dict[str, list[tuple[str, str]]]:
    """Map assessments to the type and the timing status of each norm, as its latest report gives them.

    A report from before norms had a timing gives its outcome.
    """
    with db.read() as session:
        rows = session.rows(
            """SELECT assessment_id, list((tags['rule_type'],
                      coalesce(body ->> '$.native.timing.status', tags['outcome']))) AS outcomes
               FROM (SELECT assessment_id, max(report_id) AS id FROM assessment_reports
                     WHERE assessment_id IN (SELECT unnest(?::VARCHAR[])) GROUP BY assessment_id, norm_id)
               JOIN reports USING (id) GROUP BY assessment_id""",
            [list(ids)],
        )
    return {row["assessment_id"]: row["outcomes"] for row in rows}


def assessment_of(db: Database, report_id: int) -> str | None:
    with db.read() as session:
        ids = session.column("SELECT assessment_id FROM assessment_reports WHERE report_id = ?", [report_id])
    return ids[0] if ids else None


def reports_on_the_same_case(db: Database, report_id: int) -> dict[int, Member]:
    """Find this report and each other norm's latest unlinked one, of the same run, case and judge."""
    with db.read() as session:
        rows = session.rows(
            """SELECT other.id, other.tags['norm'] AS norm_id, other.subject, other.input_hash
               FROM reports AS other JOIN reports AS this USING (run_id, kind, document_hashes, settings_hash)
               WHERE this.id = ? AND (other.id = this.id OR NOT other.superseded)
                 AND other.id NOT IN (SELECT report_id FROM assessment_reports)
               QUALIFY row_number()
                   OVER (PARTITION BY norm_id ORDER BY other.id = this.id DESC, other.id DESC) = 1
               ORDER BY other.id""",
            [report_id],
        )
    return {row["id"]: Member(**row) for row in rows}


def decided_items(db: Database, report_ids: Sequence[int]) -> list[int]:
    with db.read() as session:
        return session.column(
            f"""SELECT key FROM items WHERE report_id {among(report_ids)} AND position IS NOT NULL
                AND state IN ('approved', 'rejected') ORDER BY key"""
        )


def carried_onto_questions(db: Database, after: int) -> tuple[list[int], int]:
    """Return the keys of questions with a carried review after `after`, and the last review's id."""
    with db.read() as session:
        [last] = session.column("SELECT coalesce(max(id), 0) FROM reviews")
        carried = session.column("SELECT item_key FROM reviews WHERE id > ? AND carried_from > 0", [after])
        keys = carried and session.column(
            f"""SELECT key FROM items
                WHERE kind = 'norms' AND position IS NOT NULL AND key IN (SELECT unnest(?::BIGINT[]))
                  AND ({LIVE} OR key IN (SELECT item_key FROM assessment_rulings)) ORDER BY key""",
            [carried],
        )
    return keys, last


def erase_assessments(session: Session, run: str) -> None:
    """Delete a run's assessments, with their answers."""
    _erase(session, "run", run)


def erase_assessment(session: Session, id: str) -> None:
    _erase(session, "id", id)


def _erase(session: Session, column: str, value: str) -> None:
    theirs = f"assessment_id IN (SELECT id FROM assessments WHERE {column} = ?)"
    for table in ("norms", "answers", "rulings", "reports"):
        session.execute(f"DELETE FROM assessment_{table} WHERE {theirs}", [value])
    session.execute(f"DELETE FROM assessments WHERE {column} = ?", [value])
