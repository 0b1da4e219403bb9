"""What a reviewer may fix in an item, and what the checks make of the fix. Nothing is stored here."""

from functools import lru_cache

from pydantic import ValidationError

from evaluators.correction import Corrections, Decided, Fix, Offer, Original
from evaluators.errors import InputError
from evaluators.firm.evaluation import recheck_under
from evaluators.firm.rules import Rules
from evaluators.judges.factory import remake_judge
from evaluators.registry import EVALUATORS, settings_for
from evaluators.report import Item
from secondread.config import Config
from secondread.store.database import Database
from secondread.store.reports.originals import load_input, made_from
from secondread.store.reviews.queue import StoredItem


def corrections_for(kind: str) -> Corrections | None:
    return EVALUATORS[kind].corrections if kind in EVALUATORS else None


def offer_for(item: StoredItem) -> Offer | None:
    if (corrections := corrections_for(item.kind)) is None or item.position is None:
        return None
    try:
        return corrections.offer(item)
    except ValidationError:
        return None  # It is past the limits of a fix, and can still be approved or rejected.


def required_offer(item: StoredItem) -> Offer:
    if (offer := offer_for(item)) is None:
        raise InputError("This item has nothing that can be fixed. Approve it or reject it.")
    return offer


def check_fix(db: Database, config: Config, item: StoredItem, fix: Fix) -> Item:
    """Return the item as it would be with the fix. An impossible fix raises `InputError`."""
    required_offer(item)
    corrections = corrections_for(item.kind)
    assert corrections and item.position is not None
    input_hash, settings = made_from(db, item.report_id)
    return recheck_under(
        Rules.of(settings),
        EVALUATORS[item.kind],
        corrections,
        (_original(db, item.kind, input_hash), Decided(item, item.position, approved=False, fix=fix)),
        remake_judge(settings.get("judge") or {}, config),
        settings_for(EVALUATORS[item.kind], settings),
    )


@lru_cache(maxsize=4)
def _original(db: Database, kind: str, input_hash: str) -> Original:
    """Load a report's input. It is cached because a fix is checked at every pause in typing."""
    data = load_input(db, input_hash)
    return Original(data, EVALUATORS[kind].read(data))
