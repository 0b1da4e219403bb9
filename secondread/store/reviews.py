"""People's verdicts. Rows are only added: a change of mind supersedes the row before it."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BaseModel, Field, JsonValue, StringConstraints

from secondread.errors import NotFoundError
from secondread.store.database import Database, Moment, Session, among, now

Verdict = Literal["approve", "reject", "defer", "reopen"]
Id = Annotated[int, Field(ge=0, lt=2**63)]

_STATES = {"approve": "approved", "reject": "rejected", "defer": "deferred"}


class NewReview(BaseModel, extra="forbid"):
    item: Id = Field(description="The item's `key`.")
    verdict: Verdict = Field(description="`approve`: the AI's output is right. `reopen` undoes a verdict.")
    reviewer: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
    reason: Annotated[str, Field(max_length=200)] | None = None
    note: Annotated[str, Field(max_length=20_000)] | None = None
    correction: JsonValue = None
    supersedes: Id | None = Field(None, description="The review that this one replaces.")


class Review(NewReview):
    id: int
    created_at: Moment


class ConflictError(Exception):
    """The item is not as the reviewer last saw it."""

    def __init__(self, first: Review | None) -> None:
        done = {**_STATES, "reopen": "reopened"}
        super().__init__(
            f"{first.reviewer} already {done[first.verdict]} this item."
            if first
            else "This item has no verdict."
        )
        self.first = first


def add_review(db: Database, new: NewReview) -> Review:
    """Record a verdict unless it would replace one that the reviewer hasn't seen."""
    with db.write() as session:
        statuses = session.column("SELECT status FROM items WHERE key = ?", [new.item])
        if not statuses:
            raise NotFoundError(f"There is no item {new.item}.")
        last = next(reversed(histories(session, [new.item])[new.item]), None)
        if not _may_follow(new, last):
            raise ConflictError(last)
        [review_id] = session.next_ids("review_ids")
        fields = new.model_dump() | {"id": review_id, "supersedes": last and last.id, "created_at": now()}
        correction = None if new.correction is None else json.dumps(new.correction)
        session.insert("reviews", [fields | {"item_key": new.item, "correction": correction}])
        state = _STATES.get(new.verdict) or ("pending" if statuses[0] == "flagged" else "unqueued")
        session.execute("UPDATE items SET state = ? WHERE key = ?", [state, new.item])
    return Review(**fields)


def kind_of(db: Database, key: int) -> str:
    with db.read() as session:
        return str(session.column("SELECT kind FROM items WHERE key = ?", [key])[0])


def _may_follow(new: NewReview, last: Review | None) -> bool:
    if new.supersedes is not None and (last is None or last.id != new.supersedes):
        return False
    if last is None or last.verdict == "reopen":
        return new.verdict != "reopen"
    if new.supersedes is not None:
        return True
    if new.verdict == "reopen":
        return new.reviewer == last.reviewer
    # Deferring leaves the decision to whoever comes next.
    return last.verdict == "defer" and new.verdict != "defer"


def histories(session: Session, keys: Sequence[int]) -> dict[int, list[Review]]:
    """Each item's reviews, oldest first."""
    found = defaultdict(list)
    for row in session.rows(
        f"SELECT * RENAME (item_key AS item) FROM reviews WHERE item_key {among(keys)} ORDER BY id"
    ):
        found[row["item"]].append(Review(**row | {"correction": json.loads(row["correction"] or "null")}))
    return found
