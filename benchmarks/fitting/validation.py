"""Cross-validation by document."""

import hashlib
from collections.abc import Sequence

from benchmarks.fitting.datasets import DESCRIPTIONS
from benchmarks.fitting.regression import Case, Recipe, fit
from evaluators.judges.calibration.agreement import Confusion, auc
from evaluators.judges.protocol import Judgment
from evaluators.judges.rules.verdict import decide
from evaluators.judges.weights import Accuracy

FOLDS = 10


def fold_of(document: str) -> int:
    return int(hashlib.sha256(document.encode()).hexdigest(), 16) % FOLDS


def held_out(cases: Sequence[Case], recipe: Recipe) -> list[Judgment]:
    """Each case as judged by weights that never saw its document."""
    folds = [fold_of(case.example.document) for case in cases]
    weights = [
        fit([case for case, own in zip(cases, folds, strict=True) if own != fold], recipe)
        for fold in range(FOLDS)
    ]
    return [decide(case.readings, weights[fold]) for case, fold in zip(cases, folds, strict=True)]


def accuracy(cases: Sequence[Case], judgments: Sequence[Judgment]) -> list[Accuracy]:
    found = []
    for dataset, description in DESCRIPTIONS.items():
        pairs = [
            (c.example.supported, j)
            for c, j in zip(cases, judgments, strict=True)
            if c.example.dataset == dataset
        ]
        confusion = Confusion.of((truth, judgment.label == "supported") for truth, judgment in pairs)
        balanced, interval = confusion.balanced_accuracy(), confusion.interval()
        ranking = auc([truth for truth, _ in pairs], [judgment.probability for _, judgment in pairs])
        if balanced is not None and interval is not None and ranking is not None:
            found.append(
                Accuracy(
                    dataset=dataset,
                    description=description,
                    rows=len(pairs),
                    balanced_accuracy=round(balanced, 4),
                    interval=(round(interval[0], 4), round(interval[1], 4)),
                    auc=round(ranking, 4),
                )
            )
    return found
