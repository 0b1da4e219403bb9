"""Reads a run page by page, so that an export of any size takes little memory."""

import json
from typing import Any

from pydantic import BaseModel

from evaluators.report import Finding
from secondread.errors import NotFoundError
from secondread.store.database import Database, among, remote
from secondread.store.reports import blobs
from secondread.store.reports.blobs import Blob
from secondread.store.reports.runs import Run, find_run
from secondread.store.reviews.queue import StoredItem, load_items

REPORTS_A_PAGE = 100
ITEMS_A_PAGE = 2_000
_INPUT_BYTES_A_PAGE = 8 * 2**20


class Scope(BaseModel):
    run: str | int
    """A label or an id."""
    report: int | None = None

    def condition(self, run_id: int) -> str:
        """Return the SQL that selects the reports. A superseded one is exported only by itself."""
        return f"run_id = {run_id} AND {'NOT superseded' if self.report is None else f'id = {self.report}'}"


class Progress(BaseModel):
    """How far the review of what is exported has come."""

    run: Run
    subject: str | None
    """The report's subject, when a single report is exported."""
    kinds: list[str]
    incomplete: int
    flagged: int
    unreviewed: int
    """How many flagged items have no final verdict."""
    unchecked: int
    unread: int
    """How many of the items that were not checked have no final verdict."""
    unsettled: int
    """How many items were decided once, but await a second opinion or are disputed."""


@remote
def progress(db: Database, scope: Scope) -> Progress:
    with db.read() as session:
        run = find_run(session, scope.run)
        within = f"FROM reports WHERE {scope.condition(run.id)}"
        [reports] = session.rows(
            f"""SELECT list(DISTINCT kind) AS kinds, any_value(subject) AS subject,
                       count(*) FILTER (status = 'incomplete') AS incomplete {within}"""
        )
        if not reports["kinds"]:
            raise NotFoundError(f"The run {run.label!r} has no such report.")
        [items] = session.rows(
            f"""SELECT count(*) FILTER (status = 'flagged') AS flagged,
                       count(*) FILTER (status = 'flagged' AND state NOT IN ('approved', 'rejected'))
                           AS unreviewed,
                       count(*) FILTER (status = 'unassessed') AS unchecked,
                       count(*) FILTER (status = 'unassessed' AND state NOT IN ('approved', 'rejected'))
                           AS unread,
                       count(*) FILTER (state IN ('second', 'disputed')) AS unsettled
                FROM items WHERE run_id = {run.id} AND report_id IN (SELECT id {within})"""
        )
    return Progress(run=run, **reports | items | ({"subject": None} if scope.report is None else {}))


class ReportsWanted(BaseModel):
    scope: Scope
    after: int = -1
    with_inputs: bool


class Head(BaseModel):
    id: int
    kind: str
    subject: str
    findings: list[Finding]
    tags: dict[str, str] = {}
    trace_id: str | None = None
    metadata: Any = None
    input: Blob | None = None


@remote
def report_page(db: Database, wanted: ReportsWanted) -> list[Head]:
    with db.read() as session:
        within = wanted.scope.condition(find_run(session, wanted.scope.run).id)
        ids = session.column(
            f"SELECT id FROM reports WHERE {within} AND id > ? ORDER BY id LIMIT {REPORTS_A_PAGE}",
            [wanted.after],
        )
        rows = session.rows(
            f"""SELECT id, kind, subject, input_hash, tags,
                       json_extract(body, 'findings')::VARCHAR AS findings,
                       json_extract_string(body, 'trace_id') AS trace_id,
                       coalesce(json_extract(body, 'metadata')::VARCHAR, 'null') AS metadata
                FROM reports WHERE id {among(ids)} ORDER BY id"""
        )
        heads, size = [], 0
        for row in rows:
            heads.append(
                head := Head(**row | {key: json.loads(row[key]) for key in ("findings", "metadata")})
            )
            if wanted.with_inputs:
                head.input = blobs.fetch(session, row["input_hash"])
                if (size := size + head.input.size) > _INPUT_BYTES_A_PAGE:
                    break
    return heads


class ItemsWanted(BaseModel):
    reports: list[int]
    after: int = -1
    only_decided: bool


@remote
def item_page(db: Database, wanted: ItemsWanted) -> list[StoredItem]:
    """Load a page of items, in the order of the reports and of their items. Blind verdicts stay hidden."""
    state = "state IN ('approved', 'rejected')" if wanted.only_decided else "true"
    with db.read() as session:
        keys = session.column(
            f"""SELECT key FROM items WHERE report_id {among(wanted.reports)} AND {state} AND key > ?
                ORDER BY key LIMIT {ITEMS_A_PAGE}""",
            [wanted.after],
        )
        return [item.seen_by(None) for item in load_items(session, keys)]
