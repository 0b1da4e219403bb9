"""Stores alerts, the state of their delivery, and the last report that was checked for them."""

import json
from collections.abc import Sequence
from datetime import timedelta
from typing import Any, Literal

from pydantic import BaseModel

from secondread.review.people import Person
from secondread.store.audit import trail
from secondread.store.database import Database, Moment, Session, among, now
from secondread.store.stats.trends import DAY

Delivery = Literal["none", "waiting", "sent", "failed"]

HISTORY_DAYS = 14
"""A run imported under a date further back than this is history, and alerts nobody."""


class NewAlert(BaseModel):
    type: Literal["critical", "drop"]
    run_id: int
    kind: str
    details: dict[str, Any]


class Alert(NewAlert):
    id: int
    run: str
    pipeline_version: str | None
    created_at: Moment
    delivery: Delivery
    attempts: int
    failure: str | None


class Unseen(BaseModel):
    """The reports stored since the last look."""

    after: int
    last: int
    first_stored: Moment
    last_stored: Moment


class Arrival(BaseModel):
    """The new reports of one run and kind."""

    run_id: int
    kind: str
    critical: int
    drop_raised: bool


def unseen(session: Session) -> Unseen | None:
    [after] = session.column("SELECT report_id FROM alert_progress")
    [row] = session.rows(
        """SELECT max(id) AS last, min(created_at) AS first_stored, max(created_at) AS last_stored
           FROM reports WHERE id > ?""",
        [after],
    )
    return Unseen(after=after, **row) if row["last"] else None


def arrivals(session: Session, new: Unseen) -> list[Arrival]:
    """Count each run's new critical reports: failed, or with a critical finding. Repeats don't count."""
    rows = session.rows(
        f"""SELECT run_id, kind,
                   count(*) FILTER (critical AND (run_id, identity) NOT IN (
                       SELECT (run_id, identity) FROM reports WHERE superseded AND id <= $after AND id IN (
                           SELECT report_id FROM findings WHERE severity = 'critical'))) AS critical,
                   (run_id, kind) IN (SELECT (run_id, kind) FROM alerts WHERE type = 'drop') AS drop_raised
            FROM (SELECT run_id, kind, identity, status = 'failed' OR reports.id IN (
                             SELECT report_id FROM findings WHERE report_id > $after AND severity = 'critical'
                         ) AS critical
                  FROM reports JOIN runs ON runs.id = run_id
                  WHERE reports.id > $after AND reports.id <= $last AND NOT superseded
                    AND {DAY} >= reports.created_at::DATE - {HISTORY_DAYS})
            GROUP BY run_id, kind ORDER BY run_id, kind""",
        {"after": new.after, "last": new.last},
    )
    return [Arrival(**row) for row in rows]


class CriticalReports(BaseModel):
    """What became of a run's critical reports."""

    total: int
    mended: int
    """How many are on a subject that is no longer critical under the same judge and settings."""


def critical_reports(session: Session, run_id: int, kind: str, later_runs: Sequence[int]) -> CriticalReports:
    runs = f"run_id {among([run_id, *later_runs])}"
    [row] = session.rows(
        f"""WITH known AS (
                SELECT reports.id, run_id, runs.created_at, subject, status, judge, settings_hash,
                       coalesce(tags['language'], '') AS language,
                       status = 'failed' OR reports.id IN (
                           SELECT report_id FROM findings WHERE {runs} AND severity = 'critical') AS critical
                FROM reports JOIN runs ON runs.id = run_id WHERE {runs} AND kind = $kind AND NOT superseded),
            latest AS (
                SELECT subject, language, judge, settings_hash,
                       NOT arg_max(critical, (created_at, id)) AS mended
                FROM known WHERE run_id <> $run AND status <> 'incomplete' GROUP BY ALL)
            SELECT count(*) AS total, count(*) FILTER (mended) AS mended
            FROM known LEFT JOIN latest USING (subject, language, judge, settings_hash)
            WHERE run_id = $run AND critical""",
        {"run": run_id, "kind": kind},
    )
    return CriticalReports(**row)


def record(db: Database, seen: Unseen, alerts: Sequence[NewAlert], *, send: bool) -> None:
    """Store alerts with the progress in one transaction, so that a crash loses or repeats none."""
    fresh = {"created_at": now(), "delivery": "waiting" if send else "none", "attempts": 0}
    with db.write() as session:
        moved = "UPDATE alert_progress SET report_id = ? WHERE report_id = ?"
        if session.column(moved, [seen.last, seen.after]) == [1]:
            rows = [
                alert.model_dump() | fresh | {"id": number, "details": json.dumps(alert.details)}
                for alert, number in zip(alerts, session.next_ids("alert_ids", len(alerts)), strict=True)
            ]
            session.insert("alerts", rows)


def open_alerts(db: Database) -> list[Alert]:
    """List the alerts that nobody has dismissed, newest first."""
    return _find(db, "dismissed_at IS NULL ORDER BY runs.created_at DESC, alerts.id DESC")


def due(db: Database) -> list[Alert]:
    return _find(
        db, "delivery = 'waiting' AND coalesce(next_attempt_at <= ?, true) ORDER BY alerts.id", now()
    )


def attempted(db: Database, alert_id: int, failure: str | None, again_in: timedelta | None) -> None:
    delivery = "sent" if failure is None else "failed" if again_in is None else "waiting"
    with db.write() as session:
        session.execute(
            """UPDATE alerts SET attempts = attempts + 1, delivery = ?, failure = ?, next_attempt_at = ?
               WHERE id = ?""",
            [delivery, failure, now() + (again_in or timedelta()), alert_id],
        )


def dismiss(db: Database, by: Person, alert_ids: Sequence[int]) -> None:
    by.require_lead("dismiss an alert")
    with db.write() as session:
        session.execute(f"UPDATE alerts SET dismissed_at = ? WHERE id {among(alert_ids)}", [now()])
        trail.record(session, by, "dismiss alerts", {"alerts": list(alert_ids)})


def _find(db: Database, condition: str, *parameters: Any) -> list[Alert]:
    """List the alerts that meet a condition, leaving out those of deleted runs."""
    with db.read() as session:
        rows = session.rows(
            f"""SELECT alerts.*, label AS run, pipeline_version
                FROM alerts JOIN runs ON runs.id = run_id WHERE {condition}""",
            parameters,
        )
    return [Alert(**row | {"details": json.loads(row["details"])}) for row in rows]
