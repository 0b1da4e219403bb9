"""Counts requests, tokens and cost, from many threads."""

import threading
from collections import Counter

from evaluators.judges.llm.settings import Prices
from evaluators.report import Usage


class Meter:
    def __init__(self, prices: Prices | None) -> None:
        self._prices = prices
        self._lock = threading.Lock()
        self._counts: Counter[str] = Counter()
        self._model: str | None = None

    def add(self, model: str | None = None, **counts: int) -> None:
        """Add counts of `requests`, and of `prompt`, `completion` and `embedding` tokens."""
        with self._lock:
            self._counts.update(counts)
            self._model = model or self._model

    def take(self) -> Usage:
        with self._lock:
            counts, model = self._counts, self._model
            self._counts, self._model = Counter(), None
        cost = None
        if self._prices:
            cost = sum(counts[kind] * price for kind, price in self._prices.model_dump().items()) / 1e6
        return Usage(
            requests=counts["requests"],
            prompt_tokens=counts["prompt"] + counts["embedding"],
            completion_tokens=counts["completion"],
            cost=cost,
            model=model,
        )
