"""Appends reviews, always together with their audit entries and their items' new states."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from secondread.review.people import Person
from secondread.store.audit import trail
from secondread.store.database import Row, Session, among, now
from secondread.store.reports.unchecked import NEEDS_READING
from secondread.store.reviews.history import RETIRED, ItemState, Review, Standing, histories

# What an audit entry vouches for. Entries already written depend on this list: never change it.
SEALED = (
    *("id", "item_key", "fingerprint", "verdict", "reviewer", "verified", "reason", "note", "correction"),
    *("supersedes", "origin", "batch", "carried_from", "wants_second", "second_opinion", "created_at"),
)

QUEUED = f"(status = 'flagged' OR sampling_probability IS NOT NULL OR {NEEDS_READING})"


@dataclass(frozen=True)
class Target:
    """An item as it is before a review."""

    kind: str
    subject: str
    run_id: int
    report_id: int
    fingerprint: str
    state: ItemState
    content: str
    queued: bool
    replaced: bool
    """Its report is superseded."""
    history: list[Review]

    @property
    def standing(self) -> Standing:
        return Standing.after(self.history)


def targets(session: Session, keys: Sequence[int]) -> dict[int, Target]:
    found = session.rows(
        f"""SELECT key, kind, subject, run_id, report_id, fingerprint, state, sha256(body) AS content,
                   {QUEUED} AS queued
            FROM items WHERE key {among(keys)}"""
    )
    replaced = set()
    # No item of a replaced report keeps one of these states, so a first verdict needn't ask.
    if reports := list({row["report_id"] for row in found if row["state"] not in RETIRED}):
        replaced = set(session.column(f"SELECT id FROM reports WHERE id {among(reports)} AND superseded"))
    before = histories(session, keys)
    return {
        (key := row.pop("key")): Target(**row, replaced=row["report_id"] in replaced, history=before[key])
        for row in found
    }


def append(
    session: Session,
    by: Person,
    action: str,
    drafts: Sequence[dict[str, Any]],
    items: Mapping[int, Target] | None = None,
) -> list[Review]:
    """Write a review for each draft of a Review's fields. `by` is the reviewer unless a draft names one.

    The drafts are on different items. `items` saves reading those again where the caller has them.
    """
    if not drafts:
        return []
    items = items or targets(session, [draft["item"] for draft in drafts])
    reviews = [
        Review(
            **{"reviewer": by.name, "verified": by.verified, "created_at": now(), **draft, "id": review_id}
        )
        for draft, review_id in zip(drafts, session.next_ids("review_ids", len(drafts)), strict=True)
    ]
    rows = [_row(review, items[review.item].fingerprint) for review in reviews]
    session.insert("reviews", rows)
    trail.record(session, by, action, *(_entry(row, items[row["item_key"]].content) for row in rows))
    by_state = defaultdict(list)
    for review in reviews:
        item = items[review.item]
        by_state[item.standing.then(review).state(item.queued, item.replaced)].append(review.item)
    for state, some in by_state.items():
        session.execute(f"UPDATE items SET state = '{state}' WHERE key {among(some)}")
    return reviews


def _row(review: Review, fingerprint: str) -> Row:
    return review.model_dump() | {
        "item_key": review.item,
        "fingerprint": fingerprint,
        "correction": None if review.correction is None else json.dumps(review.correction),
        "created_at": review.created_at.replace(tzinfo=None),
    }


def seal(row: Row) -> str:
    return trail.row_hash(row[name] for name in SEALED)


def _entry(row: Row, content: str) -> dict[str, Any]:
    about = {"review": row["id"], "item": row["item_key"], "verdict": row["verdict"]}
    return about | {"seal": seal(row), "content": content}
