"""Inputs, documents and settings, kept once each under the hash of their content."""

import gzip
import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached
from pydantic import BaseModel

from secondread.errors import NotFoundError
from secondread.store.database import Row, Session

_GAP = b"\0"
"""Stands for a part. JSON never holds this byte."""
_LEAST_PART = 4_000
_PACKED_BYTES = 20_000_000


class Blob(BaseModel, ser_json_bytes="base64", val_json_bytes="base64"):
    hash: str
    """The hash of the whole JSON, with its parts in their places."""
    content: bytes
    parts: list["Blob"] = []

    @classmethod
    def of(cls, json_text: str) -> "Blob":
        raw = json_text.encode()
        return _packed(hash_of(raw), raw)

    @classmethod
    def of_pieces(cls, pieces: Iterable[str]) -> "Blob":
        """Join pieces of JSON. Each long one is kept apart, so that other blobs can share it."""
        raws = [piece.encode() for piece in pieces]
        frame = b"".join(_GAP if len(raw) >= _LEAST_PART else raw for raw in raws)
        # A part's hash is never a whole blob's, so no part has parts.
        parts = [_packed(hash_of(_GAP + raw), raw) for raw in raws if len(raw) >= _LEAST_PART]
        return cls(hash=hash_of(b"".join(raws)), content=gzip.compress(frame, 1, mtime=0), parts=parts)

    def unpack(self) -> Any:
        first, *rest = gzip.decompress(self.content).split(_GAP)
        filled = (gzip.decompress(part.content) + after for part, after in zip(self.parts, rest, strict=True))
        return json.loads(first + b"".join(filled))

    @property
    def size(self) -> int:
        return sum(len(blob.content) for blob in (self, *self.parts))


def hash_of(raw: bytes) -> str:
    return hashlib.sha256(raw).hexdigest()


@cached(LRUCache(_PACKED_BYTES, lambda blob: 1_000 + blob.size), key=lambda hash, raw: hash, lock=Lock())
def _packed(hash: str, raw: bytes) -> Blob:
    return Blob(hash=hash, content=gzip.compress(raw, 1, mtime=0))


def keep(session: Session, blobs: Iterable[Blob]) -> None:
    new = _unknown(session, blobs)
    new = _unknown(session, (part for blob in new.values() for part in blob.parts)) | new
    rows = [
        {"hash": blob.hash, "content": blob.content, "parts": [part.hash for part in blob.parts]}
        for blob in new.values()
    ]
    session.insert("blobs", rows)


def _unknown(session: Session, blobs: Iterable[Blob]) -> dict[str, Blob]:
    by_hash = {blob.hash: blob for blob in blobs}
    known = {row["hash"] for row in _rows(session, "hash", list(by_hash))}
    return {hash: blob for hash, blob in by_hash.items() if hash not in known}


def _rows(session: Session, columns: str, hashes: Sequence[str]) -> list[Row]:
    marks = ", ".join("?" * len(hashes))
    return session.rows(f"SELECT {columns} FROM blobs WHERE hash IN ({marks})", list(hashes)) if marks else []


def fetch(session: Session, hash: str) -> Blob:
    for row in session.rows("SELECT content, parts FROM blobs WHERE hash = ?", [hash]):
        parts = [fetch(session, part) for part in row["parts"] or ()]
        return Blob(hash=hash, content=row["content"], parts=parts)
    raise NotFoundError("That document is not in the database.")


def gzipped(session: Session, hash: str) -> bytes:
    """Return a document as it is stored. A document is always in one piece."""
    return fetch(session, hash).content


def load(session: Session, hash: str) -> Any:
    return fetch(session, hash).unpack()


def load_each(session: Session, hashes: Sequence[str]) -> Iterator[tuple[str, Any]]:
    """Load many documents in one query, in any order, and unpack them one at a time."""
    for row in _rows(session, "hash, content", hashes):
        yield row["hash"], Blob(**row).unpack()
