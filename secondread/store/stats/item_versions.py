"""The items of two runs' common subjects whose flag may have changed."""

import json
from collections.abc import Sequence

from pydantic import BaseModel

from evaluators.report import Item, ItemStatus
from secondread.store.database import Session, among
from secondread.store.stats.run_pairs import subject_pairs


class Version(BaseModel):
    """An item as it is in one of the two runs."""

    key: int
    later: bool
    """Whether it is in the candidate run, and not in the baseline."""
    status: ItemStatus
    risk: float


class Versions(BaseModel):
    unchanged: list[list[Version]]
    """For each text that both runs have and only one flags, the items with that text."""
    changed: list[list[Version]]
    """For each subject, the items whose text the other run lacks, if any of them is flagged."""


class ChangedItem(BaseModel):
    """An item whose flag changed, as it stands in the run that flags it."""

    key: int
    id: str
    subject: str
    text: str
    check: str | None
    message: str | None


def versions(session: Session, baseline: int, candidate: int, kind: str) -> Versions:
    rows = session.rows(
        f"""WITH sides AS (
                SELECT old.id AS pair, unnest([old.id, new.id]) AS report_id, unnest([false, true]) AS later
                FROM {subject_pairs(baseline, candidate)} WHERE sound AND kind = ?),
            known AS (
                SELECT pair, later, key, risk, status,
                       if(bool_or(later) OVER same AND bool_or(NOT later) OVER same, hash(text), NULL)
                           AS wording
                FROM items JOIN sides USING (report_id)
                WHERE run_id {among([baseline, candidate])} AND position IS NOT NULL
                WINDOW same AS (PARTITION BY pair, hash(text)))
            SELECT wording IS NULL AS changed,
                   list({{'key': key, 'later': later, 'status': status, 'risk': risk}}) AS versions
            FROM known GROUP BY pair, wording
            HAVING count(DISTINCT later) FILTER (status = 'flagged') BETWEEN 1 AND if(changed, 2, 1)""",
        [kind],
    )
    return Versions(
        unchanged=[row["versions"] for row in rows if not row["changed"]],
        changed=[row["versions"] for row in rows if row["changed"]],
    )


def bodies(session: Session, runs: Sequence[int], keys: Sequence[int]) -> dict[int, Item]:
    """Load items by key, each with its report's tags too."""
    rows = session.rows(f"SELECT key, body, tags FROM items WHERE run_id {among(runs)} AND key {among(keys)}")
    return {row["key"]: Item(**json.loads(row["body"]) | {"tags": row["tags"]}) for row in rows}


def changed_items(session: Session, runs: Sequence[int], keys: Sequence[int]) -> dict[int, ChangedItem]:
    rows = session.rows(
        f"""SELECT key, id, subject, text, body ->> '$.findings[0].check' AS "check",
                   body ->> '$.findings[0].message' AS message
            FROM items WHERE run_id {among(runs)} AND key {among(keys)}"""
    )
    return {row["key"]: ChangedItem(**row) for row in rows}
