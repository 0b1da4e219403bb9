"""Carries verdicts to items with the same content, and finds the earlier form of an item that changed."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from rapidfuzz import fuzz

from secondread.review.people import Person
from secondread.store.audit.trail import PRODUCT
from secondread.store.database import Database, Row, Session, among
from secondread.store.reviews.aliases import aliases
from secondread.store.reviews.history import Review, Standing
from secondread.store.reviews.ledger import Target, append, targets

_SAME_ITEM_FROM = 70
"""How alike two texts must be, of 100, to be one item that changed."""
_SAME_ID_BONUS = 20
_COPIED = {"verdict", "reviewer", "verified", "reason", "note", "origin", "wants_second", "second_opinion"}

Copies = dict[int, Sequence[Review]]
"""Maps an item's key to the reviews of another item that are to be copied onto it, in order."""


def short_fingerprint(fingerprint: str) -> int:
    """Return the 32-bit hash that the `short_fingerprint` column holds."""
    return int(hashlib.md5(fingerprint.encode(), usedforsecurity=False).hexdigest()[:8], 16)


def carry_over(session: Session, items: list[Row], earlier: Mapping[int, str]) -> None:
    """Give newly stored items the latest verdict on the same content, if one still stands.

    `earlier` has, by their keys, the fingerprints that an earlier release gave to some of them.
    """
    if not items or not session.column("SELECT id FROM reviews LIMIT 1"):
        return
    others = aliases(session, {item["report_id"] for item in items}, reviewed=True)
    names = {item["key"]: {item["fingerprint"], *others.get(item["key"], ())} for item in items}
    for key, fingerprint in earlier.items():
        names[key].add(fingerprint)
    # A copy speaks for its original where that has another fingerprint, or was deleted with its run.
    keys = session.column(
        """SELECT arg_max(item_key, (coalesce(carried_from, id), id)) FROM reviews copy
           WHERE fingerprint IN (SELECT unnest(?::VARCHAR[]))
             AND NOT EXISTS (FROM reviews WHERE id = copy.carried_from AND fingerprint = copy.fingerprint)
           GROUP BY fingerprint ORDER BY max((coalesce(carried_from, id), id))""",
        [list(set().union(*names.values()))],
    )
    if keys:
        decided = targets(session, keys)
        ranks = {(decided[key].kind, decided[key].fingerprint): rank for rank, key in enumerate(keys)}
        copies = Copies()
        for item in items:
            latest = max(ranks.get((item["kind"], name), -1) for name in names[item["key"]])
            if latest >= 0:
                copies[item["key"]] = _word(decided[keys[latest]].standing)
        _copy(session, copies)


def append_and_carry(
    session: Session,
    by: Person,
    action: str,
    drafts: Sequence[dict[str, Any]],
    items: Mapping[int, Target] | None = None,
) -> list[Review]:
    """Append people's reviews, and copy each to the stored items with the same content: its twins."""
    items = items or targets(session, [draft["item"] for draft in drafts])
    reviews = append(session, by, action, drafts, items)
    twins, copies = _twins(session, {review.item: items[review.item] for review in reviews}), Copies()
    for review in reviews:
        item = items[review.item]
        for key, twin in twins[review.item].items():
            if passed_on := _passed_on(review, item, twin):
                copies[key] = passed_on
    _copy(session, copies)
    return reviews


def _twins(session: Session, items: Mapping[int, Target]) -> dict[int, dict[int, Target]]:
    """Find each item's twins, by its fingerprint and its aliases. Short fingerprints can collide."""
    if not items:
        return {}
    others = aliases(session, {item.report_id for item in items.values()}, reviewed=False)
    names = {key: {item.fingerprint, *others.get(key, ())} for key, item in items.items()}
    short = among(list({short_fingerprint(name) for some in names.values() for name in some}))
    found = session.rows(f"SELECT key, run_id, state, repeats FROM items WHERE short_fingerprint {short}")
    found = [row for row in found if row["state"] != "superseded"]  # Quicker here than as a second filter.
    # Within its own run a first verdict reaches only repeats, so other twins there needn't be read.
    repeats = {row[name] for row in found if row["repeats"] for name in ("key", "repeats")}
    runs = {None if item.history or item.replaced else item.run_id for item in items.values()}
    named: dict[tuple[str, str], dict[int, Target]] = defaultdict(dict)
    reached = [row["key"] for row in found if row["key"] in repeats or runs != {row["run_id"]}]
    if keys := [key for key in reached if key not in items]:
        for key, twin in targets(session, keys).items():
            named[twin.kind, twin.fingerprint][key] = twin
    return {
        key: dict(twin for name in names[key] for twin in named[item.kind, name].items())
        for key, item in items.items()
    }


def _passed_on(review: Review, item: Target, twin: Target) -> list[Review]:
    """Return the reviews to copy to a twin. `item` is as it was before the review."""
    before, theirs = item.standing, twin.standing
    if theirs.first is None:
        # Within a run, repeating something can be the very fault, so each occurrence is decided by itself.
        again = twin.subject == item.subject and twin.report_id != item.report_id
        return _word(before.then(review)) if twin.run_id != item.run_id or item.replaced or again else []
    if before.first is None or _originals(theirs) != _originals(before):
        return []
    # Copies follow their original. Second opinions and rulings are given once, on whichever is opened.
    unsettled = review.second_opinion or before.awaits_second or before.for_a_lead
    return [review] if before.first.carried_from is None or unsettled else []


def _originals(standing: Standing) -> list[int]:
    return [review.original for review in (standing.first, standing.second) if review]


def _word(standing: Standing) -> list[Review]:
    """Return the verdicts to copy to an undecided twin. Deferrals and disagreements are not copied."""
    if standing.disputed:
        return []
    return [review for review in (standing.first, standing.second) if review and review.decides]


def _copy(session: Session, copies: Copies) -> None:
    """Write the copies, in rounds because an item takes one review at a time."""
    while copies := {key: reviews for key, reviews in copies.items() if reviews}:
        keys = list({*copies, *(reviews[0].item for reviews in copies.values() if reviews[0].correction)})
        rows = session.rows(f"SELECT key, body FROM items WHERE key {among(keys)}")
        bodies, items = {row["key"]: row["body"] for row in rows}, targets(session, list(copies))
        carried, withdrawn = [], []
        for key, (review, *_) in copies.items():
            standing = items[key].standing
            replaced = standing.second if review.second_opinion else standing.first
            draft = review.model_dump(include=_COPIED)
            draft |= {"item": key, "carried_from": review.original, "supersedes": replaced and replaced.id}
            if not review.decides:
                withdrawn.append(draft | {"verdict": "reopen", "reason": None, "note": None})
            elif review.correction:
                carried.append(draft | {"correction": _correction(review, bodies[review.item], bodies[key])})
            else:
                carried.append(draft | {"correction": review.correction})
        append(session, PRODUCT, "carry verdict", carried, items)
        append(session, PRODUCT, "withdraw carried verdict", withdrawn, items)
        copies = {key: reviews[1:] for key, reviews in copies.items()}


def _correction(verdict: Review, old_body: str, new_body: str) -> Any:
    """Adapt a correction to the new item, whose ids may differ.

    A fix's quotes name blocks. Where the cited blocks have moved, only the rejection stands.
    Where other marks have moved, the fix stands without the marks of its check.
    """
    was, now = json.loads(old_body), json.loads(new_body)
    choices = zip(was.get("choices", []), now.get("choices", []), strict=False)
    for before, after in choices:
        if before["value"] == verdict.correction:
            return after["value"]
    if not isinstance(correction := verdict.correction, dict):
        return correction
    fix, checked = correction.get("fix"), correction.get("checked")
    if isinstance(fix, dict) and fix.get("quotes") and _cited(was) != _cited(now):
        return None
    if isinstance(checked, dict) and was.get("marks") != now.get("marks"):
        return correction | {"checked": {name: part for name, part in checked.items() if name != "marks"}}
    return correction


def _cited(body: Row) -> list[Row]:
    return [mark for mark in body.get("marks", []) if mark["role"] == "cited"]


def predecessor(db: Database, key: int, *, statements: bool) -> int | None:
    """Find the decided item that this one is a changed form of, in an earlier report on the subject.

    `statements` says that the items are the sentences of a text, whose ids are only their positions.
    """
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
    bonus = 0 if statements else _SAME_ID_BONUS
    scored = [
        (fuzz.ratio(c["text"], item["text"]) + bonus * (c["id"] == item["id"]), c["key"]) for c in candidates
    ]
    likeness, best = max(scored, default=(0, None))
    return best if likeness >= _SAME_ITEM_FROM else None
