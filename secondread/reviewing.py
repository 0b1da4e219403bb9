"""Giving a verdict, and what follows from it."""

from collections.abc import Callable

from secondread import assessments
from secondread.config import Config
from secondread.store.database import Database
from secondread.store.queue import StoredItem, load_item
from secondread.store.reviews import NewReview, Review, add_review, kind_of

_FOLLOW_UPS: dict[str, Callable[[Database, Config, StoredItem], None]] = {"norms": assessments.after_review}
"""For kinds whose verdicts change more than the item. Called after the commit, with the item as it is now."""


def give_review(db: Database, config: Config, new: NewReview) -> Review:
    review = add_review(db, new)
    if follow_up := _FOLLOW_UPS.get(kind_of(db, new.item)):
        follow_up(db, config, load_item(db, new.item))
    return review
