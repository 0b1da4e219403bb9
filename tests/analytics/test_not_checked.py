import pytest

from secondread.analytics.comparison import since
from secondread.analytics.error_rate import error_rate
from secondread.analytics.trends import trend
from secondread.export import export
from secondread.monitoring.alerts import raise_alerts, sentence
from secondread.server.access import call
from secondread.store.alerts import open_alerts
from secondread.store.reports.exports import Scope
from secondread.store.reports.writer import save
from secondread.store.stats.spot_checks import strata
from secondread.store.stats.trends import TrendFilter
from tests.analytics.making import batch, decide, item, keep, keys, report
from tests.analytics.test_compare import command, compared
from tests.monitoring.test_prometheus import exported


def reports(flagged, unchecked, score=None, count=12, prefix="s", queued=True):
    """Make reports of ten items each. What is neither flagged nor unchecked is backed."""

    def one(subject, n):
        if n < flagged:
            return item(f"{subject} {n}", "wrong")
        return item(f"{subject} {n}", assessed=n >= flagged + unchecked, queue_unchecked=queued)

    subjects = [f"{prefix}{number}" for number in range(count)]
    return [
        report(subject, score and score + number % 3, [one(subject, n) for n in range(10)])
        for number, subject in enumerate(subjects)
    ]


@pytest.mark.parametrize(
    ("before", "after", "verdict"),
    [
        (reports(5, 0), reports(1, 0), "better"),
        (reports(5, 0), reports(1, 4), "can't tell"),
        (reports(5, 4), reports(1, 4), "better"),
        (reports(5, 0, count=5), reports(1, 4, count=5), "can't tell"),
        (reports(1, 0, score=60), reports(1, 3, score=90), "can't tell"),
        (reports(1, 0, score=90), reports(1, 3, score=60), "worse"),
        # One flag among ten checked items, and then among two: unchecked items are no flags.
        (reports(1, 0), reports(1, 8), "can't tell"),
        (reports(1, 0), reports(3, 5), "worse"),
    ],
)
def test_a_run_in_which_less_was_checked_is_never_better(db, before, after, verdict):
    assert compared(db, before, after).verdict == verdict


def test_other_subjects_are_held_to_the_same(db):
    [old, *_] = keep(db, "a", reports(0, 0, score=60))
    [new, *_] = keep(db, "b", reports(0, 4, score=90, prefix="other"))
    with db.read() as session:
        outcome = since(session, old.run_id, new.run_id, "citations")
    assert (outcome.method, outcome.verdict, outcome.candidate_checked) == (
        "unpaired_scores",
        "can't tell",
        60,
    )


def test_a_flag_that_became_unchecked_is_not_fixed_and_the_command_says_so(tmp_path):
    for label, some in {"a": reports(5, 0), "b": reports(1, 4), "c": reports(0, 10)}.items():
        call(tmp_path / "db", save, batch(label, some))
    printed = command(tmp_path / "db", "a", "b").stdout
    assert "Less was checked" in printed and "went from 100% to 60%" in printed
    assert "Flagged before, now not checked: 48" in printed and "Newly fixed" not in printed
    nothing = command(tmp_path / "db", "a", "c")
    assert "nothing was checked" in nothing.stdout and "guards against nothing" in nothing.stderr


@pytest.mark.parametrize(
    ("measure", "value", "gain"), [("flagged", 100 / 6, 0), ("score", 91, 0), ("unchecked", 40, -1)]
)
def test_a_trend_counts_them_apart(db, measure, value, gain):
    keep(db, "a", reports(5, 0, score=60))
    keep(db, "b", reports(1, 4, score=90))
    whole = trend(db, TrendFilter(measure=measure))
    step = whole.latest_step("")
    assert (whole.estimate(step.after).value, step.gain) == (pytest.approx(value), gain)
    assert (step.after.unchecked, step.after.items) == (48, 120)


def test_the_error_rate_extrapolates_nothing_to_the_unchecked_items_in_the_queue(db):
    [saved] = keep(db, "run", reports(0, 4, count=1), spot_checks=1)
    known = keys(db, "run")
    for n in range(4, 10):
        decide(db, known[f"s0 {n}"], "approve")
    decide(db, known["s0 0"], "reject")
    rate = error_rate(strata(db, saved.run_id, "citations"))
    assert (rate.flagged.items, rate.unchecked.items, rate.drawn.items, rate.rest.items) == (0, 4, 6, 0)
    # One of ten is wrong, and three more may be. A person is given each, so none passes unnoticed.
    assert (rate.wrong.low, rate.wrong.high, rate.unnoticed.high) == (0.1, 0.4, 0)


def test_the_error_rate_lists_those_that_are_not_queued_beside_the_rest(db):
    [saved] = keep(db, "run", reports(1, 4, count=1, queued=False))
    rate = error_rate(strata(db, saved.run_id, "citations"))
    assert (rate.unchecked.items, rate.rest_unchecked.items, rate.rest_checked.items) == (0, 4, 5)


def test_prometheus_and_an_alert_say_how_much_was_not_checked(db):
    keep(db, "a", reports(1, 0, score=90))
    keep(db, "b", reports(1, 4, score=60))
    assert set(exported(db).splitlines()) >= {
        'secondread_latest_run_unchecked_ratio{kind="citations"} 0.4',
        'secondread_backlog_unchecked_items{kind="citations"} 48.0',
        'secondread_item_outcomes{kind="citations",status="unassessed"} 48.0',
        'secondread_item_outcomes{kind="citations",status="flagged"} 24.0',
    }
    raise_alerts(db)
    [alert] = open_alerts(db)
    assert sentence(alert).endswith("The share of items that were checked went from 100% to 60%.")


def test_an_export_warns_of_them_and_gives_the_reason(db, tmp_path):
    unchecked = item("one", assessed=False, details={"why_unchecked": "It is worded freely."})
    keep(db, "run", [report("a", items=[unchecked, item("two")])])
    done = export(db, Scope(run="run"), "verdicts", "jsonl", tmp_path)
    assert done.warnings == ["Items not checked and still unreviewed: 1 of 1."]
    first = done.path.read_text().splitlines()[0]
    assert '"verdict": "unassessed"' in first and '"why_unchecked": "It is worded freely."' in first
