"""A checked text's statements, for showing one among the others."""

from secondread.store.database import Database
from secondread.store.reviews.context import Neighbour, RunningText


def statements_of(db: Database, report_id: int, noun: str) -> RunningText:
    """Load the text that `native` holds under `noun`, and the place of each of its statements."""
    with db.read() as session:
        rows = session.rows(
            """SELECT key, status, state, coalesce((body -> '$.details.span')::INT[], [0, 0]) AS span
               FROM items WHERE report_id = ? AND position >= 0 ORDER BY 1""",
            [report_id],
        )
        [whole] = session.rows(
            """SELECT coalesce(body ->> ?, '') AS text, coalesce(body ->> ?, '') AS question
               FROM reports WHERE id = ?""",
            [f"$.native.{noun}.text", f"$.native.{noun}.question", report_id],
        )
    return RunningText(**whole, items=[Neighbour(**row) for row in rows])
