"""Finds the documents that may be the source of an input in the same folder."""

import hashlib
import re
from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import Any

from evaluators.document import Document
from evaluators.files.documents.formats import DOCUMENT_SUFFIXES
from evaluators.files.file import File

PLAIN_SUFFIXES = frozenset({".txt", ".md", ".markdown"})
"""An output in such a file is checked as it was typed."""
_ABOUT_THE_FOLDER = re.compile(r"readme|licen[cs]e|changelog|sources", re.IGNORECASE)


def documents_among(files: Iterable[File]) -> list[File]:
    return [f for f in files if f.suffix in DOCUMENT_SUFFIXES and not _ABOUT_THE_FOLDER.fullmatch(f.stem)]


def stored_form(document: Document) -> dict[str, Any]:
    """Return a document as an origin keeps it."""
    return document.model_dump(mode="json", exclude_defaults=True)


def name_beside(document: Document) -> str:
    """Return the name under which a stored document is written beside its output."""
    paged = any(block.page for block in document.blocks)
    return f"{PurePosixPath(document.id).stem}.{'txt' if paged else 'html'}"


def sha256(content: str | bytes) -> str:
    return hashlib.sha256(content if isinstance(content, bytes) else content.encode()).hexdigest()
