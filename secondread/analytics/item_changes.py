"""Says what became of each flag between two runs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import BaseModel

from secondread.analytics.item_pairs import pair_items
from secondread.store.database import Session
from secondread.store.stats.item_versions import ChangedItem, Version, bodies, changed_items, versions
from secondread.texts.kind import is_text

ItemChange = Literal["newly_flagged", "newly_fixed", "now_unchecked", "dropped"]


class ItemChanges(BaseModel):
    total: int = 0
    items: list[ChangedItem] = []


def item_changes(
    session: Session, baseline: int, candidate: int, kind: str, limit: int | None
) -> dict[ItemChange, ItemChanges]:
    """List the items whose flag changed, riskiest first."""
    found: dict[ItemChange, list[tuple[float, int]]] = defaultdict(list)
    for same in _same_items(session, baseline, candidate, kind):
        if change := _change(same):
            found[change].append(min((-one.risk, one.key) for one in same if one.status == "flagged"))
    listed = {change: [key for _, key in sorted(ranked)[:limit]] for change, ranked in found.items()}
    items = changed_items(session, [baseline, candidate], [key for keys in listed.values() for key in keys])
    return {
        change: ItemChanges(total=len(found[change]), items=[items[key] for key in keys])
        for change, keys in listed.items()
    }


def _same_items(session: Session, baseline: int, candidate: int, kind: str) -> Iterator[list[Version]]:
    """Yield the versions of each item. One that was added or dropped has only one."""
    found, statements = versions(session, baseline, candidate, kind), is_text(kind)
    yield from found.unchanged
    items = bodies(session, [baseline, candidate], [one.key for some in found.changed for one in some])
    for subject in found.changed:
        alone = {one.key: one for one in subject}
        before = {one.key: items[one.key] for one in subject if not one.later}
        after = {one.key: items[one.key] for one in subject if one.later}
        for old, new in pair_items(before, after, statements=statements):
            yield [alone.pop(old), alone.pop(new)]
        yield from ([one] for one in alone.values())


def _change(same: Sequence[Version]) -> ItemChange | None:
    """Name what happened to an item. One that is gone, or no longer checked, was not fixed."""
    before, after = ({one.status for one in same if one.later == later} for later in (False, True))
    if "flagged" in after:
        return None if "flagged" in before else "newly_flagged"
    if "flagged" not in before:
        return None
    return "newly_fixed" if "passed" in after else "now_unchecked" if after else "dropped"
