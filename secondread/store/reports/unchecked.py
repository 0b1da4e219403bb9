"""Counts the items that were not checked. Reports have no column for them, so the items are asked."""

from collections import Counter
from collections.abc import Sequence

from secondread.store.database import Database, Session, among
from secondread.store.stats.verdicts import LIVE
from secondread.unchecked import Cause

NEEDS_READING = "if(status = 'unassessed', json_exists(body, 'needs_reading'), false)"
"""Selects the items that are queued because they were not checked. A body leaves out what is false."""


def unchecked_by_report(items: str = "true") -> str:
    """Return a subquery with `report_id` and `unchecked_count`, over the items that meet a condition."""
    return f"""(SELECT report_id, count(*) AS unchecked_count FROM items
                WHERE status = 'unassessed' AND {items} GROUP BY report_id)"""


def unchecked_counts(session: Session, report_ids: Sequence[int]) -> Counter[int]:
    rows = session.rows(f"FROM {unchecked_by_report(f'report_id {among(report_ids)}')}")
    return Counter({row["report_id"]: row["unchecked_count"] for row in rows})


def unchecked_in_run(db: Database, run_id: int) -> Counter[Cause]:
    """Count a run's items that were not checked, by what left them so."""
    with db.read() as session:
        rows = session.rows(
            f"""SELECT kind, judge, status = 'incomplete' AS judge_failed, needs_source, not_sampled,
                       set_aside, open_question, count(*) AS n
                FROM (SELECT report_id AS id,
                             coalesce((body ->> '$.details.needs_source') = 'true', false) AS needs_source,
                             coalesce(json_array_length(body, '$.details.to_read') = 0, false) AS not_sampled,
                             json_exists(body, '$.details.set_aside') AS set_aside,
                             json_exists(body, '$.details.left_open_by') AS open_question
                      FROM items WHERE run_id = $run AND status = 'unassessed' AND {LIVE})
                JOIN (FROM reports WHERE run_id = $run) USING (id) GROUP BY ALL""",
            {"run": run_id},
        )
    return Counter({Cause(*(row[name] for name in Cause._fields)): row["n"] for row in rows})


def with_three_outcomes(db: Database, report_ids: Sequence[int]) -> set[int]:
    """Return the reports whose passed items are backed. In the others, they are only not flagged."""
    with db.read() as session:
        query = f"SELECT id FROM reports WHERE id {among(report_ids)} AND map_contains(metrics, 'checked')"
        return set(session.column(query))
