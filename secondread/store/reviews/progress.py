"""What each reviewer has done, and has still to do."""

from datetime import timedelta

from pydantic import BaseModel

from secondread.store.database import Database, Moment, now
from secondread.store.reviews.names import name_key
from secondread.store.reviews.repeats import NOT_REPLACED


class ReviewerProgress(BaseModel):
    """A reviewer's last word on each item, and their assigned items. Carried or undone ones don't count."""

    name: str
    approved: int = 0
    rejected: int = 0
    overruled: int = 0
    """How many of the approved and rejected items someone else has since decided otherwise."""
    in_bulk: int = 0
    last_day: int = 0
    last_seen: Moment | None = None
    assigned: int = 0
    waiting: int = 0


def progress_by_reviewer(db: Database) -> list[ReviewerProgress]:
    with db.read() as session:
        rows = session.rows(
            f"""WITH said AS (
                   SELECT *, {name_key("reviewer")} AS person FROM reviews
                   WHERE id NOT IN (SELECT coalesce(supersedes, 0) FROM reviews WHERE restores IS NOT NULL)
                   QUALIFY id = max(id) OVER (PARTITION BY item_key, person)),
               choices AS (
                   SELECT item_key, arg_max_null(correction, id) AS in_force FROM reviews
                   WHERE NOT second_opinion AND verdict IN ('approve', 'reject')
                     AND item_key IN (SELECT item_key FROM reviews WHERE correction LIKE '"%') GROUP BY ALL),
               done AS (
                   SELECT person, arg_min(reviewer, said.id) AS name,
                          count(*) FILTER (verdict = 'approve' AND origin <> 'bulk') AS approved,
                          count(*) FILTER (verdict = 'reject' AND origin <> 'bulk') AS rejected,
                          count(*) FILTER (origin <> 'bulk' AND state IN ('approved', 'rejected') AND (
                              (state = 'approved') <> (verdict = 'approve')
                              OR (correction LIKE '"%' AND correction <> in_force))) AS overruled,
                          count(*) FILTER (origin = 'bulk') AS in_bulk,
                          count(*) FILTER (created_at > ? AND origin <> 'bulk') AS last_day,
                          max(created_at) AS last_seen
                   FROM said JOIN items ON key = item_key LEFT JOIN choices USING (item_key)
                   WHERE verdict IN ('approve', 'reject') AND carried_from IS NULL
                     AND NOT (origin = 'bulk' AND said.id IN (SELECT coalesce(supersedes, 0) FROM reviews))
                   GROUP BY ALL),
               given AS (
                   SELECT {name_key("assignee")} AS person, min(assignee) AS spelling, count(*) AS assigned,
                          count(*) FILTER (state IN ('pending', 'deferred')) AS waiting
                   FROM items WHERE assignee IS NOT NULL AND state <> 'superseded' AND {NOT_REPLACED}
                   GROUP BY ALL)
               SELECT * REPLACE (coalesce(name, spelling) AS name)
               FROM done FULL JOIN given USING (person) ORDER BY person""",
            [now() - timedelta(days=1)],
        )
    return [
        ReviewerProgress(**{name: value for name, value in row.items() if value is not None}) for row in rows
    ]
