"""Applies verdicts that were carried onto a question, or withdrawn from it, to its assessment.

Such a verdict takes its question out of the queue, so it has to change the outcome too.
"""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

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


@contextmanager
def applying_carried(db: Database, config: Config) -> Iterator[None]:
    stopping = threading.Event()

    def keep_up() -> None:
        last = 0
        while not stopping.wait(_EVERY_SECONDS):
            try:
                last = apply_carried(db, config, last)
            except Exception:  # The next round tries again; this is the top of a thread.
                logging.getLogger(__name__).exception("Carried answers are held up")

    threading.Thread(target=keep_up, daemon=True).start()
    try:
        yield
    finally:
        stopping.set()
