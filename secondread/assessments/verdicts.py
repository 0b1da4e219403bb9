"""What a reviewer's verdict on a question answers."""

from typing import Any, Literal

from evaluators.norms.items import ANSWERS, NAMES
from secondread.store.assessments_answers import NewAnswer
from secondread.store.queue import StoredItem

_CORRECTIONS = {**ANSWERS, "true": True, "false": False}


def answer_in(item: StoredItem) -> NewAnswer:
    """A withdrawal where no verdict is in force, or the verdict gives no answer."""
    review, last = item.standing, item.reviews[-1]
    answer = _meaning(review.verdict, review.correction, item.details.get("model")) if review else None
    return NewAnswer(
        question=item.details["question"],
        answer=answer or "withdrawn",
        person=(review or last).reviewer,
        note=(review or last).note or "",
        item_key=item.key,
    )


def _meaning(
    verdict: str, correction: Any, model: dict[str, Any] | None
) -> Literal["yes", "no", "unknown"] | None:
    said = str(correction).strip().lower()
    if said in _CORRECTIONS:
        return NAMES[_CORRECTIONS[said]]
    if model is None:
        return None
    if verdict == "approve":
        return NAMES[model["decision"]]
    # "The facts don't say" has no opposite.
    return None if model["decision"] is None else NAMES[not model["decision"]]
