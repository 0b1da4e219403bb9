"""Finds the documents that may be the source of an input in the same folder."""

import hashlib
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PurePosixPath

from evaluators.document import Document
from evaluators.files.documents.formats import DOCUMENT_SUFFIXES
from evaluators.files.file import File

PLAIN_SUFFIXES = frozenset({".txt", ".md", ".markdown"})
"""An output in such a file is checked as it was typed."""
_ABOUT_THE_FOLDER = re.compile(r"readme|licen[cs]e|changelog|sources", re.IGNORECASE)


def documents_among(files: Iterable[File]) -> list[File]:
    return [f for f in files if f.suffix in DOCUMENT_SUFFIXES and not _ABOUT_THE_FOLDER.fullmatch(f.stem)]


def document_on_disk(folder: str, name: str) -> File | None:
    """Find the document of this name in a folder, whatever its letter case. No other folder is read."""
    with suppress(OSError):
        named = (path for path in sorted(Path(folder).iterdir()) if path.name.lower() == name.lower())
        return next((File.at(path) for path in named if path.suffix.lower() in DOCUMENT_SUFFIXES), None)
    return None


def name_beside(document: Document) -> str:
    """Return the name under which a stored document is written beside its output."""
    paged = any(block.page for block in document.blocks)
    return f"{PurePosixPath(document.id).stem}.{'txt' if paged else 'html'}"


def sha256(content: str | bytes) -> str:
    return hashlib.sha256(content if isinstance(content, bytes) else content.encode()).hexdigest()
