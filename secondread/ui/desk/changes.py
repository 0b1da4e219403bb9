"""How an item differs from the form in which it was last decided."""

import re
from difflib import SequenceMatcher

from pydantic import BaseModel

from evaluators.report import Change
from secondread.store.database import Database
from secondread.store.reviews.carried import predecessor
from secondread.store.reviews.history import Review
from secondread.store.reviews.queue import StoredItem, load_item
from secondread.texts.kind import is_text
from secondread.ui.view import View


class Earlier(BaseModel):
    run: str
    review: Review
    text: list[Change]
    """The changed words, if any. `output` is the text now, and `source` the earlier one."""
    removed: list[str]
    added: list[str]


def earlier_form(db: Database, item: StoredItem, view: View) -> Earlier | None:
    # A second opinion is to be formed without anyone else's.
    if item.state == "second" or item.reviews:
        return None
    key = predecessor(db, item.key, statements=is_text(item.kind))
    old = None if key is None else load_item(db, key)
    if old is None or old.standing is None:
        return None
    then, now = (
        [f"{section.title}: {row.label} {row.text}" for section in view.sections(one) for row in section.rows]
        for one in (old, item)
    )
    return Earlier(
        run=old.run,
        review=old.standing,
        text=[] if old.text == item.text else word_changes(item.text, old.text),
        removed=[row for row in then if row not in now],
        added=[row for row in now if row not in then],
    )


def word_changes(now: str, then: str) -> list[Change]:
    ours, theirs = (re.findall(r"\S+\s*", text) for text in (now, then))
    return [
        Change(output="".join(ours[a:b]), source="".join(theirs[c:d]))
        for _, a, b, c, d in SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()
    ]
