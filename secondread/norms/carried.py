"""Applies verdicts that were carried onto a question, or withdrawn from it, to its assessment.

Such a verdict takes its question out of the queue, so it has to change the outcome too.
"""

from contextlib import AbstractContextManager

from secondread.background import repeating
from secondread.config import Config
from secondread.norms.answers import after_review
from secondread.norms.assessment import standing_answers
from secondread.norms.verdicts import answer_in
from secondread.store.database import Database
from secondread.store.norms.answers import person_answers
from secondread.store.norms.assessments import assessment_of, carried_onto_questions
from secondread.store.reviews.queue import StoredItem, load_item

_EVERY_SECONDS = 3


def apply_carried(db: Database, config: Config, after: int = 0) -> int:
    """Apply the carried verdicts later than the review `after`, and return the last review's id."""
    keys, last = carried_onto_questions(db, after)
    for key in keys:
        if _is_news(db, item := load_item(db, key)):
            after_review(db, config, item)
    return last


def _is_news(db: Database, item: StoredItem) -> bool:
    """Say whether a carried verdict counts. It replaces its item's earlier answer, and no other."""
    id, given = assessment_of(db, item.report_id), answer_in(item)
    history = person_answers(db, id) if id else []
    taken = [answer.answer for answer in history if answer.item_key == item.key]
    if taken and taken[-1] != "withdrawn":
        return taken[-1] != given.answer
    return given.answer != "withdrawn" and given.question not in standing_answers(history)


def applying_carried(db: Database, config: Config) -> AbstractContextManager[None]:
    last = 0

    def keep_up() -> None:
        nonlocal last
        last = apply_carried(db, config, last)

    return repeating("Applying carried answers", keep_up, _EVERY_SECONDS)
