"""How review work is sampled and shared out: the `review` section of the configuration."""

import hashlib

from pydantic import BaseModel, Field

from evaluators.report import Share


class Policy(BaseModel, extra="forbid", frozen=True):
    spot_checks: Share = 0.02
    """The share of unflagged items that is queued all the same, so that misses can be measured."""
    second_opinions: Share = 0.0
    seed: int = 0
    lease_minutes: float = Field(10, gt=0, le=24 * 60)

    def spot_checked(self, fingerprint: str) -> bool:
        """Decide by content whether an item is a spot check, so that a rerun picks the same items."""
        return self._draw("spot check", fingerprint) < self.spot_checks

    def wants_second_opinion(self, fingerprint: str) -> bool:
        return self._draw("second opinion", fingerprint) < self.second_opinions

    def _draw(self, purpose: str, fingerprint: str) -> float:
        digest = hashlib.sha256(f"{self.seed} {purpose} {fingerprint}".encode()).digest()
        return int.from_bytes(digest[:6]) / 2**48
