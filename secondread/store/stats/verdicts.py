"""The verdicts that statistics rest on, as SQL for other queries to select from."""

from pydantic import BaseModel

from secondread.store.reviews.repeats import not_repeated_by


class StatsFilter(BaseModel):
    """The parameters of `IN_SCOPE`."""

    kind: str | None = None
    run: int | None = None


IN_SCOPE = "($kind IS NULL OR kind = $kind) AND ($run IS NULL OR run_id = $run)"

LIVE = "report_id NOT IN (SELECT id FROM reports WHERE superseded)"
"""Selects the items or findings of current reports. A decided item keeps its state when superseded."""

WAITING = "state IN ('pending', 'second', 'disputed')"
LATEST_OPEN = not_repeated_by(f"({WAITING} OR state = 'deferred')")
"""Leaves out the items that a later report holds open too, as the queue does."""

VERDICTS = f"""(
    SELECT items.*, state = 'rejected' AS wrong, origin = 'sample' AS made_up, carried
    FROM items JOIN (
        SELECT item_key AS key, arg_max(origin, id) AS origin,
               arg_max(carried_from IS NOT NULL, id) AS carried
        FROM reviews WHERE NOT second_opinion GROUP BY item_key) USING (key)
    WHERE state IN ('approved', 'rejected') AND origin <> 'bulk' AND {LIVE})"""
"""Items with a verdict in force that was given one by one. One that awaits a second opinion has none yet."""
