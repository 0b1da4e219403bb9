"""Finds the fingerprints that other versions of an evaluator gave to the same items of the same input.

A fingerprint may rest on what the evaluator chose or cut from the source, which a new version does otherwise.
"""

from collections import defaultdict
from collections.abc import Collection
from functools import cache
from typing import Any

from evaluators.files.origin import ORIGIN
from evaluators.report import digest
from secondread.store.database import Row, Session, among
from secondread.store.reports import blobs


def aliases(session: Session, report_ids: Collection[int], *, reviewed: bool) -> dict[int, set[str]]:
    """Map these reports' items to their other fingerprints. `reviewed` skips reports without a review."""
    pairs = _under_other_versions(session, report_ids)
    if pairs and reviewed:
        others = among(list({pair["other"] for pair in pairs}))
        query = (
            f"SELECT report_id FROM items WHERE report_id {others} AND key IN (SELECT item_key FROM reviews)"
        )
        with_reviews = set(session.column(query))
        pairs = [pair for pair in pairs if pair["other"] in with_reviews]
    given = cache(lambda hash: digest(_as_given(blobs.load(session, hash))))
    pairs = [
        p for p in pairs if p["input"] == p["other_input"] or given(p["input"]) == given(p["other_input"])
    ]
    if not pairs:
        return {}
    items = _by_content(session, {pair[side] for pair in pairs for side in ("id", "other")})
    found = defaultdict(set)
    for pair in pairs:
        ours, theirs = items[pair["id"]], items[pair["other"]]
        for content in ours.keys() & theirs.keys():
            # Items with one text can differ in the rest, so they pair in order, and only if all are there.
            if len(ours[content]) == len(theirs[content]):
                for item, other in zip(ours[content], theirs[content], strict=True):
                    found[item["key"]].add(other["fingerprint"])
    return found


def _under_other_versions(session: Session, report_ids: Collection[int]) -> list[Row]:
    """Pair each report with those that another version of its evaluator made on its subject."""
    return session.rows(
        f"""SELECT ours.id, ours.input_hash AS input, theirs.id AS other, theirs.input_hash AS other_input
            FROM reports ours JOIN reports theirs USING (kind, subject)
            WHERE ours.id {among(list(report_ids))} AND theirs.evaluator_version <> ours.evaluator_version"""
    )


def _as_given(data: Any) -> Any:
    """Leave out what a reader made of a file, where the input's origin identifies the file itself."""
    origin = data.get(ORIGIN) if isinstance(data, dict) else None
    if not isinstance(origin, dict):
        return data
    source = origin.get("source_sha256") or origin.get("document")
    rest = {key: value for key, value in origin.items() if key not in ("file", "line", "entry")}
    return ({} if origin.get("content") else data) | {ORIGIN: rest | {"document": source}}


def _by_content(session: Session, report_ids: set[int]) -> dict[int, dict[str, list[Row]]]:
    """Group each report's items by what a reviewer was asked.

    That is the text and the choices and, for the item that stands for a whole report, what flagged it.
    """
    rows = session.rows(
        f"""SELECT key, report_id, fingerprint, text,
                   body ->> '$.choices[*].value' AS choices, body ->> '$.choices[*].verdict' AS verdicts,
                   if(position IS NULL, checks, NULL) AS checks
            FROM items WHERE report_id {among(list(report_ids))} ORDER BY key"""
    )
    found: dict[int, dict[str, list[Row]]] = {id: defaultdict(list) for id in report_ids}
    for row in rows:
        content = digest([row[name] for name in ("text", "choices", "verdicts", "checks")])
        found[row["report_id"]][content].append(row)
    return found
