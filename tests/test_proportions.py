import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from evaluators.proportions import cohens_kappa, wilson_interval


@given(st.integers(0, 500), st.integers(1, 500), st.sampled_from([0.05, 0.01]))
def test_the_wilson_interval_is_scipys(hits, n, alpha):
    hits = min(hits, n)
    expected = binomtest(hits, n).proportion_ci(1 - alpha, method="wilson")
    assert wilson_interval(hits, n, alpha) == pytest.approx(tuple(expected), abs=1e-9)


def test_kappa_is_agreement_beyond_chance():
    # They agree on 70%. Chance gives 0.5 * 0.6 + 0.5 * 0.4 = 50%, so kappa is 0.2 / 0.5.
    assert cohens_kappa(35, 25, 30, 50) == pytest.approx(0.4)
    assert cohens_kappa(50, 50, 50, 50) is None
