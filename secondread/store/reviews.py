"""Who may give which verdict when. Rows are only added: a change of mind supersedes the row before it."""

from evaluators.errors import InputError
from secondread.errors import NotFoundError
from secondread.people import Person
from secondread.store.database import Database
from secondread.store.history import DONE, Id, NewReview, Review, Standing
from secondread.store.ledger import append, targets

__all__ = ["ConflictError", "Id", "NewReview", "Review", "add_review", "kind_of"]


class ConflictError(Exception):
    """The item is not as the reviewer last saw it."""

    def __init__(self, first: Review | None, message: str = "This item has no verdict to undo.") -> None:
        super().__init__(f"{first.reviewer} already {DONE[first.verdict]} this item." if first else message)
        self.first = first


def add_review(db: Database, new: NewReview, by: Person | None = None) -> Review:
    """Record a verdict unless it would replace one that the reviewer hasn't seen.

    Without `by`, the name in the review is taken as typed.
    """
    if by is None:
        if new.reviewer is None:
            raise InputError("reviewer: is missing")
        by = Person(name=new.reviewer)
    with db.write() as session:
        found = targets(session, [new.item])
        if not found:
            raise NotFoundError(f"There is no item {new.item}.")
        state, history = found[new.item].state, found[new.item].history
        if state == "superseded":
            raise ConflictError(None, "A later report replaces the one that this item is in.")
        standing, last = Standing.after(history), history[-1] if history else None
        draft = new.model_dump(exclude={"reviewer"})
        if _is_second_opinion(new, by, standing):
            draft |= {"second_opinion": True, "supersedes": standing.second and standing.second.id}
        else:
            if state == "disputed" and new.supersedes is not None:
                by.require_lead("settle a disagreement")
            if not _may_follow(new, by, standing, last):
                raise ConflictError(last)
            # A ruling on two opinions needs no third.
            drawn = standing.second is None and db.policy.wants_second_opinion(found[new.item].fingerprint)
            replaced = standing.first or last
            draft |= {
                "supersedes": replaced and replaced.id,
                "wants_second": drawn and new.verdict in ("approve", "reject"),
            }
        [review] = append(session, by, "review", [draft], found)
    return review


def _is_second_opinion(new: NewReview, by: Person, standing: Standing) -> bool:
    first, second = standing.first, standing.second
    if second is not None:  # Only its undoing.
        return new.verdict == "reopen" and new.supersedes == second.id and second.reviewer == by.name
    if first is None or not first.wants_second or first.reviewer == by.name:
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
        return by.name == first.reviewer and standing.second is None
    # Deferring leaves the decision to whoever comes next.
    return first.verdict == "defer" and new.verdict != "defer"


def kind_of(db: Database, key: int) -> str:
    with db.read() as session:
        return str(session.column("SELECT kind FROM items WHERE key = ?", [key])[0])
