"""How far reviewers agree with each other, and what a risk threshold would trade."""

from collections.abc import Sequence
from dataclasses import dataclass

from evaluators.proportions import cohens_kappa
from secondread.analytics import intervals
from secondread.analytics.intervals import Estimate
from secondread.store.stats.flags import OpinionPair, RiskBand


@dataclass(frozen=True)
class Agreement:
    items: int
    same: int
    kappa: Estimate | None
    """None when both reviewers always gave one and the same verdict, which chance explains as well."""


def agreement(opinions: Sequence[OpinionPair]) -> Agreement | None:
    """Compute Cohen's kappa. Its interval comes from that of the observed agreement."""
    items = sum(cell.items for cell in opinions)
    if not items:
        return None
    same = sum(cell.items for cell in opinions if cell.first_wrong == cell.second_wrong)
    first = sum(cell.items for cell in opinions if cell.first_wrong)
    second = sum(cell.items for cell in opinions if cell.second_wrong)
    kappas = {
        name: max(-1, kappa)
        for name, share in intervals.rate(same, items)
        if (kappa := cohens_kappa(share * items, first, second, items)) is not None
    }
    return Agreement(items, same, Estimate(**kappas) if kappas else None)


@dataclass(frozen=True)
class ThresholdEffect:
    """Reviews saved and errors missed by skipping low-risk flags."""

    threshold: int
    flagged: int
    skipped: int
    errors: int
    lost: int
    unknown: int
    """Skipped flags without a verdict, any of which may be an error too."""


def threshold_effect(bands: Sequence[RiskBand], threshold: int) -> ThresholdEffect:
    below = [band for band in bands if band.risk < threshold]
    return ThresholdEffect(
        threshold=threshold,
        flagged=sum(band.flagged for band in bands),
        skipped=sum(band.flagged for band in below),
        errors=sum(band.wrong for band in bands),
        lost=sum(band.wrong for band in below),
        unknown=sum(band.flagged - band.reviewed for band in below),
    )
