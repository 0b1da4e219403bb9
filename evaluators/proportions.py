"""Statistics of proportions, for measuring judges and reviewers alike."""

from math import sqrt
from statistics import NormalDist


def wilson_interval(hits: float, n: int, alpha: float = 0.05) -> tuple[float, float]:
    """Return Wilson's score interval for a rate. `alpha` is how often it may miss."""
    z = NormalDist().inv_cdf(1 - alpha / 2)
    centre, reach = hits + z * z / 2, z * sqrt(hits * (n - hits) / n + z * z / 4)
    return max(0.0, (centre - reach) / (n + z * z)), min(1.0, (centre + reach) / (n + z * z))


def cohens_kappa(agreed: float, first_yes: int, second_yes: int, n: int) -> float | None:
    """Return two raters' agreement beyond chance on `n` items, or None if chance explains it all."""
    by_chance = first_yes * second_yes + (n - first_yes) * (n - second_yes)
    return (agreed * n - by_chance) / (n * n - by_chance) if n * n != by_chance else None
