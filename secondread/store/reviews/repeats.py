"""Links the items of an output that is evaluated again to the earlier ones, so that each is queued once."""

from collections import Counter
from collections.abc import Sequence

from secondread.store.database import Row, Session, among
from secondread.store.reviews.aliases import aliases

_REPORTS_SEARCHED = 20
"""How many of a subject's latest reports are searched for an item."""


def not_repeated_by(later: str) -> str:
    """Return SQL that leaves out each item that a later one repeats, if that meets the condition `later`."""
    return f"""key NOT IN (SELECT lag(key, 1, repeats) OVER (PARTITION BY repeats ORDER BY key)
                           FROM items WHERE repeats IS NOT NULL AND {later})"""


NOT_REPLACED = """key NOT IN (
    SELECT was.key
    FROM (FROM items WHERE state IN ('approved', 'rejected')
                       AND report_id IN (SELECT id FROM reports WHERE superseded)) was
    JOIN items heir ON heir.repeats = coalesce(was.repeats, was.key) AND heir.key > was.key
                   AND heir.run_id = was.run_id AND heir.state = was.state)"""
"""Leaves out a decided item of a replaced report, where its repeat in the same run has the same verdict."""


def link_repeats(session: Session, items: Sequence[Row]) -> None:
    """Set `repeats` on newly stored items. Where a report has the same item twice, they pair in order."""
    reports = session.column(
        f"""SELECT id FROM reports
            SEMI JOIN (FROM reports WHERE id {among(list({item["report_id"] for item in items}))})
                USING (kind, subject)
            QUALIFY count(*) OVER (PARTITION BY kind, subject) > 1
                AND row_number() OVER (PARTITION BY kind, subject ORDER BY id DESC) <= {_REPORTS_SEARCHED}"""
    )
    if not reports:
        return
    rows = session.rows(
        f"""SELECT kind, subject, fingerprint, nth, min(coalesce(repeats, key)) AS earliest
            FROM (SELECT kind, subject, fingerprint, repeats, key,
                         row_number() OVER (PARTITION BY report_id, fingerprint ORDER BY key) AS nth
                  FROM items WHERE report_id {among(reports)})
            GROUP BY ALL"""
    )
    earliest = {
        (row["kind"], row["subject"], row["fingerprint"], row["nth"]): row["earliest"] for row in rows
    }
    others = aliases(session, {item["report_id"] for item in items}, reviewed=False)
    seen, links = Counter[tuple[int, str]](), {}
    for item in items:
        key, place = item["key"], (item["report_id"], item["fingerprint"])
        seen[place] += 1
        names = {item["fingerprint"], *others.get(key, ())}
        contents = ((item["kind"], item["subject"], name, seen[place]) for name in names)
        first = min((earliest[content] for content in contents if content in earliest), default=key)
        if first < key:
            links[key] = first
    if links:
        session.execute(
            f"""UPDATE items SET repeats = earliest
                FROM (SELECT unnest(?::BIGINT[]) AS later, unnest(?::BIGINT[]) AS earliest)
                WHERE key = later AND key >= {min(links):d}""",
            [list(links), list(links.values())],
        )


def keep_assignees(session: Session, replaced: Sequence[int], new: Sequence[int]) -> None:
    """Assign each item of the `new` reports to whoever had the one that it repeats in a `replaced` report."""
    if replaced and new:
        session.execute(
            f"""UPDATE items SET assignee = held.assignee
                FROM (SELECT coalesce(repeats, key) AS earliest, arg_max(assignee, key) AS assignee FROM items
                      WHERE report_id {among(replaced)} AND assignee IS NOT NULL GROUP BY ALL) held
                WHERE report_id {among(new)} AND repeats = held.earliest"""
        )
