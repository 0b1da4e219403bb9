"""The checked text as a Word file, with a comment at each statement that needs a look."""

import io
from collections.abc import Mapping, Sequence

from evaluators.errors import InputError
from evaluators.report import Report
from secondread.export.names import safe_name
from secondread.export.word.comments import comment_on, head_of
from secondread.store.database import Database
from secondread.store.reviews.history import Review
from secondread.store.reviews.queue import ItemFilter, count_items, find_items
from secondread.texts.kind import is_text
from secondread.texts.running import checked_text

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"


def word_name(report: Report) -> str:
    return safe_name(f"{report.subject} (checked).docx")


def reviews_seen_by(db: Database, report_id: int, name: str | None) -> dict[int, list[Review]]:
    """Load the reviews that this person may see, by their item's position in the report."""
    everything = ItemFilter(report=report_id, state="all")
    items = find_items(db, everything, count_items(db, everything))
    return {item.position: item.seen_by(name).reviews for item in items if item.position is not None}


def word_file(report: Report, reviews: Mapping[int, Sequence[Review]]) -> bytes:
    """Write the text as it was checked. A fix stands in its statement's comment, not in the text."""
    from secondread.export.word.document import CommentedText  # It imports python-docx, which is slow.

    if not is_text(report.kind):
        raise InputError("Only a summary or an answer has a text to download as a Word file.")
    comments = [
        comment
        for position, item in enumerate(report.items)
        if (comment := comment_on(item, report.kind, reviews.get(position, ())))
    ]
    content = io.BytesIO()
    CommentedText(report.subject, head_of(report), checked_text(report).text, comments).document.save(content)
    return content.getvalue()
