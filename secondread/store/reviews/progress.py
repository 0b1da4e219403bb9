"""What each reviewer has done, and has still to do."""

from datetime import timedelta

from pydantic import BaseModel

from secondread.store.database import Database, Moment, now
from secondread.store.reviews.names import name_key


class ReviewerProgress(BaseModel):
    """A reviewer's standing verdicts and assigned items. Carried verdicts don't count."""

    name: str
    approved: int = 0
    rejected: int = 0
    in_bulk: int = 0
    last_day: int = 0
    last_seen: Moment | None = None
    assigned: int = 0
    waiting: int = 0


def progress_by_reviewer(db: Database) -> list[ReviewerProgress]:
    with db.read() as session:
        rows = session.rows(
            f"""WITH done AS (
                   SELECT {name_key("reviewer")} AS person, arg_min(reviewer, r.id) AS name,
                          count(*) FILTER (verdict = 'approve' AND origin <> 'bulk') AS approved,
                          count(*) FILTER (verdict = 'reject' AND origin <> 'bulk') AS rejected,
                          count(*) FILTER (origin = 'bulk') AS in_bulk,
                          count(*) FILTER (created_at > ? AND origin <> 'bulk') AS last_day,
                          max(created_at) AS last_seen
                   FROM reviews r ANTI JOIN reviews later ON later.supersedes = r.id
                   WHERE verdict IN ('approve', 'reject') AND carried_from IS NULL GROUP BY ALL),
               given AS (
                   SELECT {name_key("assignee")} AS person, min(assignee) AS spelling, count(*) AS assigned,
                          count(*) FILTER (state IN ('pending', 'deferred')) AS waiting
                   FROM items WHERE assignee IS NOT NULL AND state <> 'superseded' GROUP BY ALL)
               SELECT * REPLACE (coalesce(name, spelling) AS name)
               FROM done FULL JOIN given USING (person) ORDER BY person""",
            [now() - timedelta(days=1)],
        )
    return [
        ReviewerProgress(**{name: value for name, value in row.items() if value is not None}) for row in rows
    ]
