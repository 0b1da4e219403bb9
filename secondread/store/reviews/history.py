"""An item's reviews, and the state that follows from them."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BaseModel, Field, JsonValue

from secondread.review.people import Name, same_person
from secondread.store.database import Moment, Session, among

Verdict = Literal["approve", "reject", "defer", "reopen"]
Origin = Literal["person", "bulk", "sample"]
ItemState = Literal[
    "unqueued", "pending", "deferred", "second", "disputed", "approved", "rejected", "superseded"
]
RETIRED: tuple[ItemState, ...] = ("unqueued", "pending", "deferred", "second")
"""The states that become `superseded` once a later report replaces the item's."""
Id = Annotated[int, Field(ge=0, lt=2**63)]

DONE: dict[Verdict, str] = {
    "approve": "approved",
    "reject": "rejected",
    "defer": "deferred",
    "reopen": "reopened",
}


class NewReview(BaseModel, extra="forbid"):
    item: Id = Field(description="The item's `key`.")
    verdict: Verdict = Field(description="`approve`: the AI's output is right. `reopen` leaves no verdict.")
    reviewer: Name | None = Field(
        None, description="Needed without sign-in; with it, the signed-in identity counts."
    )
    reason: Annotated[str, Field(max_length=200)] | None = None
    note: Annotated[str, Field(max_length=20_000)] | None = None
    correction: JsonValue = Field(
        None,
        description='A choice\'s value or, with a rejection, a fix: `{"fix": ...}` for the whole item as it '
        "should be, or any of `text`, `quotes` and `attributes` to change only those.",
    )
    supersedes: Id | None = Field(None, description="The review that this one replaces.")


class Review(NewReview):
    id: int
    reviewer: Name
    created_at: Moment
    verified: bool = Field(False, description="The reviewer was signed in, and didn't just type a name.")
    origin: Origin = Field("person", description="Given one by one, in bulk, or made up for the demo.")
    batch: int | None = Field(None, description="Shared by the verdicts of one bulk action.")
    carried_from: int | None = Field(None, description="The review of the same content in another report.")
    restores: int | None = Field(None, description="The earlier review that an undo put back with this one.")
    wants_second: bool = False
    second_opinion: bool = False

    @property
    def decides(self) -> bool:
        return self.verdict in ("approve", "reject")

    @property
    def original(self) -> int:
        """Return the id of the review that a person gave: this one, unless it was carried."""
        return self.carried_from or self.id

    @property
    def first_written(self) -> int:
        """Return the id that this review first had on its item: its own, unless an undo restored it."""
        return self.restores or self.id

    @property
    def done(self) -> str:
        """Say what the reviewer did. An answer and a fix are stored as approvals or rejections."""
        if self.decides and isinstance(self.correction, str):
            return "answered"
        return (
            "fixed" if isinstance(self.correction, dict) and "fix" in self.correction else DONE[self.verdict]
        )


@dataclass(frozen=True)
class Standing:
    """The verdict in force, and the second opinion on it."""

    first: Review | None = None
    second: Review | None = None
    ruled_on: "Standing | None" = None
    """The disagreement that `first` settles, and that undoing it brings back."""

    @classmethod
    def after(cls, history: Sequence[Review]) -> "Standing":
        standing = cls()
        for review in history:
            standing = standing.then(review)
        return standing

    def then(self, review: Review) -> "Standing":
        undoes = review.verdict == "reopen"
        if review.second_opinion:
            return Standing(self.first, None if undoes else review)
        if undoes:
            return self.ruled_on or Standing()
        return Standing(review, ruled_on=self if self.disputed else self.ruled_on)

    @property
    def awaits_second(self) -> bool:
        return self.first is not None and self.first.wants_second and self.second is None

    @property
    def disputed(self) -> bool:
        return bool(self.first and self.second and _answer(self.first) != _answer(self.second))

    @property
    def for_a_lead(self) -> bool:
        """Say whether only a lead may change the verdict, because it is or was disputed."""
        return self.disputed or self.ruled_on is not None

    def act(self, second_opinion: bool) -> str:
        """Say what the next review is, in the audit trail's words."""
        return "second opinion" if second_opinion else "ruling" if self.for_a_lead else "verdict"

    def hidden_from(self, name: str | None) -> bool:
        """Say whether this person may not see the verdict, which stays blind until the second opinion."""
        return self.first is not None and self.awaits_second and not same_person(self.first.reviewer, name)

    def state(self, queued: bool, replaced: bool = False) -> ItemState:
        """Derive the item's state. `replaced` means that a later report supersedes the item's."""
        if replaced and self.state(queued) in RETIRED:
            return "superseded"
        if self.first is None:
            return "pending" if queued else "unqueued"
        if self.first.verdict == "defer":
            return "deferred"
        if self.awaits_second:
            return "second"
        if self.disputed:
            return "disputed"
        return "approved" if self.first.verdict == "approve" else "rejected"


def _answer(review: Review) -> tuple[str, str | None]:
    """Return what two opinions must share to agree: the verdict and the choice, not a fix's wording."""
    return review.verdict, review.correction if isinstance(review.correction, str) else None


def find_reviews(session: Session, condition: str) -> list[Review]:
    """List the reviews that meet a condition, oldest first."""
    rows = session.rows(
        f"SELECT * EXCLUDE (fingerprint) RENAME (item_key AS item) FROM reviews WHERE {condition} ORDER BY id"
    )
    return [Review(**row | {"correction": json.loads(row["correction"] or "null")}) for row in rows]


def histories(session: Session, keys: Sequence[int]) -> dict[int, list[Review]]:
    found = defaultdict(list)
    for review in find_reviews(session, f"item_key {among(keys)}"):
        found[review.item].append(review)
    return found
