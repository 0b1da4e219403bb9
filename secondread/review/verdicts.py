"""Checks a verdict, stores or undoes it, and runs its kind's follow-up."""

from contextlib import suppress

from pydantic import JsonValue

from evaluators.correction import Fix
from evaluators.errors import InputError, validated
from secondread.config import Config
from secondread.kinds import FOLLOW_UPS
from secondread.review.fixes import check_fix, corrections_for, required_offer
from secondread.review.people import Person
from secondread.store.database import Database
from secondread.store.reviews.history import NewReview, Review
from secondread.store.reviews.queue import StoredItem, load_item
from secondread.store.reviews.submission import add_review_and_kind
from secondread.store.reviews.undo import undo_review


def give_review(db: Database, config: Config, new: NewReview, by: Person | None = None) -> Review:
    if new.correction is not None:
        new = new.model_copy(update={"correction": _checked(db, config, new)})
    review, kind = add_review_and_kind(db, new, by)
    if follow_up := FOLLOW_UPS.get(kind):
        follow_up(db, config, load_item(db, new.item))
    return review


def take_back(db: Database, config: Config, by: Person, review_id: int) -> StoredItem:
    """Undo a review, and return its item as it then stands."""
    item = load_item(db, undo_review(db, by, review_id))
    if follow_up := FOLLOW_UPS.get(item.kind):
        follow_up(db, config, item)
    return item


def _checked(db: Database, config: Config, new: NewReview) -> JsonValue:
    """Validate a correction. One that is no fix and no answer is stored as it came."""
    item, given = load_item(db, new.item), new.correction
    if isinstance(given, dict) and "fix" in given:
        if new.verdict != "reject":
            raise InputError("verdict: a fix says that the output was wrong, so it goes with reject")
        return given | _with_check(db, config, item, validated(Fix, given["fix"], "correction.fix"))
    if isinstance(given, dict) and new.verdict == "reject" and given.keys() & Fix.model_fields.keys():
        # A caller may use these names for a note of its own, which must not cost it the verdict.
        with suppress(InputError):
            return given | _with_check(db, config, item, _laid_over(item, given))
    for choice in item.choices:
        if choice.value == given and choice.verdict != new.verdict:
            raise InputError(f"verdict: the answer {choice.value!r} goes with {choice.verdict}")
    return given


def _with_check(db: Database, config: Config, item: StoredItem, fix: Fix) -> dict[str, JsonValue]:
    """Return a fix as it is stored: with our own check of it, never with the caller's."""
    checked = check_fix(db, config, item, fix)
    result = checked.model_dump(mode="json", include={"status", "findings", "marks"})
    if fix.quotes and (corrections := corrections_for(item.kind)) and (offer := corrections.offer(checked)):
        # Words that the reviewer left to be chosen are known only now.
        result["quotes"] = offer.draft.model_dump(mode="json")["quotes"]
    return {"fix": fix.model_dump(mode="json"), "checked": result}


def _laid_over(item: StoredItem, correction: dict[str, JsonValue]) -> Fix:
    """Make a fix of a correction that names only the fields which change."""
    changed = {name: value for name, value in correction.items() if name in Fix.model_fields}
    return validated(Fix, required_offer(item).draft.model_dump() | changed, "correction")
