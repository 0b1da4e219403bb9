"""The `citations` section of the configuration."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from pydantic import BaseModel

SAMPLED_TEACHINGS = 7
SAMPLED_CITATIONS = 3

T = TypeVar("T")


class Settings(BaseModel, extra="forbid"):
    sampling: bool = False
    seed: int = 0
    exact_match: bool = False

    def sample(self, entries: Sequence[T], size: int, of: str) -> list[T]:
        """Draw a sample, keeping the order. `of` seeds it, so no draw depends on an earlier one."""
        if not self.sampling or len(entries) <= size:
            return list(entries)
        drawn = Random(f"{self.seed} {of}").sample(range(len(entries)), size)
        return [entries[index] for index in sorted(drawn)]
