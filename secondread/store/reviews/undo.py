"""Takes a review back, so that whatever stood before it stands again."""

from typing import Any

from secondread.errors import NotFoundError
from secondread.review.people import ForbiddenError, Person, same_person
from secondread.store.database import Database
from secondread.store.reviews.carried import append_and_carry
from secondread.store.reviews.history import Review, Standing, find_reviews
from secondread.store.reviews.ledger import targets
from secondread.store.reviews.submission import ConflictError, refuse_if_replaced


def undo_review(db: Database, by: Person, review_id: int) -> int:
    """Undo one's own review, and return its item's key. Asking again changes nothing."""
    with db.write() as session:
        found = find_reviews(session, f"id = {int(review_id)}")
        if not found:
            raise NotFoundError(f"There is no review {review_id}.")
        [review] = found
        if not same_person(review.reviewer, by.name) or review.carried_from:
            raise ForbiddenError("Only the reviewer who gave a verdict can undo it. Reopen the item instead.")
        item = targets(session, [review.item])[review.item]
        before = _before(item.history, review)
        if _in_force(item.standing) == _in_force(before):
            return review.item
        refuse_if_replaced(item)
        if _in_force(item.standing) != _in_force(before.then(review)):
            latest = None if item.standing.hidden_from(by.name) else item.history[-1]
            raise ConflictError(latest, "The item has had another verdict since.")
        if item.standing.for_a_lead:
            by.require_lead("undo a verdict in a disagreement")
        for draft in undoing(item.history, review):
            append_and_carry(session, by, "undo verdict", [draft])
    return review.item


def undoing(history: list[Review], review: Review) -> list[dict[str, Any]]:
    """Draft the reviews that undo the one in force: a reopening, or what it replaced, written again."""
    before, now = _before(history, review), Standing.after(history)
    replaced = (now.second if review.second_opinion else now.first) or history[-1]
    if review.verdict != "reopen" and (review.second_opinion or before.first is None or before.disputed):
        reopening = review.model_dump(include={"item", "origin", "batch", "second_opinion"})
        return [reopening | {"verdict": "reopen", "supersedes": replaced.id}]
    return [
        earlier.model_dump(exclude={"id"})
        | {"restores": earlier.first_written, "supersedes": None if earlier.second_opinion else replaced.id}
        for earlier in (before.first, before.second)
        if earlier and earlier.first_written not in _in_force(now)
    ]


def _before(history: list[Review], review: Review) -> Standing:
    return Standing.after([earlier for earlier in history if earlier.id < review.first_written])


def _in_force(standing: Standing) -> list[int]:
    return [review.first_written for review in (standing.first, standing.second) if review]
