"""What is still open when a reviewer has nothing more to do, in words."""

from secondread import wording
from secondread.store.reviews.queue import LeftToOthers


def still_open(left: LeftToOthers) -> str | None:
    parts = [
        (left.assigned, "assigned to others"),
        (left.second, "awaiting a colleague's second opinion"),
        (left.disputed, "disputed, for a lead to settle"),
    ]
    named = [f"{wording.counted(count, 'item')} {why}" for count, why in parts if count]
    return f"Still open: {'; '.join(named)}." if named else None
