"""The one way in which reviews are written: with their audit entries and their items' new states."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from secondread.people import Person
from secondread.store import audit
from secondread.store.database import Row, Session, among, now
from secondread.store.history import ItemState, Review, Standing, find_reviews, histories

# What an audit entry vouches for. Entries already written depend on this list: never change it.
SEALED = (
    *("id", "item_key", "fingerprint", "verdict", "reviewer", "verified", "reason", "note", "correction"),
    *("supersedes", "origin", "batch", "carried_from", "wants_second", "second_opinion", "created_at"),
)


@dataclass(frozen=True)
class Target:
    """An item as it is before a review."""

    fingerprint: str
    state: ItemState
    content: str
    queued: bool
    history: list[Review]


def targets(session: Session, keys: Sequence[int]) -> dict[int, Target]:
    found = session.rows(
        f"""SELECT key, fingerprint, state, sha256(body) AS content,
                   status = 'flagged' OR sampling_probability IS NOT NULL AS queued
            FROM items WHERE key {among(keys)}"""
    )
    before = histories(session, keys)
    return {(key := row.pop("key")): Target(**row, history=before[key]) for row in found}


def append(
    session: Session,
    by: Person,
    action: str,
    drafts: Sequence[dict[str, Any]],
    items: Mapping[int, Target] | None = None,
) -> list[Review]:
    """Each draft holds a Review's fields, for another item. `by` is the reviewer unless a draft names one.

    `items` saves reading the targets again where the caller has them.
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
    audit.record(session, by, action, *(_entry(row, items[row["item_key"]].content) for row in rows))
    by_state = defaultdict(list)
    for review in reviews:
        standing = Standing.after([*items[review.item].history, review])
        by_state[standing.state(items[review.item].queued)].append(review.item)
    for state, some in by_state.items():
        session.execute(f"UPDATE items SET state = '{state}' WHERE key {among(some)}")
    replaced = [r.supersedes for r in reviews if r.supersedes and not r.second_opinion]
    _withdraw_copies(session, by, replaced)
    return reviews


def _withdraw_copies(session: Session, by: Person, review_ids: list[int]) -> None:
    """A verdict that is taken back can't go on standing where it was carried to."""
    copies = (
        find_reviews(session, f"carried_from {among(review_ids)} AND verdict <> 'reopen'")
        if review_ids
        else []
    )
    current = histories(session, [copy.item for copy in copies]) if copies else {}
    drafts = [
        {"item": copy.item, "verdict": "reopen", "supersedes": copy.id, "carried_from": copy.carried_from}
        for copy in copies
        if current[copy.item][-1] == copy
    ]
    append(session, by, "withdraw carried verdict", drafts)


def _row(review: Review, fingerprint: str) -> Row:
    return review.model_dump() | {
        "item_key": review.item,
        "fingerprint": fingerprint,
        "correction": None if review.correction is None else json.dumps(review.correction),
        "created_at": review.created_at.replace(tzinfo=None),
    }


def seal(row: Row) -> str:
    return audit.row_hash(row[name] for name in SEALED)


def _entry(row: Row, content: str) -> dict[str, Any]:
    return {
        "review": row["id"],
        "item": row["item_key"],
        "verdict": row["verdict"],
        "seal": seal(row),
        "content": content,
    }
