"""The audit trail on the Team page, in words."""

from functools import partial
from itertools import islice
from typing import Any

import streamlit as st
from markupsafe import Markup

from secondread import wording
from secondread.store.audit import search
from secondread.store.audit.search import AuditFilter, Named, NamedEntry, Names
from secondread.store.audit.trail import details_of, unfolded
from secondread.store.audit.verification import verify
from secondread.store.database import Database
from secondread.store.reviews.history import DONE
from secondread.store.reviews.queue import blind_items
from secondread.ui.identity import current_person
from secondread.ui.upload.settings import settings_line
from secondread.ui.widgets import filters, markup
from secondread.ui.widgets.paging import paged

Details = dict[str, Any]

_ASSIGNED_SHOWN = 100
_UNTOLD = {"after", "before", "blobs", "label", "upload"}
"""Hashes and the like, and a run's label, which is told in place of its id."""
_COUNTED = {
    "alerts": "alert",
    "deleted_reviews": "verdict",
    "items": "item",
    "refusals": "refusal",
    "replaced_reports": "report",
    "reports": "report",
}


def show_audit(db: Database) -> None:
    offered = search.audit_options(db)
    if not offered.actions:
        markup.notice("plain", "The trail starts with the first verdict.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        actions = {action: wording.humanised(action) for action in offered.actions}
        wanted = AuditFilter(
            action=filters.select("Action", "action", {"": "All actions"} | actions),
            actor=filters.select("Who", "who", {"": "Anyone"} | {name: name for name in offered.actors}),
            about=filters.search("Item", "about", "Its id or number, or its document's name"),
        )
        asked = st.button("Verify the trail")
    if asked:
        with st.spinner("Checking every entry"):
            result = verify(db, None)
        entries = wording.counted(result.entries, "entry")
        sound = f"Sound, with {entries}. Keep this head elsewhere: {result.head}"
        markup.notice("failed" if result.problem else "passed", result.problem or sound)
    found = paged(partial(search.find_entries, db, wanted), partial(_table, db), lambda entry: entry.number)
    if offered.actions and not found:
        markup.notice("plain", "No entry matches these filters.")


def _table(db: Database, entries: list[NamedEntry]) -> None:
    about = [details_of(entry.details) for entry in entries]
    reviewed = [one["item"] for one in about if "review" in one]
    keys = [*reviewed, *(key for one in about for key in _assigned(one))]
    names = search.names(db, keys, [one["row"] for one in about if "table" in one])
    blind = blind_items(db, reviewed, current_person().name)
    markup.table(
        [">Entry", "When (UTC)", "Who", "Action", "On"],
        (
            [
                entry.number,
                f"{entry.created_at:%Y-%m-%d %H:%M:%S}",
                markup.joined(entry.actor, "" if entry.verified else markup.muted("unverified")),
                wording.humanised(entry.act),
                _told(entry.act, details, names, blind),
            ]
            for entry, details in zip(entries, about, strict=True)
        ),
    )


def _told(act: str, details: Details, names: Names, blind: set[int]) -> object:
    if "review" in details:
        item = _item(details["item"], names)
        if details["item"] in blind:
            return markup.joined(item, markup.muted("verdict hidden until the second opinion"))
        if details["verdict"] == "reopen":
            return markup.joined(item, markup.badge("plain", "undone"))
        done = DONE[details["verdict"]]
        return markup.joined(item, markup.badge(done, f"{done} again" if act.startswith("undo") else done))
    if act == "assign":
        return _assignment(details, names)
    if "section" in details:
        return markup.joined(details["section"], settings_line(details["values"]))
    if details.get("table") == "signoffs":
        return _linked(names.signoffs.get(details["row"]), "report", "a report")
    if "table" in details:
        return _linked(names.answers.get(details["row"]), "assess", "an assessment")
    told = sorted(details.keys() - _UNTOLD, key=lambda name: (name in _COUNTED, name))
    return markup.joined(*(_detail(name, details, names) for name in told))


def _detail(name: str, details: Details, names: Names) -> object:
    value = details[name]
    if name == "assessment":
        return _linked(names.assessments.get(value), "assess", "an assessment")
    if name == "run":
        label = names.runs[value].name if value in names.runs else details.get("label")
        return f"run “{label}”" if label else markup.muted("a run, since deleted")
    if name in _COUNTED:
        return wording.counted(len(value) if isinstance(value, list) else value, _COUNTED[name])
    if name == "name":
        return f"“{value}”"
    return not isinstance(value, list | dict) and f"{name.replace('_', ' ')}: {value}"


def _assigned(details: Details) -> list[int]:
    return list(islice(unfolded(details.get("keys", [])), _ASSIGNED_SHOWN))


def _assignment(details: Details, names: Names) -> Markup:
    count = details.get("items", 0)
    said = f"{wording.counted(count, 'item')} to {details.get('to') or 'nobody'}"
    if "keys" not in details:
        return markup.joined(said, markup.muted("which ones was not recorded then"))
    items: list[object] = [_item(key, names) for key in _assigned(details)]
    if count > len(items):
        items.append(f"And {count - len(items):,} more. The Item filter finds this entry by any of them.")
    return markup.disclosure(said, items) or markup.joined(said)


def _item(key: int, names: Names) -> Markup:
    if (item := names.items.get(key)) is None:
        return markup.muted(f"item {key}, since deleted")
    return markup.joined(markup.link(item.name, markup.url("review", item=key)), markup.muted(f"item {key}"))


def _linked(thing: Named | None, page: str, noun: str) -> Markup:
    if thing is None:
        return markup.muted(f"{noun}, since deleted")
    return markup.link(thing.name, markup.url(page, id=thing.id))
