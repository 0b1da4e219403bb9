"""Finding items, in the order in which they should be read."""

import json
from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel, Field

from evaluators.report import SEVERITIES, Item, Severity
from secondread.errors import NotFoundError
from secondread.store.database import Database, Session, among
from secondread.store.reviews import Id, Review, histories
from secondread.store.runs import find_run

ItemState = Literal["unqueued", "pending", "deferred", "approved", "rejected", "superseded"]

# Each sorts ascending, so that a row comparison says what comes after a given item.
_ORDERS = {
    "risk": "-risk, key",
    "subject": "-report_risk, report_id, -risk, key",
    "position": "report_id, key",
}


class ItemFilter(BaseModel):
    state: Literal["pending", "deferred", "approved", "rejected", "all"] = "pending"
    run: str | None = Field(None, description="A run's label or id.")
    report: Id | None = None
    id: str | None = Field(None, description="An item's own id, as its pipeline gave it.")
    kind: str | None = None
    language: str | None = None
    court: str | None = None
    rule_type: str | None = None
    check: str | None = None
    severity: Severity | None = Field(
        None, description="At least this. `low` adds items with only low findings."
    )
    search: str | None = Field(None, description="Words of the item's text, id or subject.")
    order: Literal["risk", "subject", "position"] = Field(
        "risk", description="`subject` finishes one report before the next; `position` is the input's order."
    )


class StoredItem(Item):
    key: int
    state: ItemState
    report_id: int
    run: str
    kind: str
    subject: str
    position: int | None
    """None for the item that stands for its whole report."""
    documents: list[str]
    reviews: list[Review]


def find_items(db: Database, wanted: ItemFilter, limit: int, after: int | None = None) -> list[StoredItem]:
    """One page of the queue. `after` is the key that ended the page before."""
    order = _ORDERS[wanted.order]
    with db.read() as session:
        where, parameters = _conditions(session, wanted)
        if after is not None:
            where += f" AND ({order}) > (SELECT ({order}) FROM items WHERE key {among([after])})"
        keys = session.column(
            f"SELECT key FROM items WHERE {where} ORDER BY {order} LIMIT ?", [*parameters, limit]
        )
        return _load(session, keys)


def next_items(db: Database, wanted: ItemFilter, limit: int, seen: Sequence[int]) -> list[StoredItem]:
    """What a reviewer who has been through `seen` gets next. The last one's report is finished first."""
    order = _ORDERS[wanted.order]
    with db.read() as session:
        where, parameters = _conditions(session, wanted)
        if seen:
            where += f" AND key NOT {among(seen)}"
            if wanted.order == "subject":
                order = (
                    f"report_id <> (SELECT max(report_id) FROM items WHERE key {among(seen[-1:])}), {order}"
                )
        keys = session.column(
            f"SELECT key FROM items WHERE {where} ORDER BY {order} LIMIT ?", [*parameters, limit]
        )
        return _load(session, keys)


def count_items(db: Database, wanted: ItemFilter) -> int:
    with db.read() as session:
        where, parameters = _conditions(session, wanted)
        return int(session.column(f"SELECT count(*) FROM items WHERE {where}", parameters)[0])


def load_item(db: Database, key: int) -> StoredItem:
    with db.read() as session:
        for item in _load(session, [key]):
            return item
    raise NotFoundError(f"There is no item {key}.")


class Neighbour(BaseModel):
    key: int
    text: str
    status: str
    state: ItemState


def neighbours(db: Database, report_id: int) -> list[Neighbour]:
    """A report's items in their own order."""
    with db.read() as session:
        rows = session.rows(
            "SELECT key, text, status, state FROM items WHERE report_id = ? AND position >= 0 ORDER BY 1",
            [report_id],
        )
    return [Neighbour(**row) for row in rows]


def tag_values(db: Database) -> dict[str, list[str]]:
    with db.read() as session:
        rows = session.rows("SELECT name, list(value ORDER BY value) AS known FROM tag_values GROUP BY name")
    return {row["name"]: row["known"] for row in rows}


def _conditions(session: Session, wanted: ItemFilter) -> tuple[str, list[Any]]:
    state = f"state = '{wanted.state}'"
    if wanted.state == "all":
        state = "true" if wanted.report else "state <> 'superseded'"
    elif wanted.state == "pending" and wanted.severity == "low":
        state = "state IN ('pending', 'unqueued')"
    conditions = [
        ("run_id = ?", wanted.run and find_run(session, wanted.run).id),
        ("report_id = ?", wanted.report),
        ("id = ?", wanted.id),
        ("kind = ?", wanted.kind),
        ("tags['language'] = lower(?)", wanted.language),
        ("tags['court'] = ?", wanted.court),
        ("tags['rule_type'] = ?", wanted.rule_type),
        ("list_contains(checks, ?)", wanted.check),
        ("severity >= ?", wanted.severity and SEVERITIES.index(wanted.severity) + 1),
    ]
    holds = "contains(lower(strip_accents(concat_ws(' ', text, id, subject))), lower(strip_accents(?)))"
    conditions += [(holds, word) for word in (wanted.search or "").split()]
    given = [(sql, value) for sql, value in conditions if value not in (None, "")]
    return " AND ".join([state, *(sql for sql, _ in given)]), [value for _, value in given]


def _load(session: Session, keys: Sequence[int]) -> list[StoredItem]:
    items = session.rows(
        f"""SELECT key, state, report_id, kind, subject, position, tags, body
            FROM items WHERE key {among(keys)}"""
    )
    reports = session.rows(
        f"""SELECT reports.id, label AS run, document_hashes AS documents
            FROM reports JOIN runs ON runs.id = run_id
            WHERE reports.id {among([item["report_id"] for item in items])}"""
    )
    by_report = {report.pop("id"): report for report in reports}
    reviews = histories(session, keys)
    by_key = {
        row["key"]: StoredItem(
            **json.loads(row.pop("body")) | row | by_report[row["report_id"]], reviews=reviews[row["key"]]
        )
        for row in items
    }
    return [by_key[key] for key in keys if key in by_key]
