"""What a reviewer may fix in an item, and what the checks make of the fix. Nothing is stored here."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from pydantic import ValidationError

from evaluators.correction import Corrections, Decided, Fix, Offer, Original
from evaluators.errors import InputError
from evaluators.judges import Judge, make_judge
from evaluators.judges.llm.server import Server
from evaluators.judges.llm.settings import LlmSettings
from evaluators.registry import EVALUATORS, settings_for
from evaluators.report import Item
from secondread.config import Config
from secondread.store.database import Database
from secondread.store.reports.originals import load_input, made_from
from secondread.store.reviews.queue import StoredItem


def corrections_for(kind: str) -> Corrections | None:
    return EVALUATORS[kind].corrections if kind in EVALUATORS else None


def offer_for(item: StoredItem) -> Offer | None:
    corrections = corrections_for(item.kind)
    if corrections is None or item.position is None:
        return None
    try:
        return corrections.offer(item)
    except ValidationError:
        return None  # It is past the limits of a fix, and can still be approved or rejected.


def check_fix(db: Database, config: Config, item: StoredItem, fix: Fix) -> Item:
    """The item as it would be had the pipeline given the fix. Raises `InputError` for an impossible one."""
    corrections = corrections_for(item.kind)
    if corrections is None or item.position is None or offer_for(item) is None:
        raise InputError("This item has nothing that can be fixed. Approve it or reject it.")
    input_hash, settings = made_from(db, item.report_id)
    return corrections.recheck(
        _original(db, item.kind, input_hash),
        Decided(item, item.position, approved=False, fix=fix),
        _judge(settings.get("judge") or {}, config),
        settings_for(EVALUATORS[item.kind], settings),
    )


@lru_cache(maxsize=4)
def _original(db: Database, kind: str, input_hash: str) -> Original:
    """Kept, because a fix is checked at every pause in typing."""
    data = load_input(db, input_hash)
    return Original(data, EVALUATORS[kind].read(data))


def _judge(used: Mapping[str, Any], config: Config) -> Judge:
    """The report's own, unless that would send text to a server that the configuration doesn't name."""
    section = config.get("judge") or {}
    with suppress(InputError):  # It is not installed or set up here.
        if used.get("name") == "local":
            local = (section.get("local") or {}) | {"precision": used["precision"]}
            return make_judge("local", {"judge": {"local": local}})
        if used.get("name") == "llm":
            asked = {key: value for key, value in used.items() if key in LlmSettings.model_fields}
            if _is_configured(used, config):
                # The stored address lacks the login and the query that the configured one may have.
                return make_judge("llm", {"judge": section | asked | {"base_url": section.get("base_url")}})
            if Server(used["base_url"]).on_this_machine:
                caching = {key: section[key] for key in ("cache", "cache_folder") if key in section}
                return make_judge("llm", {"judge": asked | caching})
    return make_judge("rules")


def _is_configured(used: Mapping[str, Any], config: Config) -> bool:
    section = config.get("judge") or {}
    # The environment completes what the configuration chose, but chooses nothing itself.
    if section.get("name") == "llm" or (section.get("base_url") and section.get("model")):
        with suppress(InputError):
            named = make_judge("llm", config).settings
            return all(named.get(key) == used.get(key) for key in ("base_url", "model"))
    return False
