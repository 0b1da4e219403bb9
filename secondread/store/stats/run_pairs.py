"""Two runs side by side. A subject is paired together with its language, by its latest report in each."""

from typing import Literal

from pydantic import BaseModel

from secondread.store.database import Session, among
from secondread.store.reports.runs import Run
from secondread.store.reports.unchecked import unchecked_by_report

Triple = tuple[int, float, float]
"""How many numbers, their sum, and the sum of their squares."""


class Paired(BaseModel):
    """One figure of the subjects that have it in both runs."""

    before: float
    differences: Triple
    changed: int


class KindTotals(BaseModel):
    """One kind's totals in both runs. From `pairs` on, subjects with an incomplete report are left out."""

    kind: str
    only_before: int
    only_after: int
    incomplete: int
    same_setup: bool
    scores_before: Triple
    scores_after: Triple
    unchecked_in_all_before: tuple[int, int]
    unchecked_in_all_after: tuple[int, int]
    pairs: int
    score: Paired
    flagged_share: Paired
    flagged_before: tuple[int, int]
    flagged_after: tuple[int, int]
    """How many items were flagged, of how many that were checked."""
    unchecked_before: tuple[int, int]
    unchecked_after: tuple[int, int]
    """How many items were not checked, of how many in all."""


class SubjectPair(BaseModel):
    subject: str
    language: str | None
    baseline_report: int | None
    candidate_report: int | None
    baseline_score: float | None
    candidate_score: float | None


class ChangedItem(BaseModel):
    """An item whose flag changed, as it stands in the run that flags it."""

    key: int
    id: str
    subject: str
    text: str
    check: str | None
    message: str | None


class ItemChanges(BaseModel):
    total: int = 0
    items: list[ChangedItem] = []


ItemChange = Literal["newly_flagged", "newly_fixed", "now_unchecked", "dropped"]
Side = Literal["only_baseline", "only_candidate", "fell"]

_SIDES: dict[Side, str] = {
    "only_baseline": "new.id IS NULL",
    "only_candidate": "old.id IS NULL",
    "fell": "sound AND new.score < old.score",
}


def _pairs(baseline: int, candidate: int) -> str:
    def latest(run_id: int) -> str:
        return f"""SELECT kind, subject, coalesce(tags['language'], '') AS language,
                          arg_max({{'id': id, 'score': score, 'complete': status <> 'incomplete',
                                   'flagged': flagged_count, 'items': item_count,
                                   'checked': item_count - coalesce(unchecked_count, 0),
                                   'setup': hash(judge, settings_hash, evaluator_version)}}, id) AS report
                   FROM reports LEFT JOIN {unchecked_by_report(f"run_id = {int(run_id)}")} ON report_id = id
                   WHERE run_id = {int(run_id)} AND NOT superseded GROUP BY ALL"""

    return f"""(SELECT kind, subject, language, a.report AS old, b.report AS new,
                       coalesce(a.report.complete AND b.report.complete, false) AS sound
                FROM ({latest(baseline)}) a FULL JOIN ({latest(candidate)}) b
                USING (kind, subject, language))"""


def _triple(value: str) -> str:
    return f"(count({value}), coalesce(sum({value}), 0), coalesce(sum({value} * {value}), 0))"


def _paired(change: str, before: str) -> str:
    return f"""{{'before': coalesce(avg({before}) FILTER ({change} IS NOT NULL), 0),
                'differences': {_triple(change)}, 'changed': count(*) FILTER (abs({change}) > 1e-9)}}"""


def tallies(session: Session, baseline: int, candidate: int) -> list[KindTotals]:
    def flagged(side: str) -> str:
        return f"(sum(if(sound, {side}.flagged, 0)), sum(if(sound, {side}.checked, 0)))"

    def unchecked(side: str, counts: str) -> str:
        return f"(sum(if({counts}, {side}.items - {side}.checked, 0)), sum(if({counts}, {side}.items, 0)))"

    rows = session.rows(
        f"""SELECT kind, count(*) FILTER (new.id IS NULL) AS only_before,
                   count(*) FILTER (old.id IS NULL) AS only_after, count(*) FILTER (sound) AS pairs,
                   count(*) FILTER (old.id + new.id IS NOT NULL AND NOT sound) AS incomplete,
                   coalesce(bit_xor(DISTINCT old.setup) = bit_xor(DISTINCT new.setup), true) AS same_setup,
                   {_triple("old.score")} AS scores_before, {_triple("new.score")} AS scores_after,
                   {_paired("points", "old.score")} AS score, {_paired("shares", "share")} AS flagged_share,
                   {flagged("old")} AS flagged_before, {flagged("new")} AS flagged_after,
                   {unchecked("old", "sound")} AS unchecked_before,
                   {unchecked("new", "sound")} AS unchecked_after,
                   {unchecked("old", "old.complete")} AS unchecked_in_all_before,
                   {unchecked("new", "new.complete")} AS unchecked_in_all_after
            FROM (SELECT *, if(sound, new.score - old.score, NULL) AS points,
                         100 * old.flagged / nullif(old.checked, 0) AS share,
                         if(sound, 100 * new.flagged / nullif(new.checked, 0) - share, NULL) AS shares
                  FROM {_pairs(baseline, candidate)})
            GROUP BY kind ORDER BY kind"""
    )
    return [KindTotals(**row) for row in rows]


def subjects(
    session: Session, baseline: int, candidate: int, kind: str, side: Side, limit: int | None
) -> list[SubjectPair]:
    """List the subjects that are in one run only, or whose score fell, the largest fall first."""
    rows = session.rows(
        f"""SELECT subject, nullif(language, '') AS language, old.id AS baseline_report,
                   new.id AS candidate_report, old.score AS baseline_score, new.score AS candidate_score
            FROM {_pairs(baseline, candidate)} WHERE kind = ? AND {_SIDES[side]}
            ORDER BY new.score - old.score, subject, language LIMIT ?""",
        [kind, limit],
    )
    return [SubjectPair(**row) for row in rows]


def item_changes(
    session: Session, baseline: int, candidate: int, kind: str, limit: int | None
) -> dict[ItemChange, ItemChanges]:
    """List newly flagged, fixed and dropped items, riskiest first. Items pair by text, or else by id.

    A flagged item that is no longer there was dropped, and one that is no longer checked is
    `now_unchecked`. Neither was fixed.
    """
    rows = session.rows(
        f"""WITH sides AS (
                SELECT old.id AS pair, unnest([old.id, new.id]) AS report_id, unnest([false, true]) AS later
                FROM {_pairs(baseline, candidate)} WHERE sound AND kind = ?),
            known AS (
                SELECT pair, later, key, risk, status = 'flagged' AS flagged, status = 'passed' AS passed,
                       if(bool_or(later) OVER same AND bool_or(NOT later) OVER same,
                          hash(text), hash('id', id)) AS identity
                FROM items JOIN sides USING (report_id)
                WHERE run_id {among([baseline, candidate])} AND position IS NOT NULL
                WINDOW same AS (PARTITION BY pair, hash(text))),
            fates AS (
                SELECT max(key) FILTER (flagged) AS key, max(risk) AS risk,
                       bool_or(flagged AND NOT later) AS was, bool_or(flagged AND later) AS now,
                       CASE WHEN now AND NOT was THEN 'newly_flagged'
                            WHEN was AND NOT now AND bool_or(passed AND later) THEN 'newly_fixed'
                            WHEN was AND NOT bool_or(later) THEN 'dropped'
                            WHEN was AND NOT now THEN 'now_unchecked' END AS change
                FROM known GROUP BY pair, identity)
            SELECT change, list(key ORDER BY risk DESC, key) AS keys
            FROM fates WHERE change IS NOT NULL GROUP BY change""",
        [kind],
    )
    shown = session.rows(
        f"""SELECT key, id, subject, text, body ->> '$.findings[0].check' AS "check",
                   body ->> '$.findings[0].message' AS message
            FROM items WHERE run_id {among([baseline, candidate])}
                         AND key {among([key for row in rows for key in row["keys"][:limit]])}"""
    )
    items = {row["key"]: ChangedItem(**row) for row in shown}
    return {
        row["change"]: ItemChanges(total=len(row["keys"]), items=[items[key] for key in row["keys"][:limit]])
        for row in rows
    }


def reports_by_check(session: Session, run_id: int, kind: str) -> tuple[int, dict[str, int]]:
    """Count a run's reports, and how many of them each check flags."""
    own = f"SELECT id FROM reports WHERE run_id = {int(run_id)} AND kind = ? AND NOT superseded"
    rows = session.rows(
        f"""SELECT "check", count(DISTINCT report_id) AS reports FROM findings
            WHERE run_id = {int(run_id)} AND severity <> 'low' AND report_id IN ({own}) GROUP BY ALL""",
        [kind],
    )
    [total] = session.column(f"SELECT count(*) FROM ({own})", [kind])
    return total, {row["check"]: row["reports"] for row in rows}


def run_before(session: Session, run: Run, kind: str | None = None) -> Run | None:
    """Find the latest earlier run with reports of that kind or, without one, of any kind that this has."""
    rows = session.rows(
        """FROM runs WHERE (created_at, id) < ($at::TIMESTAMP, $id::BIGINT) AND id IN (
               SELECT run_id FROM reports WHERE NOT superseded AND kind IN (
                   SELECT kind FROM reports WHERE run_id = $id AND kind = coalesce($kind, kind)))
           ORDER BY created_at DESC, id DESC LIMIT 1""",
        {"at": run.created_at.replace(tzinfo=None), "id": run.id, "kind": kind},
    )
    return Run(**rows[0]) if rows else None
