"""A report's sources, for a review screen that shows one at a time and fetches only those that it needs."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from pydantic import BaseModel

from secondread.store.database import Database
from secondread.store.reports import blobs


class ListedSource(BaseModel):
    title: str
    needed: bool
    """The item points to a block of it."""


def listed_sources(db: Database, hashes: Sequence[str], blocks: Collection[str | None]) -> list[ListedSource]:
    """List the documents with these hashes in their order, and say which hold any of the blocks."""
    titles, holders = _index(db, tuple(hashes))
    needed = {holders.get(block) for block in blocks if block}
    return [ListedSource(title=title, needed=number in needed) for number, title in enumerate(titles)]


@lru_cache(maxsize=8)
def _index(db: Database, hashes: tuple[str, ...]) -> tuple[list[str], dict[str, int]]:
    """Return each document's title, and each block's document. Every item of a report asks for the same."""
    titles, holders = {}, {}
    numbers = {hash: number for number, hash in enumerate(hashes)}
    with db.read() as session:
        for hash, document in blobs.load_each(session, hashes):
            titles[hash] = document.get("title") or document["id"]
            holders.update({block["id"]: numbers[hash] for block in document["blocks"]})
    return [titles[hash] for hash in hashes], holders
