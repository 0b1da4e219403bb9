"""Answers kept on disk, one file each. Renaming is atomic, so threads and processes need no lock."""

import logging
import tempfile
from pathlib import Path
from typing import Generic, TypeVar

import platformdirs
from pydantic import BaseModel, ValidationError

from evaluators.judges.llm.settings import LlmSettings

Value = TypeVar("Value")

_log = logging.getLogger(__name__)


class CacheEntry(BaseModel, Generic[Value]):
    value: Value
    model: str | None = None
    """The name that the server returned, so that a repeated run can still give it."""


class Cache:
    def __init__(self, settings: LlmSettings) -> None:
        parent = settings.cache_folder or platformdirs.user_cache_path("secondread", appauthor=False)
        self._folder = parent.expanduser() / "answers" if settings.cache else None
        self._warned = False

    def get(self, key: str, shape: type[CacheEntry[Value]]) -> CacheEntry[Value] | None:
        if self._folder is None:
            return None
        try:
            return shape.model_validate_json((self._folder / key[:2] / key).read_bytes())
        except (OSError, ValidationError):
            return None

    def put(self, key: str, entry: CacheEntry[Value]) -> None:
        """Keep an answer. A cache that can't be written only logs a warning, so the answer isn't lost."""
        if self._folder is None:
            return
        shelf = self._folder / key[:2]
        try:
            # Answers quote the documents. Temporary files are made for their owner alone.
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            shelf.mkdir(mode=0o700, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=shelf, delete=False) as file:
                file.write(entry.model_dump_json(by_alias=True).encode())
            Path(file.name).replace(shelf / key)
        except OSError as error:
            if not self._warned:
                self._warned = True
                _log.warning("The judge's answers can't be kept in %s: %s", self._folder, error.strerror)
