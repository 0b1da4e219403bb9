"""Counts for monitoring."""

from secondread.store.database import Database, Row, among
from secondread.store.reports.unchecked import unchecked_by_report
from secondread.store.stats.verdicts import LIVE


def report_counts(db: Database) -> list[Row]:
    with db.read() as session:
        return session.rows(
            "SELECT kind, status, count(*) AS n FROM reports WHERE NOT superseded GROUP BY ALL"
        )


def finding_counts(db: Database) -> list[Row]:
    with db.read() as session:
        return session.rows(
            """SELECT kind, "check", severity, count(*) AS n
               FROM findings JOIN reports ON reports.id = report_id WHERE NOT superseded GROUP BY ALL"""
        )


def state_counts(db: Database) -> list[Row]:
    with db.read() as session:
        return session.rows(
            f"SELECT kind, state::VARCHAR AS state, count(*) AS n FROM items WHERE {LIVE} GROUP BY ALL"
        )


def status_counts(db: Database) -> list[Row]:
    """Count the items by what the checks made of them. One that stands for a whole report is left out."""
    with db.read() as session:
        return session.rows(
            f"""SELECT kind, status, count(*) AS n FROM items
                WHERE position IS NOT NULL AND {LIVE} GROUP BY ALL"""
        )


def latest_runs(db: Database) -> list[Row]:
    """Summarise each kind's newest run, going by its date so that importing the past changes nothing."""
    with db.read() as session:
        newest = session.rows(
            """SELECT kind, arg_max(run_id, (runs.created_at, run_id)) AS run_id
               FROM (SELECT DISTINCT kind, run_id FROM reports WHERE NOT superseded)
               JOIN runs ON runs.id = run_id GROUP BY kind"""
        )
        in_runs = f"run_id {among([row['run_id'] for row in newest])}"
        own = f"""FROM reports LEFT JOIN {unchecked_by_report(in_runs)} ON report_id = id
                  WHERE {in_runs} AND NOT superseded"""
        rows = session.rows(
            f"""WITH means AS (
                    SELECT kind, run_id, map(list(key ORDER BY key), list(mean ORDER BY key)) AS metrics
                    FROM (
                        SELECT kind, run_id, key, avg(value) AS mean FROM (
                            SELECT kind, run_id, unnest(map_entries(metrics), recursive := true) {own})
                        WHERE value IS NOT NULL GROUP BY ALL)
                    GROUP BY kind, run_id)
                FROM (SELECT kind, run_id, count(*) AS reports, avg(score) AS score,
                             avg((status = 'passed')::INT) FILTER (status <> 'incomplete') AS passed,
                             coalesce(sum(unchecked_count), 0) / nullif(sum(item_count), 0) AS unchecked,
                             epoch(max(created_at)) AS stored {own} GROUP BY ALL)
                LEFT JOIN means USING (kind, run_id)"""
        )
    return [row for row in rows if {"kind": row["kind"], "run_id": row["run_id"]} in newest]
