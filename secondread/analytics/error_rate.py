"""Estimates how much of a run's output is wrong, and how much of that no check flagged.

Only the spot checks are a random sample, so only they speak for other items. Whatever waits for a verdict,
flagged, not checked or drawn, counts as right at the low end and as wrong at the high end. Unchecked items
that are not queued can be drawn like any other, so the spot checks speak for them too.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from secondread.analytics.intervals import exact_limits
from secondread.store.stats.spot_checks import Stratum

TARGET_WIDTH = 0.10
_CLOSE_ENOUGH = 0.01
"""Open items that can move an estimate by more than this leave only its limits."""
_PLANNING_RATE = 0.05


@dataclass(frozen=True)
class Bounded:
    """A share of all the run's items, with its 95% limits."""

    low: float
    high: float
    estimate: float | None


@dataclass(frozen=True)
class ErrorRate:
    flagged: Stratum
    unchecked: Stratum
    """The items that are queued because they were not checked."""
    drawn: Stratum
    rest: Stratum
    wrong: Bounded
    unnoticed: Bounded
    more_spot_checks: int
    """How many more to draw for an interval of the width that was asked for."""
    rest_unchecked: Stratum
    rest_checked: Stratum
    """The two parts of `rest`."""

    @property
    def items(self) -> int:
        return self.flagged.items + self.unchecked.items + self.drawn.items + self.rest.items


def error_rate(strata: Sequence[Stratum], width: float = TARGET_WIDTH) -> ErrorRate | None:
    """Estimate a run's error rate from its reviewed items. A run without items has none."""
    samples = [stratum for stratum in strata if not stratum.flagged and stratum.probability]
    flagged, drawn = _merged([stratum for stratum in strata if stratum.flagged]), _merged(samples)
    unchecked = _merged([stratum for stratum in strata if stratum.needs_reading])
    others = [one for one in strata if not (one.flagged or one.needs_reading or one.probability)]
    rest = _merged(others)
    items = flagged.items + unchecked.items + drawn.items + rest.items
    if not items:
        return None
    least, most, size = _sampled(samples)
    size = _for_the_rest(size, drawn.items, rest.items)

    def missed(share: float, open_are_wrong: bool) -> float:
        # Verdicts on items that someone opened by hand say nothing of others, but they are facts.
        in_rest = min(max(share * rest.items, rest.wrong), rest.items - rest.right)
        return drawn.wrong + open_are_wrong * drawn.open + in_rest

    def bounded(known: int, unknown: int) -> Bounded:
        lowest, highest = known + missed(least, False), known + unknown + missed(most, True)
        return Bounded(
            low=(known + missed(exact_limits(least, size)[0], False)) / items,
            high=(known + unknown + missed(exact_limits(most, size)[1], True)) / items,
            estimate=(lowest + highest) / 2 / items if highest - lowest <= _CLOSE_ENOUGH * items else None,
        )

    return ErrorRate(
        flagged=flagged,
        unchecked=unchecked,
        drawn=drawn,
        rest=rest,
        wrong=bounded(flagged.wrong + unchecked.wrong, flagged.open + unchecked.open),
        unnoticed=bounded(0, 0),
        more_spot_checks=_more_needed(drawn, rest.items, width * items),
        rest_unchecked=_merged([one for one in others if one.unchecked]),
        rest_checked=_merged([one for one in others if not one.unchecked]),
    )


def _merged(strata: Sequence[Stratum]) -> Stratum:
    counts = ("items", "wrong", "right", "in_bulk", "made_up")
    waits_as = next((one.waits_as for one in strata if one.waits_as), None)
    sums: dict[str, Any] = {name: sum(getattr(one, name) for one in strata) for name in counts}
    return Stratum(**sums, waits_as=waits_as)


def _sampled(samples: Sequence[Stratum]) -> tuple[float, float, float]:
    """Return the lowest and highest possible error rate of the spot checks, and their effective number."""
    weighted = [(1 / one.probability - 1, one) for one in samples if one.probability]
    total = sum(weight * one.items for weight, one in weighted)
    if not total:
        return 0.0, 1.0, 0.0
    return (
        sum(weight * one.wrong for weight, one in weighted) / total,
        sum(weight * (one.items - one.right) for weight, one in weighted) / total,
        total**2 / sum(weight**2 * one.items for weight, one in weighted),
    )


def _for_the_rest(size: float, drawn: int, rest: int) -> float:
    """Shrink the sample size, to allow for the variation in the finite number of unsampled items."""
    return size * rest / (drawn + rest) if rest else 0.0


def _more_needed(drawn: Stratum, rest: int, allowed_items: float) -> int:
    """Count the further spot checks needed, at the error rate so far or a planning rate while few are in."""
    prior = 10
    share = (drawn.wrong + prior * _PLANNING_RATE) / (drawn.wrong + drawn.right + prior)

    def enough(more: int) -> bool:
        seen = drawn.items + more
        expected = drawn.wrong / seen if seen and not (more or drawn.open) else share
        low, high = exact_limits(expected, _for_the_rest(seen, seen, rest - more))
        return (high - low) * (rest - more) <= allowed_items

    return 0 if enough(0) else bisect_left(range(rest), True, lo=1, key=enough)
