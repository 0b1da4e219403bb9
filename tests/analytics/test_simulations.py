"""The statistics keep their promises. `pytest -s` prints what was measured."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from secondread.analytics import intervals
from secondread.analytics.comparison import outcome_of
from secondread.analytics.error_rate import error_rate
from secondread.analytics.intervals import Sums
from secondread.store.stats.run_pairs import tallies
from secondread.store.stats.spot_checks import Stratum
from tests.analytics.making import keep, report

TRIALS, ITEMS, WRONG = 2000, 5000, 250


def simulated(chance, recall, spot_checks, reviewed=1.0):
    """The estimate for a run, and its true share of missed errors. Reviewers get to the errors first."""
    caught, false_alarms = chance.binomial(WRONG, recall), chance.binomial(ITEMS - WRONG, 0.03)
    missed, unflagged = WRONG - caught, ITEMS - caught - false_alarms
    found = chance.hypergeometric(missed, unflagged - missed, spot_checks)

    def read(wrong, items):
        done = round(items * reviewed)
        return {"items": items, "wrong": min(wrong, done), "right": done - min(wrong, done)}

    strata = [
        Stratum(flagged=True, **read(caught, caught + false_alarms)),
        Stratum(probability=spot_checks / unflagged, **read(found, spot_checks)),
        Stratum(items=unflagged - spot_checks),
    ]
    return error_rate(strata), missed / ITEMS


def coverage(trials):
    return min(
        np.mean([rate.wrong.low <= WRONG / ITEMS <= rate.wrong.high for rate, _ in trials]),
        np.mean([rate.unnoticed.low <= missed <= rate.unnoticed.high for rate, missed in trials]),
    )


@pytest.mark.parametrize("recall", [0.2, 0.6, 0.9])
def test_error_rate_intervals_cover_the_truth_and_are_narrow(recall):
    chance = np.random.default_rng(1)
    trials = [simulated(chance, recall, 200) for _ in range(TRIALS)]
    widest = max(rate.wrong.high - rate.wrong.low for rate, _ in trials)
    print(f"recall {recall}: covered {coverage(trials):.1%}, at most {100 * widest:.1f} points wide")
    assert coverage(trials) >= 0.93
    assert widest <= 0.10
    assert np.mean([rate.wrong.estimate for rate, _ in trials]) == pytest.approx(0.05, abs=0.002)


@pytest.mark.parametrize(("spot_checks", "reviewed"), [(200, 0.3), (20, 1.0), (3500, 1.0)])
def test_they_cover_it_after_a_biased_review_and_with_samples_of_any_size(spot_checks, reviewed):
    chance = np.random.default_rng(2)
    assert coverage([simulated(chance, 0.6, spot_checks, reviewed) for _ in range(500)]) >= 0.93


def verdicts(db, before, after):
    """Each row is a trial, stored as a kind of its own, so that one query of the store pairs them all."""
    keep(db, "template", [report("s")])
    with db.write() as session:
        for run, scores in ((2, before), (3, after)):
            session.execute(
                f"""INSERT INTO reports
                    SELECT reports.* REPLACE ({run * scores.size} + n AS id, {run} AS run_id, value AS score,
                        (n // {scores.shape[1]})::VARCHAR AS kind,
                        (n % {scores.shape[1]})::VARCHAR AS subject)
                    FROM reports, (SELECT unnest(string_split(?, ' '))::DOUBLE AS value,
                                          unnest(range({scores.size})) AS n)
                    WHERE id = 1""",
                [" ".join(map(str, scores.ravel().round(3).tolist()))],
            )
    with db.read() as session:
        found = [outcome_of(tally).verdict for tally in tallies(session, 2, 3)]
    assert len(found) == len(before)
    return np.array(found)


@pytest.mark.parametrize("subjects", [10, 100])
def test_equal_runs_are_seldom_called_different(db, subjects):
    chance = np.random.default_rng(3)
    before = chance.uniform(35, 65, (TRIALS, subjects))
    called = np.mean(verdicts(db, before, before + chance.normal(0, 10, before.shape)) != "can't tell")
    print(f"{subjects} subjects: equal runs called different {called:.1%}")
    assert called <= 0.06


def test_nor_are_they_when_most_scores_stay_and_a_few_jump(db):
    chance = np.random.default_rng(4)
    before, after = (np.where(chance.random((TRIALS, 40)) < 0.06, 49.0, 100.0) for _ in range(2))
    called = np.mean(verdicts(db, before, after) != "can't tell")
    print(f"rare jumps: equal runs called different {called:.1%}")
    assert called <= 0.06


def test_a_drop_of_five_points_is_found(db):
    chance = np.random.default_rng(5)
    before = chance.uniform(35, 65, (500, 100))
    found = np.mean(verdicts(db, before, before + chance.normal(-5, 10, before.shape)) == "worse")
    print(f"the drop was found {found:.1%}")
    assert found >= 0.95


@given(st.integers(1, 500), st.floats(0, 1))
def test_rates_agree_with_scipy(n, share):
    hits = round(share * n)
    test, ours = stats.binomtest(hits, n), intervals.rate(hits, n)
    assert (ours.low, ours.high) == pytest.approx(tuple(test.proportion_ci(method="wilson")), abs=1e-9)
    assert intervals.exact_limits(hits / n, n) == pytest.approx(tuple(test.proportion_ci()), abs=1e-6)


def test_unpaired_means_agree_with_scipy():
    before, after = np.array([90.0, 85, 100, 49, 95]), np.array([35.0, 49, 100, 60, 49, 35, 80])
    ours = intervals.mean_change(*(Sums(len(x), x.sum(), (x * x).sum()) for x in (before, after)))
    theirs = stats.ttest_ind(after, before, equal_var=False).confidence_interval()
    assert (ours.low, ours.high) == pytest.approx(tuple(theirs))
