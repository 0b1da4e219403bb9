"""Verdicts that were carried onto reports from a command or the API, which no assessment is watching.

Such a verdict takes its question out of the queue, so it has to change the outcome too.
"""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from secondread.assessments.answering import after_review
from secondread.config import Config
from secondread.store.assessments import carried_outside_assessments
from secondread.store.database import Database
from secondread.store.queue import load_item

_EVERY_SECONDS = 3


def apply_carried(db: Database, config: Config, after: int = 0) -> int:
    """Gives the id of the last review looked at, for the next call's `after`."""
    keys, last = carried_outside_assessments(db, after)
    for key in keys:
        after_review(db, config, load_item(db, key))
    return last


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
