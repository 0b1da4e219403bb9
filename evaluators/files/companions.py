"""Finds the documents that may be the source of an input in the same folder."""

import re
from collections.abc import Iterable
from typing import Any

from evaluators.document import Document
from evaluators.files.documents.formats import DOCUMENT_SUFFIXES
from evaluators.files.file import File

_ABOUT_THE_FOLDER = re.compile(r"readme|licen[cs]e|changelog|sources", re.IGNORECASE)


def documents_among(files: Iterable[File]) -> list[File]:
    return [f for f in files if f.suffix in DOCUMENT_SUFFIXES and not _ABOUT_THE_FOLDER.fullmatch(f.stem)]


def stored_form(document: Document) -> dict[str, Any]:
    """Return a document as an origin keeps it."""
    return document.model_dump(mode="json", exclude_defaults=True)
