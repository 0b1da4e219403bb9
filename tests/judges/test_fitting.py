import pytest

from benchmarks.fit_judges import RECIPES, read_cases
from benchmarks.fitting import validation
from evaluators.judges.weights import shipped


@pytest.mark.parametrize("name", ["rules", "local"])
def test_no_shipped_weight_counts_a_signal_the_wrong_way(name):
    weights = shipped(name).statement.weights
    signals = RECIPES[name].signals
    assert min(direction * end for signal, direction in signals.items() for end in weights[signal]) >= 0


def test_the_rules_judges_shipped_figures_are_what_cross_validation_gives(corpus):
    cases = read_cases("rules", None)
    measured = validation.accuracy(cases, validation.held_out(cases, RECIPES["rules"]))
    assert {entry.dataset: entry.balanced_accuracy for entry in measured} == pytest.approx(
        {entry.dataset: entry.balanced_accuracy for entry in shipped("rules").accuracy}, abs=0.015
    )
