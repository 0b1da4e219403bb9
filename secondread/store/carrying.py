"""Verdicts that go on standing when the same content comes again, and those on content that has changed."""

import json
from typing import Any

from rapidfuzz import fuzz

from secondread.people import Person
from secondread.store.database import Database, Row, Session, among
from secondread.store.history import Review, Standing, histories
from secondread.store.ledger import append

_PRODUCT = Person(name="Second Read")
_SAME_ITEM_FROM = 70
"""How alike two texts must be, of 100, to be one item that changed. The same id counts for 20 more."""


def carry_over(session: Session, items: list[Row]) -> None:
    """Give items that were just stored the latest word on their fingerprint, if that was a verdict."""
    latest = session.rows(
        """SELECT fingerprint, arg_max(item_key, id) AS key FROM reviews
           WHERE fingerprint IN (SELECT unnest(?::VARCHAR[])) AND carried_from IS NULL
           GROUP BY fingerprint""",
        [[item["fingerprint"] for item in items]],
    )
    if not latest:
        return
    keys = [row["key"] for row in latest]
    decided = session.rows(
        f"""SELECT key, kind, fingerprint, report_id, body FROM items
            WHERE key {among(keys)} AND state IN ('approved', 'rejected')"""
    )
    earlier, reviews = {(row["kind"], row["fingerprint"]): row for row in decided}, histories(session, keys)
    drafts = []
    for item in items:
        old = earlier.get((item["kind"], item["fingerprint"]))
        verdict = old and Standing.after(reviews[old["key"]]).first
        if old and verdict and (correction := _correction(verdict, old, item)) is not NotImplemented:
            kept = verdict.model_dump(include={"verdict", "reviewer", "verified", "reason", "note", "origin"})
            drafts.append(kept | {"item": item["key"], "carried_from": verdict.id, "correction": correction})
    append(session, _PRODUCT, "carry verdict", drafts)


def _correction(verdict: Review, old: Row, new: Row) -> Any:
    """The correction as it applies to the new item, whose ids may be others. NotImplemented if it can't."""
    was, now = json.loads(old["body"]), json.loads(new["body"])
    choices = zip(was.get("choices", []), now.get("choices", []), strict=False)
    for before, after in choices:
        if before["value"] == verdict.correction:
            return after["value"]
    is_fix = isinstance(verdict.correction, dict) and "fix" in verdict.correction
    return NotImplemented if is_fix and was.get("marks") != now.get("marks") else verdict.correction


def predecessor(db: Database, key: int) -> int | None:
    """The decided item, in an earlier report on the same subject, of which this one is a changed form."""
    with db.read() as session:
        [item] = session.rows(
            "SELECT kind, subject, report_id, id, text, position FROM items WHERE key = ?", [key]
        )
        reports = session.column(
            "SELECT id FROM reports WHERE subject = ? AND kind = ? AND id < ? ORDER BY id DESC LIMIT 20",
            [item["subject"], item["kind"], item["report_id"]],
        )
        if not reports or item["position"] is None:
            return None
        # One that is still there unchanged is its own successor, and nobody else's.
        candidates = session.rows(
            f"""SELECT key, id, text FROM items
                WHERE report_id {among(reports)} AND state IN ('approved', 'rejected')
                  AND position IS NOT NULL
                  AND fingerprint NOT IN (SELECT fingerprint FROM items WHERE report_id = ?)""",
            [item["report_id"]],
        )
    scored = [
        (fuzz.ratio(c["text"], item["text"]) + 20 * (c["id"] == item["id"]), c["key"]) for c in candidates
    ]
    likeness, best = max(scored, default=(0, None))
    return best if likeness >= _SAME_ITEM_FROM else None
