"""Decides who may give which verdict when, and adds it. A change of mind supersedes the earlier row."""

from evaluators.errors import InputError
from secondread.errors import NotFoundError
from secondread.review.people import Person, same_person
from secondread.store.database import Database
from secondread.store.reviews.carried import append_and_carry
from secondread.store.reviews.history import NewReview, Review, Standing
from secondread.store.reviews.ledger import Target, targets


class ConflictError(Exception):
    """The item is not as the reviewer last saw it."""

    def __init__(self, first: Review | None, message: str = "This item has no verdict to undo.") -> None:
        super().__init__(f"{first.reviewer} already {first.done} this item." if first else message)
        self.first = first


def add_review(db: Database, new: NewReview, by: Person | None = None) -> Review:
    """Record a verdict unless it would replace one that the reviewer hasn't seen.

    Without `by`, the name in the review is taken as typed.
    """
    return add_review_and_kind(db, new, by)[0]


def add_review_and_kind(db: Database, new: NewReview, by: Person | None) -> tuple[Review, str]:
    """Record a verdict and also return its item's kind, which saves a second transaction."""
    if by is None:
        if new.reviewer is None:
            raise InputError("reviewer: is missing")
        by = Person(name=new.reviewer)
    with db.write() as session:
        found = targets(session, [new.item])
        if not found:
            raise NotFoundError(f"There is no item {new.item}.")
        item = found[new.item]
        standing, last = item.standing, item.history[-1] if item.history else None
        refuse_if_replaced(item)
        draft = new.model_dump(exclude={"reviewer"})
        if _is_second_opinion(new, by, standing):
            draft |= {"second_opinion": True, "supersedes": standing.second and standing.second.id}
        elif _may_follow(new, by, standing, last):
            # A ruling on two opinions needs no third.
            alone = standing.second is None and standing.ruled_on is None
            drawn = alone and db.policy.wants_second_opinion(item.fingerprint)
            replaced = standing.first or last
            draft |= {
                "supersedes": replaced and replaced.id,
                "wants_second": drawn and new.verdict in ("approve", "reject"),
            }
        else:
            raise ConflictError(last)
        if standing.for_a_lead:
            by.require_lead("settle a disagreement, or undo a verdict in one")
            if new.verdict == "defer":
                raise ConflictError(None, "A disagreement can't be deferred: settle it or skip it.")
        act = standing.act("second_opinion" in draft)
        [review] = append_and_carry(session, by, act, [draft], found)
    return review, item.kind


def refuse_if_replaced(item: Target) -> None:
    if item.state == "superseded" and not _just_undone(item):
        raise ConflictError(None, "A later report replaces the one that this item is in.")


def _just_undone(item: Target) -> bool:
    """Say whether the verdict was just undone. It may then be given again, even on a replaced report."""
    return bool(item.history) and item.standing.first is None and item.history[-1].carried_from is None


def _is_second_opinion(new: NewReview, by: Person, standing: Standing) -> bool:
    first, second = standing.first, standing.second
    if second is not None:  # Only its undoing.
        return (
            new.verdict == "reopen" and new.supersedes == second.id and same_person(second.reviewer, by.name)
        )
    if first is None or not first.wants_second or same_person(first.reviewer, by.name):
        return False
    if new.verdict not in ("approve", "reject"):  # Not a conflict that shows the verdict, which is secret.
        raise ConflictError(None, "This item waits for a second opinion: approve it, reject it or skip it.")
    return True


def _may_follow(new: NewReview, by: Person, standing: Standing, last: Review | None) -> bool:
    first = standing.first
    if new.supersedes is not None:
        latest = {last and last.id, first.id if first and standing.second is None else None}
        return new.supersedes in latest and (first is not None or new.verdict != "reopen")
    if first is None:
        return new.verdict != "reopen"
    if new.verdict == "reopen":
        return same_person(first.reviewer, by.name) and standing.second is None
    # Deferring leaves the decision to whoever comes next.
    return first.verdict == "defer" and new.verdict != "defer"
