"""Translates a reviewer's verdict on a question into an answer."""

from typing import Any, Literal

from evaluators.norms.items import ANSWERS, NAMES
from secondread.store.norms.answers import NewAnswer
from secondread.store.reviews.queue import StoredItem

_CORRECTIONS = {**ANSWERS, "true": True, "false": False}


def answer_in(item: StoredItem) -> NewAnswer:
    """Return the answer that an item's verdict gives, or a withdrawal if it gives none."""
    review, last = item.standing, item.reviews[-1]
    shown = item.details.get("person") or item.details.get("model")
    answer = _meaning(review.verdict, review.correction, shown) if review else None
    return NewAnswer(
        question=item.details["question"],
        answer=answer or "withdrawn",
        person=(review or last).reviewer,
        verified=(review or last).verified,
        note=(review or last).note or "",
        item_key=item.key,
    )


def _meaning(
    verdict: str, correction: Any, shown: dict[str, Any] | None
) -> Literal["yes", "no", "unknown"] | None:
    """Return the chosen answer. Without a choice, a verdict confirms or reverses the answer shown."""
    said = str(correction).strip().lower()
    if said in _CORRECTIONS:
        return NAMES[_CORRECTIONS[said]]
    if shown is None:
        return None
    if verdict == "approve":
        return NAMES[shown["decision"]]
    # "The facts don't say" has no opposite.
    return None if shown["decision"] is None else NAMES[not shown["decision"]]
