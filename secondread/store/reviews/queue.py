"""Finds items, in the order in which they should be read."""

import json
from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel, Field

from evaluators.report import SEVERITIES, Item, Severity
from secondread.errors import NotFoundError
from secondread.store.database import Database, Session, among
from secondread.store.reports.runs import find_run
from secondread.store.reviews.history import Id, ItemState, Review, Standing, histories
from secondread.store.reviews.names import is_named
from secondread.store.reviews.repeats import NOT_REPLACED, not_repeated_by

_TO_READ = "(status = 'unassessed' AND sampling_probability IS NULL)"
_OPEN = ("pending", "deferred", "second", "disputed")
_BY_REPORT = "-report_risk, report_id, -risk, key"
# Each sorts ascending, so that a row comparison says what comes after a given item.
_ORDERS = {
    "risk": f"-risk, NOT {_TO_READ}, key",
    "subject": f"{_TO_READ}, {_BY_REPORT}",
    "position": "report_id, key",
}
_DECIDED_FIRST_BY = f"""key IN (
    SELECT item_key FROM reviews WHERE wants_second
    GROUP BY item_key HAVING {is_named("arg_max(reviewer, id)")})"""
_ASSIGNED_TO = is_named("assignee")


class ItemFilter(BaseModel):
    state: Literal["pending", "deferred", "second", "disputed", "approved", "rejected", "all"] = Field(
        "pending", description="`second`: waiting for a second opinion. `disputed`: the two opinions differ."
    )
    why: Literal["flagged", "unchecked", "spot_check"] | None = Field(
        None, description="`unchecked`: the judge could not tell."
    )
    assignee: str | None = None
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
        "risk",
        description="`subject` goes report by report, and then so through the items that were not checked. "
        "`position` is the input's order.",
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
    sampling_probability: float | None
    """Set for a spot check."""
    assignee: str | None
    reviews: list[Review]

    @property
    def standing(self) -> Review | None:
        """Return the approval or rejection in force, unless a second opinion is awaited or differs."""
        return Standing.after(self.reviews).first if self.state in ("approved", "rejected") else None

    def seen_by(self, name: str | None) -> "StoredItem":
        blind = Standing.after(self.reviews).hidden_from(name)
        return self.model_copy(update={"reviews": []}) if blind else self


def find_items(db: Database, wanted: ItemFilter, limit: int, after: int | None = None) -> list[StoredItem]:
    """Load one page of the queue. `after` is the key that ended the page before."""
    order = _ORDERS[wanted.order]
    with db.read() as session:
        where, parameters = conditions(session, wanted)
        if after is not None:
            where += f" AND ({order}) > (SELECT ({order}) FROM items WHERE key {among([after])})"
        return _first_items(session, where, parameters, order, limit)


def next_items(
    db: Database,
    wanted: ItemFilter,
    limit: int,
    seen: Sequence[int],
    reviewer: str | None = None,
    taken: Sequence[int] = (),
) -> list[StoredItem]:
    """Load the items that follow those `seen`. In order of subject, a report is finished first."""
    order = _ORDERS[wanted.order]
    with db.read() as session:
        where, parameters = conditions(session, wanted, reviewer)
        if seen or taken:
            where += f" AND key NOT {among([*seen, *taken])}"
        if seen and wanted.order == "subject":
            stint = f"(report_id, {_TO_READ})"  # A report comes up twice if some items were not checked.
            current = f"(SELECT max({stint}) FROM items WHERE key {among(seen[-1:])})"
            order = f"{_TO_READ}, {stint} <> {current}, {_BY_REPORT}"
        return _first_items(session, where, parameters, order, limit)


def _first_items(session: Session, where: str, values: list[Any], order: str, limit: int) -> list[StoredItem]:
    keys = session.column(f"SELECT key FROM items WHERE {where} ORDER BY {order} LIMIT ?", [*values, limit])
    return load_items(session, keys)


def count_items(db: Database, wanted: ItemFilter, reviewer: str | None = None) -> int:
    with db.read() as session:
        where, parameters = conditions(session, wanted, reviewer)
        return int(session.column(f"SELECT count(*) FROM items WHERE {where}", parameters)[0])


class LeftToOthers(BaseModel):
    assigned: int = 0
    second: int = 0
    """The reviewer's own verdicts that wait for a second opinion."""
    disputed: int = 0


def left_to_others(db: Database, wanted: ItemFilter, reviewer: str) -> LeftToOthers:
    """Count the open items of a filter that this reviewer won't be given."""
    if wanted.state not in ("pending", "second"):
        return LeftToOthers()
    with db.read() as session:

        def count(state: str, condition: str, *values: str) -> int:
            where, parameters = conditions(session, wanted.model_copy(update={"state": state}))
            sql = f"SELECT count(*) FROM items WHERE {where} AND {condition}"
            return int(session.column(sql, [*parameters, *values])[0])

        kept_apart = wanted.state == "pending" and not wanted.assignee
        return LeftToOthers(
            assigned=count("pending", f"NOT {_ASSIGNED_TO}", reviewer) if kept_apart else 0,
            second=count("second", _DECIDED_FIRST_BY, reviewer),
            disputed=count("disputed", "true"),
        )


def blind_items(db: Database, keys: Sequence[int], name: str) -> set[int]:
    """Return the keys of the items whose verdicts this person may not see yet."""
    with db.read() as session:
        found = histories(session, keys)
    return {key for key, history in found.items() if Standing.after(history).hidden_from(name)}


def verdicts_on(db: Database, keys: Sequence[int]) -> list[Review]:
    """Return the first verdict in force on each of these items that has one."""
    with db.read() as session:
        found = histories(session, keys)
    return [first for history in found.values() if (first := Standing.after(history).first)]


def load_item(db: Database, key: int) -> StoredItem:
    with db.read() as session:
        for item in load_items(session, [key]):
            return item
    raise NotFoundError(f"There is no item {key}.")


def decided_with_check(db: Database, report_id: int, check: str) -> list[StoredItem]:
    with db.read() as session:
        query = """SELECT key FROM items WHERE report_id = ? AND state IN ('approved', 'rejected')
                   AND list_contains(checks, ?) ORDER BY key"""
        keys = session.column(query, [report_id, check])
        return load_items(session, keys) if keys else []


def tag_values(db: Database) -> dict[str, list[str]]:
    with db.read() as session:
        rows = session.rows("SELECT name, list(value ORDER BY value) AS known FROM tag_values GROUP BY name")
    return {row["name"]: row["known"] for row in rows}


def conditions(session: Session, wanted: ItemFilter, reviewer: str | None = None) -> tuple[str, list[Any]]:
    """Turn a filter into SQL and parameters. With a reviewer, select what is theirs to do.

    Of an open item that several of the reports hold, only the latest counts. Its verdict reaches the others.
    """
    state = f"state = '{wanted.state}'"
    if wanted.state == "all":
        state = "true" if wanted.report else "state <> 'superseded'"
    elif wanted.state == "pending" and wanted.severity == "low":
        state = "state IN ('pending', 'unqueued')"
    later, theirs = state, list[tuple[str, Any]]()
    if wanted.state == "pending":
        later = f"({state} OR state IN ('second', 'deferred'))"
    if reviewer and wanted.state in ("pending", "second"):
        state = f"({state} OR state = 'second')"
        theirs.append((f"(state <> 'second' OR NOT {_DECIDED_FIRST_BY})", reviewer))
        if not wanted.assignee:
            theirs.append((f"(assignee IS NULL OR {_ASSIGNED_TO} OR state = 'second')", reviewer))
    tests: list[tuple[str, Any]] = [
        (_ASSIGNED_TO, wanted.assignee),
        ("(sampling_probability IS NOT NULL) = ?", wanted.why == "spot_check" or None),
        ("status = ?", {"flagged": "flagged", "unchecked": "unassessed"}.get(wanted.why or "")),
        # An unchecked item that was drawn at random is queued as a spot check.
        (f"{_TO_READ} = ?", (wanted.why == "unchecked" and wanted.state != "all") or None),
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
    tests += [(holds, word) for word in (wanted.search or "").split()]
    given = [(sql, value) for sql, value in tests if value not in (None, "")]
    clauses, values = [sql for sql, _ in given], [value for _, value in given]
    if wanted.state in _OPEN and not wanted.report:
        clauses, values = [*clauses, not_repeated_by(" AND ".join([later, *clauses]))], values * 2
    elif not wanted.report:
        clauses.append(NOT_REPLACED)
    return " AND ".join([state, *clauses, *(sql for sql, _ in theirs)]), values + [v for _, v in theirs]


def load_items(session: Session, keys: Sequence[int]) -> list[StoredItem]:
    items = session.rows(
        f"""SELECT key, state, report_id, kind, subject, position, tags, sampling_probability, assignee, body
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
