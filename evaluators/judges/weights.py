"""Loads the weights of the `rules` and `local` judges, which `python -m benchmarks.fit_judges` writes."""

import hashlib
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from math import log
from pathlib import Path
from statistics import fmean

from pydantic import BaseModel

FOLDER = Path(__file__).with_name("fitted")


class Accuracy(BaseModel, frozen=True):
    """A judge's cross-validated accuracy on one public set of labelled claims."""

    dataset: str
    description: str
    rows: int
    balanced_accuracy: float
    interval: tuple[float, float]
    """The 95% interval of the balanced accuracy."""
    auc: float


class Scale(BaseModel, frozen=True):
    """Holds two weights per signal: one for a source of one sentence, and one for a whole document.

    Sharing half its words with one of a hundred paragraphs says more for a claim than sharing half with the
    only sentence there is, so each weight slides between the two with the source's length.
    """

    weights: dict[str, tuple[float, float]]

    def log_odds(self, signals: Mapping[str, float], breadth: float) -> float:
        values = {"constant": 1.0, **signals}
        return sum(
            values[name] * (short + (long - short) * breadth) for name, (short, long) in self.weights.items()
        )


class Weights(BaseModel, frozen=True):
    statement: Scale
    translated: Scale | None = None
    """The scale for a statement in another language than its source, where shared words say nothing."""
    several: dict[str, float]
    """The weights that combine the log odds of a claim's statements into those of the whole claim."""
    accuracy: list[Accuracy] = []

    def together(self, log_odds: Sequence[float]) -> float:
        return sum(self.several[name] * value for name, value in summed_up(log_odds).items())

    @cached_property
    def version(self) -> str:
        return hashlib.sha256(self.model_dump_json(exclude={"accuracy"}).encode()).hexdigest()[:12]


def summed_up(log_odds: Sequence[float]) -> dict[str, float]:
    return {"constant": 1.0, "weakest": min(log_odds), "mean": fmean(log_odds), "count": log(len(log_odds))}


@cache
def shipped(judge_name: str) -> Weights:
    return Weights.model_validate_json((FOLDER / f"{judge_name}.json").read_bytes())
