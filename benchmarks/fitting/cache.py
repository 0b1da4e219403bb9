"""The models' outputs kept in a file, so that fitting again costs seconds."""

import json
import sqlite3
from collections.abc import Callable, Sequence
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np

from evaluators.judges.local.models import ADAPTERS, EMBEDDING, ENGLISH, ENTAILMENT, Reader
from evaluators.search.retrieval import Floats

_AT_ONCE = 128


class CachedReader:
    def __init__(self, reader: Reader, path: Path) -> None:
        self._reader = reader
        self._file = sqlite3.connect(path, timeout=60)
        self._file.execute(
            "CREATE TABLE IF NOT EXISTS outputs (model, input, output, PRIMARY KEY (model, input))"
        )

    def embed(self, texts: Sequence[str]) -> Floats:
        return self._kept(EMBEDDING, self._reader.embed, texts)

    def entail(self, pairs: Sequence[tuple[str, str]], english: bool = False) -> Floats:
        adapter = (
            sha256(ADAPTERS[ENGLISH if english else ENTAILMENT].read_bytes()).hexdigest() if pairs else ""
        )
        return self._kept(adapter, partial(self._reader.entail, english=english), pairs)

    def _kept(self, model: str, compute: Callable[[Any], Floats], inputs: Sequence[Any]) -> Floats:
        missing = [entry for entry in dict.fromkeys(inputs) if self._output(model, entry) is None]
        missing.sort(key=lambda entry: len("".join(entry)))
        for first in range(0, len(missing), _AT_ONCE):
            batch = missing[first : first + _AT_ONCE]
            rows = [
                (model, json.dumps(entry), row.tobytes())
                for entry, row in zip(batch, compute(batch), strict=True)
            ]
            with self._file:
                self._file.executemany("INSERT OR REPLACE INTO outputs VALUES (?, ?, ?)", rows)
        return np.array([self._output(model, entry) for entry in inputs], dtype=np.float32)

    def _output(self, model: str, entry: Any) -> Floats | None:
        query = "SELECT output FROM outputs WHERE model = ? AND input = ?"
        row = self._file.execute(query, (model, json.dumps(entry))).fetchone()
        return np.frombuffer(row[0], dtype=np.float32) if row else None
