"""Checks a verdict, stores it, and runs its kind's follow-up."""

from pydantic import JsonValue

from evaluators.correction import Fix
from evaluators.errors import InputError, validated
from secondread.config import Config
from secondread.kinds import FOLLOW_UPS
from secondread.review.fixes import check_fix
from secondread.review.people import Person
from secondread.store.database import Database
from secondread.store.reviews.history import NewReview, Review
from secondread.store.reviews.queue import load_item
from secondread.store.reviews.submission import add_review_and_kind


def give_review(db: Database, config: Config, new: NewReview, by: Person | None = None) -> Review:
    if new.correction is not None:
        new = new.model_copy(update={"correction": _checked(db, config, new)})
    review, kind = add_review_and_kind(db, new, by)
    if follow_up := FOLLOW_UPS.get(kind):
        follow_up(db, config, load_item(db, new.item))
    return review


def _checked(db: Database, config: Config, new: NewReview) -> JsonValue:
    """Validate a correction. A fix is stored with our own check of it, never with the caller's."""
    item = load_item(db, new.item)
    if isinstance(new.correction, dict) and "fix" in new.correction:
        if new.verdict != "reject":
            raise InputError("verdict: a fix says that the output was wrong, so it goes with reject")
        fix = validated(Fix, new.correction["fix"], "correction.fix")
        checked = check_fix(db, config, item, fix).model_dump(mode="json", include={"status", "findings"})
        return {"fix": fix.model_dump(mode="json"), "checked": checked}
    for choice in item.choices:
        if choice.value == new.correction and choice.verdict != new.verdict:
            raise InputError(f"verdict: the answer {choice.value!r} goes with {choice.verdict}")
    return new.correction
