"""Who has which item open, so that two people on one queue get different ones.

A lease only steers the queue: it never blocks a verdict. It needn't outlast the server, so it is in memory.
"""

import threading
import time

from secondread.review.people import same_person
from secondread.store.database import Database
from secondread.store.reviews.queue import ItemFilter, StoredItem, next_items


class Leases:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._held: dict[int, tuple[str, float]] = {}
        self._lock = threading.Lock()

    def take(
        self, name: str, wanted: ItemFilter, limit: int, seen: list[int], keeping: int | None = None
    ) -> list[StoredItem]:
        """Release what `name` holds, except `keeping`, and lease the next items that nobody else has."""
        with self._lock:
            now = time.monotonic()
            self._held = {
                key: (who, until)
                for key, (who, until) in self._held.items()
                if not same_person(who, name) and until > now
            }
            items = next_items(self._db, wanted, limit, seen, name, list(self._held)) if limit else []
            for key in filter(None, [keeping, *(item.key for item in items)]):
                self._held.setdefault(key, (name, now + 60 * self._db.policy.lease_minutes))
            return items

    def holders(self) -> dict[int, str]:
        with self._lock:
            return {key: who for key, (who, until) in self._held.items() if until > time.monotonic()}
