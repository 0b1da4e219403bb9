"""Estimates with their intervals. `alpha` is how often an interval may miss."""

from math import hypot, sqrt
from typing import NamedTuple

from pydantic import BaseModel
from scipy.special import betaincinv, stdtrit  # scipy.stats takes five times as long to import.

from evaluators.proportions import wilson_interval

ALPHA = 0.05


class Estimate(BaseModel, frozen=True):
    """A value with its interval. A single observation has no interval."""

    value: float
    low: float | None = None
    high: float | None = None

    @property
    def sign(self) -> int:
        """Return 1 or -1 if the whole interval lies above or below zero, and otherwise 0."""
        if self.low is None or self.high is None:
            return 0
        return (self.low > 0) - (self.high < 0)

    def times(self, factor: float) -> "Estimate":
        return Estimate(**{name: part * factor for name, part in self if part is not None})


class Sums(NamedTuple):
    """The count, sum and sum of squares of some numbers. For a rate, the numbers are 0 and 1."""

    n: int = 0
    total: float = 0.0
    squares: float = 0.0

    def plus(self, other: "Sums") -> "Sums":
        return Sums(self.n + other.n, self.total + other.total, self.squares + other.squares)

    @property
    def mean(self) -> float:
        return self.total / self.n

    @property
    def error(self) -> float:
        return sqrt(max(0.0, self.squares - self.total**2 / self.n) / (self.n - 1) / self.n)


def mean(sums: Sums, alpha: float = ALPHA) -> Estimate:
    """Estimate a mean with Student's t interval."""
    return _around(sums.mean, sums.error, sums.n - 1, alpha) if sums.n > 1 else Estimate(value=sums.mean)


def mean_change(before: Sums, after: Sums, alpha: float = ALPHA) -> Estimate:
    """Estimate the change between two unpaired means with Welch's t interval."""
    change = after.mean - before.mean
    if min(before.n, after.n) < 2:
        return Estimate(value=change)
    error = hypot(before.error, after.error)
    spread = sum(side.error**4 / (side.n - 1) for side in (before, after))
    return _around(change, error, error**4 / spread if spread else 1, alpha)


def rate(hits: float, n: int, alpha: float = ALPHA) -> Estimate:
    """Estimate a rate with Wilson's score interval."""
    low, high = wilson_interval(hits, n, alpha)
    return Estimate(value=hits / n, low=low, high=high)


def rate_change(before: tuple[float, int], after: tuple[float, int], alpha: float = ALPHA) -> Estimate:
    """Estimate the change between two rates, each given as hits and size, with Newcombe's interval."""
    old, new = before[0] / before[1], after[0] / after[1]
    (old_low, old_high), (new_low, new_high) = wilson_interval(*before, alpha), wilson_interval(*after, alpha)
    return Estimate(
        value=new - old,
        low=new - old - hypot(new - new_low, old_high - old),
        high=new - old + hypot(new_high - new, old - old_low),
    )


def exact_limits(share: float, n: float) -> tuple[float, float]:
    """Return the Clopper-Pearson limits, which hold for rare hits too. `n` may be an effective size."""
    hits, misses = share * n, (1 - share) * n
    return (
        float(betaincinv(hits, misses + 1, ALPHA / 2)) if hits > 0 else 0.0,
        float(betaincinv(hits + 1, misses, 1 - ALPHA / 2)) if misses > 0 else 1.0,
    )


def _around(value: float, error: float, freedom: float, alpha: float) -> Estimate:
    reach = float(stdtrit(freedom, 1 - alpha / 2)) * error
    return Estimate(value=value, low=value - reach, high=value + reach)
