"""Checks the audit trail against itself, and the rest of the database against the trail."""

from collections.abc import Iterator
from itertools import count

from pydantic import BaseModel

from secondread.store.audit.trail import SEALED_TABLES, START, chained, details_of, seal_of
from secondread.store.database import Database, Row, Session, remote
from secondread.store.reviews.history import Standing, histories
from secondread.store.reviews.ledger import QUEUED, seal
from secondread.store.stats.verdicts import LIVE

_PAGE = 5000


class Verification(BaseModel):
    entries: int
    """How many entries were found sound, from the start."""
    head: str
    problem: str | None = None


@remote
def verify(db: Database, kept_head: str | None) -> Verification:
    """Verify the trail. Only `kept_head`, a head printed earlier, can show a chain cut short or rewritten."""
    with db.read() as session:
        deleted = _listed(session, "deleted_reviews")
        result, vouched, reached = Verification(entries=0, head=START), set(), kept_head in (None, START)
        others = _OtherRows(session)
        for page in _pages(session):
            details = {entry["number"]: details_of(entry["details"]) for entry in page}
            about = [one for one in details.values() if "review" in one and one["review"] not in deleted]
            reviews, contents = _current(session, about)
            for entry in page:
                one = details[entry["number"]]
                result.problem = _broken_link(entry, result)
                if not result.problem and "review" in one and one["review"] not in deleted:
                    result.problem = _mismatch(
                        entry, one, reviews.get(one["review"]), contents.get(one["item"])
                    )
                    vouched.add(one["review"])
                result.problem = result.problem or others.check(entry, one)
                if result.problem:
                    return result
                result.entries, result.head = entry["number"], entry["hash"]
                reached = reached or result.head == kept_head
        result.problem = (
            _unvouched(session, vouched, result.entries)
            or others.unvouched()
            or _wrongly_replaced(session)
            or _wrong_state(session)
        )
    if not result.problem and not reached:
        result.problem = (
            "The head that you kept is not in the chain: its end was removed, or it was written anew."
        )
    return result


class _OtherRows:
    """Checks sign-offs and answers against the trail, which lists deleted ones under `deleted_rows`."""

    def __init__(self, session: Session) -> None:
        self._seals = {
            (table, row["id"]): seal_of(table, row)
            for table in SEALED_TABLES
            for row in session.rows(f"FROM {table}")
        }
        self._deleted = {
            (table, row)
            for entry in session.rows("FROM audit WHERE contains(details, 'deleted_rows')")
            for table, rows in details_of(entry["details"]).get("deleted_rows", {}).items()
            for row in rows
        }

    def check(self, entry: Row, details: Row) -> str | None:
        if "table" not in details or (name := (details["table"], details["row"])) in self._deleted:
            return None
        found = self._seals.pop(name, None)
        fate = "is missing" if found is None else "was altered"
        return None if found == details["seal"] else f"Entry {entry['number']}: its {entry['action']} {fate}."

    def unvouched(self) -> str | None:
        return next((f"Row {row} of {table} is in no entry." for table, row in self._seals), None)


def _pages(session: Session) -> Iterator[list[Row]]:
    for start in count(0, _PAGE):
        page = session.rows(f"FROM audit ORDER BY number LIMIT {_PAGE} OFFSET {start}")
        if not page:
            return
        yield page


def _listed(session: Session, name: str) -> set[int]:
    """Return the ids that entries list under a name, such as the reviews of a deleted run."""
    entries = session.rows("FROM audit WHERE contains(details, ?)", [name])
    return {id for entry in entries for id in details_of(entry["details"]).get(name, [])}


def _current(session: Session, about: list[Row]) -> tuple[dict[int, Row], dict[int, str]]:
    ids, keys = (
        [one.get(name) for one in about if isinstance(one.get(name), int)] for name in ("review", "item")
    )
    reviews = session.rows("FROM reviews WHERE id IN (SELECT unnest(?::BIGINT[]))", [ids])
    items = session.rows(
        "SELECT key, sha256(body) AS content FROM items WHERE key IN (SELECT unnest(?::BIGINT[]))", [keys]
    )
    return {row["id"]: row for row in reviews}, {row["key"]: row["content"] for row in items}


def _broken_link(entry: Row, so_far: Verification) -> str | None:
    if entry["number"] > so_far.entries + 1:
        return f"Entry {so_far.entries + 1} is missing."
    return None if entry["hash"] == chained(so_far.head, entry) else f"Entry {entry['number']} was altered."


def _mismatch(entry: Row, details: Row, review: Row | None, content: str | None) -> str | None:
    where = f"Entry {entry['number']}: review {details['review']}"
    if review is None:
        return f"{where} is missing."
    if seal(review) != details["seal"]:
        return f"{where} was altered."
    altered = content != details["content"]
    return f"{where} was given on item {details['item']}, which was altered." if altered else None


def _unvouched(session: Session, vouched: set[int], entries: int) -> str | None:
    for review in session.column("SELECT id FROM reviews ORDER BY id"):
        if review not in vouched:
            return f"Entry {entries + 1} is missing: review {review} is in no entry."
        vouched.remove(review)
    return None


def _wrongly_replaced(session: Session) -> str | None:
    vouched = _listed(session, "replaced_reports")
    for report in session.rows("SELECT id, superseded FROM reports ORDER BY id"):
        if report["superseded"] != (report["id"] in vouched):
            mark = "superseded" if report["superseded"] else "current"
            return f"Report {report['id']} is marked {mark}, which the trail doesn't say."
    return None


def _wrong_state(session: Session) -> str | None:
    items = session.rows(
        f"""SELECT key, state, {QUEUED} AS queued, NOT {LIVE} AS replaced FROM items
            WHERE key IN (SELECT item_key FROM reviews)
               OR state <> if({LIVE}, if(queued, 'pending', 'unqueued'), 'superseded')
            ORDER BY key"""
    )
    for start in range(0, len(items), _PAGE):
        page = items[start : start + _PAGE]
        reviews = histories(session, [item["key"] for item in page])
        for item in page:
            if Standing.after(reviews[item["key"]]).state(item["queued"], item["replaced"]) != item["state"]:
                return f"Item {item['key']} is marked {item['state']}, which its reviews don't say."
    return None
