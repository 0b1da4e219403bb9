"""Logistic regression in which a signal can only count in the direction that makes sense."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from benchmarks.fitting.datasets import LEGAL, Example
from evaluators.judges.rules.signals import breadth
from evaluators.judges.rules.verdict import CERTAIN, Reading
from evaluators.judges.weights import Scale, Weights, summed_up

Array = NDArray[np.float64]
Directions = Mapping[str, int]
"""Per signal: 1 where more of it can only speak for a claim, -1 against, 0 either way."""

_WEIGHT_PER_CLASS = 200
_LEGAL = 4
"""The legal statements are what the product is for, so they count for as much as so many other sets."""
_SHRINK = 4.0
_TIE = 4.0
"""How firmly a signal's weights on short and on long sources are held together."""


@dataclass(frozen=True)
class Recipe:
    signals: Directions
    leniency: float
    """How much a summary's sound sentences outweigh its unsound ones. At 1, a third of them are flagged."""
    translated: Directions | None = None


@dataclass(frozen=True)
class Case:
    example: Example
    readings: Sequence[Reading]

    def supports(self, reading: Reading) -> bool:
        """Whether the set's makers found this statement of the claim supported."""
        if len(self.readings) == 1 or self.example.supported:
            return self.example.supported
        text = reading.statement.text
        faults = (" ".join(fault.split()) for fault in self.example.faults)
        return not any(fault[:30] in text or fault[-30:] in text or text[:40] in fault for fault in faults)


def fit(cases: Sequence[Case], recipe: Recipe) -> Weights:
    alone = Weights(
        statement=_scale(cases, recipe.signals, recipe.leniency),
        translated=_scale(cases, recipe.translated, recipe.leniency) if recipe.translated else None,
        several={},
    )
    each = [([r.log_odds(alone) for r in case.readings], case.example.supported) for case in cases]
    rows = [(summed_up(odds), truth) for odds, truth in each if len(odds) > 1 and abs(min(odds)) < CERTAIN]
    names = list(rows[0][0])
    values = np.array([list(row.values()) for row, _ in rows])
    penalty = np.diag([0.0 if name == "constant" else 1.0 for name in names])
    signs = [{"weakest": 1, "mean": 1}.get(name, 0) for name in names]
    found = _regress(values, np.array([truth for _, truth in rows]), np.ones(len(rows)), penalty, signs)
    return alone.model_copy(update={"several": dict(zip(names, found.round(4).tolist(), strict=True))})


def _scale(cases: Sequence[Case], directions: Directions, leniency: float) -> Scale:
    rows = [
        (reading, (case.example.dataset, case.supports(reading)))
        for case in cases
        for reading in case.readings
    ]
    # Each public set counts alike, and within it both answers, so that one threshold serves them all.
    emphasis = {("ragtruth_summ", True): leniency, (LEGAL, True): _LEGAL, (LEGAL, False): _LEGAL}
    sizes = Counter(group for _, group in rows)
    rows = [(reading, group) for reading, group in rows if reading.settled is None]
    values = np.array([[1.0, *(reading.signals[name] for name in directions)] for reading, _ in rows])
    long = np.array([[breadth(reading.statement)] for reading, _ in rows])
    centre, spread = values.mean(axis=0), values.std(axis=0)
    centre[0], spread[spread < 0.25] = 0, 0.25
    standard = (values - centre) / spread
    shrunk = np.diag([0.0] + [1.0] * len(directions))
    penalty = np.kron([[_SHRINK + _TIE, -_TIE], [-_TIE, _SHRINK + _TIE]], shrunk).astype(np.float64)
    found = (
        _regress(
            np.hstack([standard * (1 - long), standard * long]),
            np.array([truth for _, (_, truth) in rows]),
            np.array([_WEIGHT_PER_CLASS * emphasis.get(group, 1) / sizes[group] for _, group in rows]),
            penalty,
            [0, *directions.values()] * 2,
        ).reshape(2, -1)
        / spread
    )
    found[:, 0] -= found @ centre
    return Scale(weights=dict(zip(["constant", *directions], found.T.round(4).tolist(), strict=True)))


def _regress(values: Array, truths: Array, weights: Array, penalty: Array, signs: Sequence[int]) -> Array:
    def loss(coefficients: Array) -> tuple[float, Array]:
        odds, pull = values @ coefficients, penalty @ coefficients
        total = weights @ (np.logaddexp(0, odds) - truths * odds) + coefficients @ pull / 2
        return float(total), values.T @ (weights * (expit(odds) - truths)) + pull

    bounds = [(0 if sign > 0 else None, 0 if sign < 0 else None) for sign in signs]
    return np.asarray(minimize(loss, np.zeros(len(signs)), jac=True, bounds=bounds, method="L-BFGS-B").x)
