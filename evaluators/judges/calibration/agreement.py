"""How well a judge's answers agree with people's. A measure that the rows can't give is None."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from math import hypot

from pydantic import BaseModel

from evaluators.proportions import cohens_kappa, wilson_interval


class Confusion(BaseModel, frozen=True):
    """A confusion matrix. Supported is the positive class, so a false positive is a missed fault."""

    true_positives: int
    false_negatives: int
    false_positives: int
    true_negatives: int

    @classmethod
    def of(cls, truths_and_answers: Iterable[tuple[bool, bool]]) -> "Confusion":
        pairs = list(truths_and_answers)
        return cls(
            true_positives=pairs.count((True, True)),
            false_negatives=pairs.count((True, False)),
            false_positives=pairs.count((False, True)),
            true_negatives=pairs.count((False, False)),
        )

    @property
    def _classes(self) -> list[tuple[int, int]]:
        """Return, for each true class, how many answers were right and how many there were."""
        return [
            (self.true_positives, self.true_positives + self.false_negatives),
            (self.true_negatives, self.true_negatives + self.false_positives),
        ]

    def balanced_accuracy(self) -> float | None:
        if not all(size for _, size in self._classes):
            return None
        return sum(right / size for right, size in self._classes) / 2

    def interval(self) -> tuple[float, float] | None:
        """Return the balanced accuracy's 95% interval (Newcombe's), which has width even with no mistake."""
        if (middle := self.balanced_accuracy()) is None:
            return None
        margins = [[abs(end - right / n) for end in wilson_interval(right, n)] for right, n in self._classes]
        below, above = zip(*margins, strict=True)
        return max(0.0, middle - hypot(*below) / 2), min(1.0, middle + hypot(*above) / 2)

    def kappa(self) -> float | None:
        (_, positives), (_, negatives) = self._classes
        agreed = self.true_positives + self.true_negatives
        passed = self.true_positives + self.false_positives
        return cohens_kappa(agreed, positives, passed, positives + negatives)


def auc(truths: Sequence[bool], probabilities: Sequence[float]) -> float | None:
    """Return the chance that a supported claim outranks an unsupported one. A tie counts half."""
    pairs = list(zip(truths, probabilities, strict=True))
    low, high = sorted(p for truth, p in pairs if not truth), [p for truth, p in pairs if truth]
    if not (low and high):
        return None
    return sum(bisect_left(low, p) + bisect_right(low, p) for p in high) / (2 * len(low) * len(high))
