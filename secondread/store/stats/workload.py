"""What waits for people, and what the judges have used."""

from datetime import timedelta

from pydantic import BaseModel

from secondread.store.database import Database, Moment, among, now
from secondread.store.stats.verdicts import IN_SCOPE, LATEST_OPEN, LIVE, WAITING, StatsFilter

AGES = (1, 7, 30)
LATENCIES = (0.01, 0.05, 0.25, 1.0, 5.0, 15.0, 60.0, 300.0)


class Backlog(BaseModel):
    kind: str
    waiting: int
    unchecked: int
    """How many of the waiting items are there because they were not checked."""
    deferred: int
    older: list[int]
    """How many waiting items were stored more than each of `AGES` days ago."""
    oldest: Moment | None


class JudgeUse(BaseModel):
    """What a judge used on one kind, including on superseded reports, whose cost was paid too."""

    kind: str
    judge: str
    reports: int
    incomplete: int
    requests: int
    prompt_tokens: int
    completion_tokens: int
    cost: float | None
    unpriced: int
    timed: int
    seconds: float
    within: list[int]
    """How many took at most each of `LATENCIES` seconds."""


def backlogs(db: Database, scope: StatsFilter) -> list[Backlog]:
    with db.read() as session:
        # Ids grow with time, so an age is an id, and no item has to be joined to its report.
        ends = ", ".join("coalesce(max(id) FILTER (created_at < ?), 0)" for _ in AGES)
        [last] = session.column(f"SELECT [{ends}] FROM reports", [now() - timedelta(days) for days in AGES])
        older = ", ".join(f"count(*) FILTER ({WAITING} AND report_id <= {int(end)})" for end in last)
        rows = session.rows(
            f"""SELECT kind, count(*) FILTER ({WAITING}) AS waiting, [{older}] AS older,
                       count(*) FILTER (state = 'deferred') AS deferred,
                       count(*) FILTER ({WAITING} AND status = 'unassessed' AND sampling_probability IS NULL)
                           AS unchecked,
                       min(report_id) FILTER ({WAITING}) AS first
                FROM items WHERE ({WAITING} OR state = 'deferred') AND {IN_SCOPE} AND {LIVE}
                  AND ($run IS NOT NULL OR {LATEST_OPEN})
                GROUP BY kind ORDER BY kind""",
            scope.model_dump(),
        )
        firsts = among([row["first"] for row in rows if row["first"]])
        stored = {
            r["id"]: r["created_at"]
            for r in session.rows(f"SELECT id, created_at FROM reports WHERE id {firsts}")
        }
    return [Backlog(**row, oldest=stored.get(row["first"])) for row in rows]


def judge_use(db: Database, scope: StatsFilter) -> list[JudgeUse]:
    within = ", ".join(f"count(*) FILTER (reports.seconds <= {limit})" for limit in LATENCIES)
    with db.read() as session:
        rows = session.rows(
            f"""SELECT kind, judge, count(*) AS reports,
                       count(*) FILTER (status = 'incomplete') AS incomplete,
                       count(*) FILTER (requests > 0 AND cost IS NULL) AS unpriced, sum(requests) AS requests,
                       sum(prompt_tokens) AS prompt_tokens, sum(completion_tokens) AS completion_tokens,
                       sum(cost) AS cost, count(seconds) AS timed, [{within}] AS "within",
                       coalesce(sum(seconds), 0) AS seconds
                FROM reports WHERE {IN_SCOPE} GROUP BY kind, judge ORDER BY kind, judge""",
            scope.model_dump(),
        )
    return [JudgeUse(**row) for row in rows]
