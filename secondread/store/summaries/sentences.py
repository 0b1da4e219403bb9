"""A summary's sentences, for showing one among the others."""

from secondread.store.database import Database
from secondread.store.reviews.queue import Neighbour


def sentences_of(db: Database, report_id: int) -> list[Neighbour]:
    """List a summary's sentences in order, with the line breaks between them."""
    with db.read() as session:
        rows = session.rows(
            """SELECT key, text, status, state, (body -> '$.details.span')::INT[] AS span
               FROM items WHERE report_id = ? AND position >= 0 ORDER BY 1""",
            [report_id],
        )
        [whole] = session.column(
            "SELECT coalesce(body ->> '$.native.summary.text', '') FROM reports WHERE id = ?", [report_id]
        )
    found: list[Neighbour] = []
    previous_end = 0
    for row in rows:
        start, end = row.pop("span") or (0, 0)
        gap = "\n" * min(whole.count("\n", previous_end, start), 2) or " "
        found.append(Neighbour(**row, before=gap if found else ""))
        previous_end = end
    return found
