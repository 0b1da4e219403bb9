"""Inputs, documents and settings, kept once each under the hash of their content."""

import gzip
import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from pydantic import BaseModel

from secondread.errors import NotFoundError
from secondread.store.database import Session


class Blob(BaseModel, ser_json_bytes="base64", val_json_bytes="base64"):
    hash: str
    content: bytes

    @classmethod
    def of(cls, json_text: str) -> "Blob":
        raw = json_text.encode()
        return cls(hash=hash_of(raw), content=gzip.compress(raw, 1, mtime=0))


def hash_of(raw: bytes) -> str:
    return hashlib.sha256(raw).hexdigest()


def keep(session: Session, blobs: Iterable[Blob]) -> None:
    new = {blob.hash: blob for blob in blobs}
    if new:
        marks = ", ".join("?" * len(new))
        for known in session.column(f"SELECT hash FROM blobs WHERE hash IN ({marks})", list(new)):
            del new[known]
    session.insert("blobs", [blob.model_dump() for blob in new.values()])


def gzipped(session: Session, hash: str) -> bytes:
    for content in session.column("SELECT content FROM blobs WHERE hash = ?", [hash]):
        return bytes(content)
    raise NotFoundError("That document is not in the database.")


def load(session: Session, hash: str) -> Any:
    return json.loads(gzip.decompress(gzipped(session, hash)))


def load_each(session: Session, hashes: Sequence[str]) -> Iterator[tuple[str, Any]]:
    """Load many in one query, in any order, and unpack them one at a time."""
    marks = ", ".join("?" * len(hashes)) or "NULL"
    for row in session.rows(f"SELECT hash, content FROM blobs WHERE hash IN ({marks})", list(hashes)):
        yield row["hash"], json.loads(gzip.decompress(row["content"]))
