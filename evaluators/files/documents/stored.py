"""A document as an input keeps it. A file that comes again, as the source of many outputs, is read once."""

from threading import Lock
from typing import Any

from cachetools import LRUCache

from evaluators.document import Document
from evaluators.files.companions import sha256
from evaluators.files.documents.formats import read_document
from evaluators.files.file import File

KEPT_BLOCKS = 100_000
"""The bound of each cache of documents. A block takes about 2 KB."""

_kept = LRUCache[tuple[str, str], dict[str, Any]](KEPT_BLOCKS, lambda stored: 1 + len(stored["blocks"]))
_lock = Lock()


def stored_form(document: Document) -> dict[str, Any]:
    return document.model_dump(mode="json", exclude_defaults=True)


def stored_document(file: File) -> dict[str, Any]:
    """Read a file into its stored form. Callers share the result, and must not change it."""
    key = sha256(file.content), file.basename
    with _lock:
        stored = _kept.get(key)
    if stored is None:
        stored = stored_form(read_document(file))
        # A scanned page can be read once Tesseract has been installed.
        if not stored.get("unread_pages") and len(stored["blocks"]) < KEPT_BLOCKS:
            with _lock:
                _kept[key] = stored
    return stored
