"""An extraction's score, in which only a backed requirement earns anything."""

from collections.abc import Callable, Sequence
from statistics import fmean

from evaluators.report import CHECKED_FOR_A_SCORE, Item, share_checked
from evaluators.requirements.items import Assessment


def score(assessments: Sequence[Assessment], items: Sequence[Item], coverage: float | None) -> float | None:
    """Return the mean of five shares, out of 100. `coverage` is that of the backed requirements.

    A flagged requirement counts only against the shares where it is at fault, and one that was not checked
    in none. So neither can raise the score.
    """
    checked = share_checked(items)
    if checked is not None and checked < CHECKED_FOR_A_SCORE:
        return None
    pairs = [(a, item) for a, item in zip(assessments, items, strict=True) if item.status != "unassessed"]

    def share(
        at_fault: Callable[[Assessment, Item], bool], among: list[tuple[Assessment, Item]]
    ) -> float | None:
        faulty = sum(at_fault(*pair) for pair in among)
        right = sum(item.status == "passed" and not at_fault(a, item) for a, item in among)
        return right / (right + faulty) if right + faulty else None

    rated = [pair for pair in pairs if pair[0].requirement.confidence is not None]
    shares = [
        coverage,
        share(lambda a, _: bool(a.testability.issues), pairs),
        share(lambda a, _: a.ungrounded or a.is_unsupported, pairs),
        share(lambda a, _: a.confidence.risk is not None, rated),
        share(lambda _, item: any(finding.check == "duplicate" for finding in item.findings), pairs),
    ]
    known = [value for value in shares if value is not None]
    return round(100 * fmean(known), 2) if known else None
