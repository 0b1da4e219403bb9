"""Sums over time, and the reports behind them."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any, Literal

from pydantic import BaseModel, Field

from secondread.store.database import Database, Row, among, now
from secondread.store.reports.reader import ReportSummary, summaries_of
from secondread.store.reports.unchecked import unchecked_by_report
from secondread.store.stats.verdicts import VERDICTS

Facet = Literal["kind", "version", "language", "court", "rule_type", "judge"]

ITEM_MEASURES = ("flagged", "unchecked", "rejected")

# A run of the past is dated at noon sharp, and so are its reports. Any other run may go on for days.
DAY = "if(runs.created_at::TIME = '12:00:00', runs.created_at, reports.created_at)::DATE"


class TrendFilter(BaseModel, frozen=True):
    measure: str = "score"
    """`score`, `passed`, `flagged`, `unchecked`, `rejected`, or `metric.` and a metric's name."""
    by: Literal["run", "day"] = "run"
    split: Facet | None = None
    days: int | None = Field(None, ge=1, le=36_500)
    kind: str | None = None
    version: str | None = None
    language: str | None = None
    court: str | None = None
    rule_type: str | None = None
    judge: str | None = None


class TrendCell(BaseModel):
    """What one run, with one judge and one set of settings, adds to a point."""

    at: int | date
    group: str
    run_id: int
    kind: str
    judge: str
    settings_hash: str
    evaluator_version: str
    of: int
    n: int
    total: float
    squares: float
    made_up: int = 0
    items: int = 0
    unchecked: int = 0
    """How many of the `items` behind the cell were not checked."""


class ChartPoint(BaseModel, frozen=True):
    """A point of a chart: a run's id or a day, on one line."""

    at: int | date
    group: str = ""


def cells(db: Database, wanted: TrendFilter) -> list[TrendCell]:
    of_items = wanted.measure in ITEM_MEASURES
    where, given = _conditions(wanted, of_items)
    keys = f"""{_at(wanted)} AS "at", {_group(wanted, of_items)} AS "group", reports.run_id, reports.kind,
               judge, settings_hash, evaluator_version"""
    source = "reports JOIN runs ON runs.id = reports.run_id"
    if wanted.measure == "rejected":
        # Once in each point: several runs of one day may hold copies of one verdict.
        rows = f"""SELECT {keys}, wrong::INT AS value, made_up, 0 AS held, 0 AS open
                   FROM {source} JOIN {VERDICTS} items ON report_id = reports.id WHERE {where}
                   QUALIFY key = max(key) OVER (PARTITION BY "at", "group", fingerprint)"""
    elif of_items:
        share = (
            "open" if wanted.measure == "unchecked" else "if(open = 1, NULL, items.status = 'flagged')::INT"
        )
        rows = f"""SELECT {keys}, false AS made_up, 1 AS held, (items.status = 'unassessed')::INT AS open,
                          {share} AS value
                   FROM {source} JOIN items ON report_id = reports.id
                   WHERE position IS NOT NULL AND {where}"""
    else:
        value = {"score": "score", "passed": "if(status = 'incomplete', NULL, status = 'passed')::INT"}
        if wanted.measure not in value:
            given["metric"] = wanted.measure.removeprefix("metric.")
        rows = f"""SELECT {keys}, {value.get(wanted.measure, "metrics[$metric]")} AS value, false AS made_up,
                          item_count AS held, coalesce(unchecked_count, 0) AS open
                   FROM {source} LEFT JOIN {unchecked_by_report()} ON report_id = reports.id WHERE {where}"""
    with db.read() as session:
        found = session.rows(
            f"""SELECT * EXCLUDE (value, made_up, held, open), count(*) AS "of", count(value) AS n,
                       coalesce(sum(value), 0) AS total, coalesce(sum(value * value), 0) AS squares,
                       count(*) FILTER (made_up) AS made_up, sum(held) AS items, sum(open) AS unchecked
                FROM ({rows}) GROUP BY ALL""",
            given,
        )
    return [TrendCell(**row) for row in found]


def finding_counts(db: Database, wanted: TrendFilter, run_ids: Sequence[int]) -> list[Row]:
    """Count the reports that each check flags, by run or day. A row without a check counts all."""
    where, given = _conditions(wanted, of_items=False)
    only = ""
    if wanted.rule_type:
        only = f"AND (item_key IS NULL OR item_key IN (SELECT key {_of_rule_type(run_ids)}))"
    with db.read() as session:
        return session.rows(
            f"""WITH chosen AS (
                    SELECT reports.id, kind, {_at(wanted)} AS "at" FROM reports JOIN runs ON runs.id = run_id
                    WHERE run_id {among(run_ids)} AND {where})
                SELECT "at", kind, NULL AS "check", count(*) AS reports FROM chosen GROUP BY ALL
                UNION ALL
                SELECT "at", kind, "check", count(*) FROM chosen JOIN (
                    SELECT DISTINCT report_id AS id, "check" FROM findings
                    WHERE run_id {among(run_ids)} AND severity <> 'low' {only}) USING (id)
                GROUP BY ALL""",
            given,
        )


def reports_behind(
    db: Database, wanted: TrendFilter, spots: Sequence[ChartPoint], check: str | None, limit: int
) -> tuple[int, list[ReportSummary]]:
    """Return how many reports lie behind some points of a chart, and the worst of them."""
    where, given = _conditions(wanted, of_items=False)
    tests = []
    for number, spot in enumerate(spots):
        given[f"at{number}"] = spot.at
        tests.append(f"{_at(wanted)} = $at{number}")
        if spot.group and wanted.split:
            given[f"group{number}"] = spot.group
            on_line = f"{_group(wanted, wanted.split == 'rule_type')} = $group{number}"
            tests[-1] += f" AND {_has_item(on_line) if wanted.split == 'rule_type' else on_line}"
    where += f" AND ({' OR '.join(tests) or 'false'})"
    if wanted.by == "run":
        where += f" AND run_id {among([spot.at for spot in spots if isinstance(spot.at, int)])}"
    if check:
        given["check"] = check
        where += """ AND reports.id IN (
            SELECT report_id FROM findings WHERE "check" = $check AND severity <> 'low')"""
    metric = "NULL::DOUBLE"
    if wanted.measure.startswith("metric."):
        metric, given["metric"] = "metrics[$metric]", wanted.measure.removeprefix("metric.")
    elif wanted.measure == "unchecked":
        metric = "metrics['checked']"
    with db.read() as session:
        ids = session.column(
            f"""SELECT list(reports.id ORDER BY {metric}, score, flagged_count DESC, reports.id)
                FROM reports JOIN runs ON runs.id = run_id WHERE {where}""",
            given,
        )[0]
        shown = (ids or [])[:limit]
        rows = session.rows(
            f"""SELECT reports.id, run_id, label AS run, pipeline_version, reports.created_at, kind, subject,
                       status, score, judge, metrics, tags, item_count, flagged_count
                FROM reports JOIN runs ON runs.id = run_id WHERE reports.id {among(shown)}"""
        )
        return len(ids or []), sorted(summaries_of(session, rows), key=lambda r: shown.index(r.id))


class FilterOptions(BaseModel):
    """What the filters can offer for a kind."""

    kind: str
    runs: int
    judges: list[str]
    metrics: list[str]
    scored: bool
    tags: list[str]


def filter_options(db: Database) -> list[FilterOptions]:
    """List what the filters can offer, the kind with most runs first, going by each run's last report."""
    with db.read() as session:
        groups = session.rows(
            """SELECT max(id) AS id, count(score) > 0 AS scored
               FROM reports WHERE NOT superseded GROUP BY run_id, kind, judge"""
        )
        scored = among([group["id"] for group in groups if group["scored"]])
        rows = session.rows(
            f"""SELECT kind, count(DISTINCT run_id) AS runs, list_sort(list(DISTINCT judge)) AS judges,
                       list_sort(list_distinct(flatten(list(map_keys(metrics))))) AS metrics,
                       list_distinct(flatten(list(map_keys(tags)))) AS tags,
                       coalesce(bool_or(id {scored}), false) AS scored
                FROM reports WHERE id {among([group["id"] for group in groups])}
                GROUP BY kind ORDER BY runs DESC, kind"""
        )
    return [FilterOptions(**row) for row in rows]


def _at(wanted: TrendFilter) -> str:
    return "reports.run_id" if wanted.by == "run" else DAY


def _facet(name: Facet, of_items: bool) -> str:
    columns = {"kind": "reports.kind", "version": "pipeline_version", "judge": "judge"}
    return columns.get(name, f"{'items' if of_items else 'reports'}.tags['{name}']")


def _group(wanted: TrendFilter, of_items: bool) -> str:
    return f"coalesce({_facet(wanted.split, of_items)}, 'not given')" if wanted.split else "''"


def _has_item(condition: str) -> str:
    return f"reports.id IN (SELECT report_id FROM items WHERE {condition})"


def _of_rule_type(run_ids: Sequence[int]) -> str:
    return f"FROM items WHERE run_id {among(run_ids)} AND tags['rule_type'] = $rule_type"


def _conditions(wanted: TrendFilter, of_items: bool) -> tuple[str, dict[str, Any]]:
    tests, given = ["NOT superseded"], dict[str, Any]()
    facets: tuple[Facet, ...] = ("kind", "version", "language", "court", "rule_type", "judge")
    for name in facets:
        if value := getattr(wanted, name):
            given[name] = value
            tests.append(f"{_facet(name, of_items)} = ${name}")
            if name == "rule_type" and not of_items:  # An extraction has many; its items have one each.
                tests[-1] = f"({tests[-1]} OR {_has_item(f'{_facet(name, True)} = ${name}')})"
    if wanted.days:
        given["since"] = now().date() - timedelta(days=wanted.days)
        tests.append(f"{DAY} > $since")
    return " AND ".join(tests), given
