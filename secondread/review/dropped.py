"""Finds the items that an answer about a pair leaves out of the corrected output."""

from collections import defaultdict
from collections.abc import Sequence

from evaluators.correction import Pairs
from secondread.review.corrections import decided
from secondread.review.fixes import corrections_for
from secondread.store.database import Database
from secondread.store.reviews.queue import StoredItem, decided_with_check


def dropped_with(db: Database, items: Sequence[StoredItem]) -> dict[tuple[int, str], str]:
    """Map a report's id and an item's id to why it is left out, for these items and their counterparts."""
    paired: dict[tuple[int, Pairs], dict[int, StoredItem]] = defaultdict(dict)
    for item in items:
        pairs = corrections.pairs if (corrections := corrections_for(item.kind)) else None
        if pairs and item.position is not None and any(f.check == pairs.check for f in item.findings):
            paired[item.report_id, pairs][item.position] = item
    found: dict[tuple[int, str], str] = {}
    for (report, pairs), own in paired.items():
        verdicts = decided(decided_with_check(db, report, pairs.check))
        found |= {(report, id): why for id, why in pairs.dropped(own, verdicts).items()}
    return found
