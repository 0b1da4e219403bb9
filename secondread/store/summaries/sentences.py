"""A summary's sentences, for showing one among the others."""

from secondread.store.database import Database
from secondread.store.reviews.context import Neighbour, RunningText


def sentences_of(db: Database, report_id: int) -> RunningText:
    """Load a summary's text, and the place of each of its sentences."""
    with db.read() as session:
        rows = session.rows(
            """SELECT key, status, state, coalesce((body -> '$.details.span')::INT[], [0, 0]) AS span
               FROM items WHERE report_id = ? AND position >= 0 ORDER BY 1""",
            [report_id],
        )
        [whole] = session.column(
            "SELECT coalesce(body ->> '$.native.summary.text', '') FROM reports WHERE id = ?", [report_id]
        )
    return RunningText(text=whole, items=[Neighbour(**row) for row in rows])
