"""One verdict, or one assignee, for all the items of a filter."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from secondread.errors import NotFoundError
from secondread.review.people import Person, same_person
from secondread.store.audit import trail
from secondread.store.database import Database, Moment, among
from secondread.store.reviews.carried import append_and_carry
from secondread.store.reviews.history import Origin, Standing, Verdict, find_reviews, histories
from secondread.store.reviews.queue import ItemFilter, conditions
from secondread.store.reviews.undo import undoing

MAX_BULK = 20_000


class Skipped(BaseModel):
    key: int
    id: str
    why: str


class BulkResult(BaseModel):
    batch: int
    done: int
    skipped: list[Skipped]


class BulkAction(BaseModel):
    batch: int
    verdict: Verdict
    reviewer: str
    created_at: Moment
    items: int
    standing: int


def matching_keys(db: Database, wanted: ItemFilter) -> list[int]:
    """List the keys that a filter matches now, so that later items aren't included. Stops past the limit."""
    with db.read() as session:
        where, parameters = conditions(session, wanted)
        return session.column(
            f"SELECT key FROM items WHERE {where} ORDER BY key LIMIT {MAX_BULK + 1}", parameters
        )


def bulk_review(
    db: Database,
    by: Person,
    keys: Sequence[int],
    verdict: Literal["approve", "reject", "defer"],
    note: str | None = None,
    origin: Origin = "bulk",
) -> BulkResult:
    """Give many items one verdict. Decided items and questions are skipped and named."""
    with db.write() as session:
        items = session.rows(
            f"""SELECT key, id, state, json_exists(body, 'choices') AS question
                FROM items WHERE key {among(keys)} ORDER BY key"""
        )
        before, [batch] = histories(session, keys), session.next_ids("bulk_ids")
        skipped, drafts = [], []
        for item in items:
            key, state = item["key"], item["state"]
            if state not in ("unqueued", "pending", "deferred") or (state, verdict) == ("deferred", "defer"):
                why = "decided, and waits for a second opinion" if state == "second" else state
                skipped.append(Skipped(key=key, id=item["id"], why=f"already {why}"))
            elif item["question"] and verdict != "defer":
                skipped.append(Skipped(key=key, id=item["id"], why="a question, which needs its own answer"))
            else:
                last = before[key][-1].id if before[key] else None
                fields = {"verdict": verdict, "note": note, "origin": origin, "batch": batch}
                drafts.append({"item": key, "supersedes": last, **fields})
        append_and_carry(session, by, "bulk verdict", drafts)
    return BulkResult(batch=batch, done=len(drafts), skipped=skipped)


def undo_bulk(db: Database, by: Person, batch: int) -> int:
    """Undo the verdicts of this action that still stand, and say how many they were."""
    with db.write() as session:
        given = find_reviews(session, f"batch = {int(batch)} AND verdict <> 'reopen'")
        if not given:
            raise NotFoundError(f"There is no bulk action {batch}.")
        if not same_person(given[0].reviewer, by.name):
            by.require_lead("undo someone else's bulk verdict")
        current = histories(session, [review.item for review in given])
        drafts = [
            draft
            for review in given
            if Standing.after(current[review.item]).first == review
            for draft in undoing(current[review.item], review)
        ]
        return len(append_and_carry(session, by, "undo bulk verdict", drafts))


def latest_bulk_actions(db: Database, limit: int = 10, since: datetime = datetime.min) -> list[BulkAction]:
    with db.read() as session:
        rows = session.rows(
            """SELECT batch, verdict, reviewer, min(created_at) AS created_at,
                      count(*) FILTER (restores IS NULL) AS items,
                      count(*) FILTER (id NOT IN (SELECT coalesce(supersedes, 0) FROM reviews)) AS standing
               FROM reviews
               WHERE origin = 'bulk' AND batch IS NOT NULL AND verdict <> 'reopen' AND created_at >= ?
               GROUP BY ALL ORDER BY batch DESC LIMIT ?""",
            [since, limit],
        )
    return [BulkAction(**row) for row in rows]


def assign(db: Database, by: Person, wanted: ItemFilter, assignee: str | None) -> int:
    """Assign the items of a filter, or unassign them with None. Return how many they were."""
    by.require_lead("assign items")
    with db.write() as session:
        where, parameters = conditions(session, wanted)
        keys = session.column(f"SELECT key FROM items WHERE {where}", parameters)
        session.execute(f"UPDATE items SET assignee = ? WHERE {where}", [assignee, *parameters])
        trail.record(session, by, "assign", {"to": assignee, "items": len(keys), "keys": trail.folded(keys)})
    return len(keys)
