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


class CheckChange(BaseModel):
    """The shares of the compared subjects that a check flags."""

    check: str
    baseline: float
    candidate: float


Compared = Literal["complete", "scored", "checked"]
"""The subjects whose reports in both runs are complete, or also have a score, or a checked item."""
Side = Literal["only_baseline", "only_candidate", "fell"]

_SIDES: dict[Side, str] = {
    "only_baseline": "new.id IS NULL",
    "only_candidate": "old.id IS NULL",
    "fell": "sound AND new.score < old.score",
}
_COMPARED: dict[Compared, str] = {
    "complete": "sound",
    "scored": "sound AND old.score + new.score IS NOT NULL",
    "checked": "sound AND old.checked > 0 AND new.checked > 0",
}


def subject_pairs(baseline: int, candidate: int) -> str:
    """Return a subquery with each subject's `old` and `new` report. Both are complete if it is `sound`."""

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
                  FROM {subject_pairs(baseline, candidate)})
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
            FROM {subject_pairs(baseline, candidate)} WHERE kind = ? AND {_SIDES[side]}
            ORDER BY new.score - old.score, subject, language LIMIT ?""",
        [kind, limit],
    )
    return [SubjectPair(**row) for row in rows]


def check_changes(
    session: Session, baseline: int, candidate: int, kind: str, compared: Compared
) -> list[CheckChange]:
    """Return the share of the compared subjects that each check flags, the largest growth first."""
    rows = session.rows(
        f"""WITH sides AS (
                SELECT unnest([old.id, new.id]) AS report_id, unnest([false, true]) AS later
                FROM {subject_pairs(baseline, candidate)} WHERE kind = ? AND {_COMPARED[compared]}),
            counts AS (
                SELECT "check", count(DISTINCT report_id) FILTER (NOT later) AS before,
                       count(DISTINCT report_id) FILTER (later) AS "after"
                FROM findings JOIN sides USING (report_id)
                WHERE run_id {among([baseline, candidate])} AND severity <> 'low' GROUP BY ALL)
            SELECT "check", before / n AS baseline, "after" / n AS candidate
            FROM counts, (SELECT count(*) AS n FROM sides WHERE later) ORDER BY before - "after", 1""",
        [kind],
    )
    return [CheckChange(**row) for row in rows]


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
