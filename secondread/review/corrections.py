"""Reads what a review's correction holds: the answer to a question, or a fix."""

from collections.abc import Iterable
from contextlib import suppress

from pydantic import ValidationError

from evaluators.correction import Decided, Fix
from evaluators.errors import validated
from evaluators.report import Item
from secondread.review.fixes import offer_for
from secondread.store.reviews.history import Review
from secondread.store.reviews.queue import StoredItem


def choice_of(item: Item, review: Review) -> str | None:
    return next((choice.value for choice in item.choices if choice.value == review.correction), None)


def fix_in(review: Review) -> Fix | None:
    """Read a review's fix. Release 0.1.0 stored a bare `{"text": ...}` as it came, which counts as one."""
    if review.verdict != "reject" or not isinstance(stored := review.correction, dict):
        return None
    if "fix" in stored:
        return validated(Fix, stored["fix"], f"the fix in review {review.id}")
    with suppress(ValidationError):
        return fix if (fix := Fix.model_validate({"text": stored.get("text")})).text.strip() else None
    return None


def fix_of(item: StoredItem, review: Review) -> Fix | None:
    """Return the item as a review's fix has it. A bare text leaves the item's quotes as they are."""
    fix = fix_in(review)
    if fix is None or (isinstance(review.correction, dict) and "fix" in review.correction):
        return fix
    return Fix(text=fix.text, quotes=offer.draft.quotes) if (offer := offer_for(item)) else None


def status_once_fixed(review: Review) -> str | None:
    stored = review.correction
    checked = stored.get("checked") if isinstance(stored, dict) and "fix" in stored else None
    return str(checked.get("status")) if isinstance(checked, dict) else None


def decided(items: Iterable[StoredItem]) -> list[Decided]:
    return [
        Decided(item, item.position, v.verdict == "approve", v.reason, choice_of(item, v), fix_of(item, v))
        for item in items
        if item.position is not None and (v := item.standing)
    ]
