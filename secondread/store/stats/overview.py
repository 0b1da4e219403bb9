"""The figures on the first page."""

from pydantic import BaseModel

from secondread.store.database import Database, Moment
from secondread.store.reviews.repeats import not_repeated_by
from secondread.store.stats.verdicts import LATEST_OPEN, LIVE, WAITING

_LATEST_DEFERRED = not_repeated_by("state = 'deferred'")


class RunFigures(BaseModel):
    """One kind's reports in one run."""

    run_id: int
    label: str
    pipeline_version: str | None
    created_at: Moment
    kind: str
    reports: int
    scored: int
    mean_score: float | None
    passed: int
    items: int
    unchecked: int
    """How many of the items were not checked."""
    pending: int
    pending_again: int
    """How many of the pending items a later report holds too. The next two counts leave them out."""
    pending_unchecked: int
    """How many of the pending items wait because they were not checked. Disputed ones are left out."""
    disputed: int
    """How many of the pending items are disputed."""
    deferred: int
    deferred_again: int
    """How many of the deferred items are deferred in a later report too."""
    approved: int
    rejected: int


def run_figures(db: Database) -> list[RunFigures]:
    """Return the figures of every run and kind, oldest first."""
    with db.read() as session:
        rows = session.rows(
            f"""WITH scores AS (
                    SELECT run_id, kind, count(*) AS reports, count(score) AS scored,
                           avg(score) AS mean_score, count(*) FILTER (status = 'passed') AS passed,
                           sum(item_count) AS items
                    FROM reports WHERE NOT superseded GROUP BY ALL),
                counts AS (
                    SELECT run_id, kind, state, status = 'unassessed' AS open,
                           sampling_probability IS NOT NULL AS drawn, {LATEST_OPEN} AS latest,
                           {_LATEST_DEFERRED} AS latest_deferred, count(*) AS n
                    FROM items WHERE (state <> 'unqueued' OR open) AND {LIVE} GROUP BY ALL),
                states AS (
                    SELECT run_id, kind, sum(n) FILTER ({WAITING}) AS pending,
                           sum(n) FILTER ({WAITING} AND NOT latest) AS pending_again,
                           sum(n) FILTER (open) AS unchecked,
                           sum(n) FILTER (latest AND open AND NOT drawn AND state IN ('pending', 'second'))
                               AS pending_unchecked,
                           sum(n) FILTER (latest AND state = 'disputed') AS disputed,
                           sum(n) FILTER (state = 'deferred') AS deferred,
                           sum(n) FILTER (state = 'deferred' AND NOT latest_deferred) AS deferred_again,
                           sum(n) FILTER (state = 'approved') AS approved,
                           sum(n) FILTER (state = 'rejected') AS rejected
                    FROM counts GROUP BY ALL)
                SELECT label, pipeline_version, created_at, scores.*,
                       coalesce(COLUMNS('^(pending.*|unchecked|disputed|deferred.*|approved|rejected)$'), 0)
                           AS '\\1'
                FROM scores JOIN runs ON runs.id = run_id LEFT JOIN states USING (run_id, kind)
                ORDER BY created_at, run_id, kind"""
        )
    return [RunFigures(**row) for row in rows]


def has_sample_verdicts(db: Database) -> bool:
    with db.read() as session:
        return bool(session.column("SELECT 1 FROM reviews WHERE origin = 'sample' LIMIT 1"))
