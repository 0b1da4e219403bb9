"""What reviewers made of the flags. A verdict that was carried to later runs counts once."""

from pydantic import BaseModel

from evaluators.firm.rules import NOT_CHECKED, RUBRIC
from secondread.store.database import Database
from secondread.store.stats.verdicts import IN_SCOPE, LIVE, VERDICTS, StatsFilter


class CheckPrecision(BaseModel):
    """How many of a check's flags reviewers upheld, under one judge. Without a check, it covers all."""

    kind: str | None
    check: str | None
    judge: str | None
    reviewed: int
    upheld: int
    made_up: int


class RiskBand(BaseModel):
    """The flagged items with one risk, in hundredths."""

    risk: int
    flagged: int
    reviewed: int
    wrong: int


class OpinionPair(BaseModel):
    """How many items got this first and this second verdict."""

    first_wrong: bool
    second_wrong: bool
    items: int
    made_up: int


def check_precisions(db: Database, scope: StatsFilter) -> list[CheckPrecision]:
    """Count reviewed and upheld flags by check and judge. The row without a judge covers all flags."""
    counts = "count(*) AS reviewed, count(*) FILTER (wrong) AS upheld, count(*) FILTER (made_up) AS made_up"
    with db.read() as session:
        rows = session.rows(
            f"""WITH judged AS (
                    SELECT v.kind, judge, hash(v.kind, fingerprint) AS content, max(key) AS key,
                           arg_max(if(position IS NULL, report_id, NULL), key) AS whole,
                           arg_max(wrong, key) AS wrong, arg_max(made_up, key) AS made_up
                    FROM (FROM {VERDICTS} WHERE status = 'flagged' AND {IN_SCOPE}) v
                    JOIN reports ON reports.id = report_id GROUP BY ALL),
                reasons AS (
                    SELECT DISTINCT judged.*, "check" FROM judged
                    JOIN findings ON coalesce(item_key, -report_id) = coalesce(-whole, key)
                    WHERE severity <> 'low')
                SELECT kind, "check", judge, {counts} FROM reasons GROUP BY ALL
                UNION ALL SELECT NULL, NULL, judge, {counts} FROM judged GROUP BY judge
                UNION ALL SELECT NULL, NULL, NULL, {counts} FROM (
                    SELECT arg_max(wrong, key) AS wrong, arg_max(made_up, key) AS made_up
                    FROM judged GROUP BY content)
                ORDER BY judge, kind NULLS FIRST, reviewed DESC, 2""",
            scope.model_dump(),
        )
    return [CheckPrecision(**row) for row in rows if row["reviewed"]]


def firm_checks(db: Database, kind: str | None) -> list[str]:
    """List the checks of rubrics, past or present, that have found anything."""
    with db.read() as session:
        return session.column(
            """SELECT DISTINCT "check" FROM findings
               WHERE (starts_with("check", $rubric) OR "check" = $unanswered)
                 AND ($kind IS NULL OR report_id IN (SELECT id FROM reports WHERE kind = $kind))
               ORDER BY 1""",
            {"rubric": RUBRIC, "unanswered": NOT_CHECKED, "kind": kind},
        )


def risk_bands(db: Database, scope: StatsFilter) -> list[RiskBand]:
    band = "floor(risk * 100 + 1e-6)::INT"
    with db.read() as session:
        rows = session.rows(
            f"""WITH judged AS (
                    SELECT arg_max({band}, key) AS risk, arg_max(wrong, key) AS wrong, count(*) AS copies
                    FROM {VERDICTS} WHERE status = 'flagged' AND {IN_SCOPE} GROUP BY kind, fingerprint)
                SELECT risk, sum(flagged) AS flagged, sum(reviewed) AS reviewed, sum(wrong) AS wrong FROM (
                    SELECT {band} AS risk, count(*) AS flagged, 0 AS reviewed, 0 AS wrong FROM items
                    WHERE status = 'flagged' AND state <> 'unqueued' AND {IN_SCOPE} AND {LIVE} GROUP BY 1
                    UNION ALL
                    SELECT risk, -sum(copies - 1), count(*), count(*) FILTER (wrong) FROM judged GROUP BY 1)
                GROUP BY risk ORDER BY risk""",
            scope.model_dump(),
        )
    return [RiskBand(**row) for row in rows]


def opinion_pairs(db: Database, scope: StatsFilter) -> list[OpinionPair]:
    """Count the pairs of a first verdict and its blind second opinion, whatever was ruled later."""
    with db.read() as session:
        rows = session.rows(
            f"""WITH seconds AS (
                    SELECT item_key, max(id) AS id, arg_max(verdict, id) AS verdict,
                           arg_max(origin, id) AS origin
                    FROM reviews WHERE second_opinion GROUP BY item_key
                    HAVING arg_max(carried_from IS NULL, id)),
                both_given AS (
                    SELECT item_key AS key, arg_max(firsts.verdict, firsts.id) = 'reject' AS first_wrong,
                           seconds.verdict = 'reject' AS second_wrong, seconds.origin = 'sample' AS made_up
                    FROM seconds JOIN reviews firsts USING (item_key)
                    WHERE NOT second_opinion AND firsts.id < seconds.id AND seconds.verdict <> 'reopen'
                    GROUP BY ALL)
                SELECT first_wrong, second_wrong, count(*) AS items, count(*) FILTER (made_up) AS made_up
                FROM both_given JOIN items USING (key)
                WHERE state <> 'second' AND {IN_SCOPE} AND {LIVE} GROUP BY ALL""",
            scope.model_dump(),
        )
    return [OpinionPair(**row) for row in rows]
