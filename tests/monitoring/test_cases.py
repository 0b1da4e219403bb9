import pytest

from secondread.monitoring.alerts import raise_alerts
from secondread.monitoring.cases import alert_cases
from secondread.store.stats.overview import run_figures
from tests.analytics.making import item, keep, report, scored

GOOD, BAD = [90, 95, 100] * 4, [60, 70, 65] * 4


def case_of_b(db, **runs):
    for label, reports in runs.items():
        keep(db, label, reports)
        raise_alerts(db)
    return next(case for case in alert_cases(db, run_figures(db)) if case.alerts[0].run == "b")


@pytest.mark.parametrize(
    ("later", "recovered_in"),
    [
        pytest.param([scored(GOOD)], "0", id="back"),
        pytest.param([scored(BAD)] * 4 + [scored(GOOD)], "4", id="back at last"),
        pytest.param([scored(GOOD), scored(BAD)], "0", id="back, and a new drop"),
        pytest.param([scored([score + 9 for score in BAD])], None, id="half way"),
        pytest.param([scored(GOOD, judge="llm")], None, id="by another judge"),
        pytest.param([scored([100], "other")], None, id="nothing in common"),
    ],
)
def test_a_drop_is_mended_by_a_run_that_is_back_at_the_earlier_level(db, later, recovered_in):
    case = case_of_b(db, a=scored(GOOD), b=scored(BAD), **{str(n): run for n, run in enumerate(later)})
    assert (case.recovered_in, case.mended) == (recovered_in, recovered_in is not None)


@pytest.mark.parametrize(("checked_before", "mended"), [(False, True), (True, False)])
def test_a_drop_is_not_mended_by_checking_less_than_before_it(db, checked_before, mended):
    runs = {"a": (GOOD, checked_before), "b": (BAD, True), "c": (GOOD, False)}
    made = {
        label: scored(scores, items=[item("x"), item("y", assessed=checked)])
        for label, (scores, checked) in runs.items()
    }
    assert case_of_b(db, **made).mended == mended


def test_critical_reports_are_mended_subject_by_subject(db):
    failed = [report(name, 0, status="failed") for name in "xyz"]
    case = case_of_b(db, b=failed, c=[report("x", 90), report("y", 90, status="incomplete"), failed[2]])
    assert (case.critical, case.critical_mended, case.mended) == (3, 1, False)
    assert not case_of_b(db, d=[report("y", 90), report("z", 90, judge="llm")]).mended
    assert case_of_b(db, e=[report("z", 90)]).mended
