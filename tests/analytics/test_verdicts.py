"""What reviewers' verdicts say about the output, and about the flags."""

import pytest

from evaluators import Finding
from evaluators.report import Usage
from secondread.analytics.error_rate import error_rate
from secondread.analytics.flags import agreement, threshold_effect
from secondread.review.people import ForbiddenError, Person
from secondread.review.policy import Policy
from secondread.store.audit.verification import verify
from secondread.store.reviews.bulk import bulk_review
from secondread.store.reviews.queue import ItemFilter, count_items
from secondread.store.stats.flags import OpinionPair, check_precisions, opinion_pairs, risk_bands
from secondread.store.stats.spot_checks import Stratum, draw_spot_checks, strata
from secondread.store.stats.verdicts import StatsFilter
from secondread.store.stats.workload import backlogs, judge_use
from tests.analytics.making import decide, item, keep, keys, report

LEAD = Person(name="lead")


def rate_of(db, width=0.1):
    return error_rate(strata(db, 1, "citations"), width)


def test_unreviewed_flags_are_bounded_and_bulk_or_blind_verdicts_leave_them_so(db):
    keep(db, "a", [report("s", 50, [item(str(n), "c") for n in range(10)], status="failed")])
    key = keys(db, "a")
    for name, verdict in {"0": "reject", "1": "reject", "2": "approve", "3": "defer"}.items():
        decide(db, key[name], verdict)
    bulk_review(db, LEAD, [key["4"], key["5"]], "approve")
    db.policy = Policy(second_opinions=1)
    decide(db, key["6"], "reject")
    rate = rate_of(db)
    assert (rate.wrong.low, rate.wrong.high, rate.wrong.estimate) == (0.2, 0.9, None)
    assert (rate.flagged.in_bulk, rate.flagged.waits_as) == (2, "pending")


def test_items_opened_by_hand_are_facts_and_no_sample(db):
    keep(db, "a", [report("s", 100, [item(str(n)) for n in range(20)])])
    for name, verdict in {"0": "reject", "1": "approve", "2": "approve"}.items():
        decide(db, keys(db, "a")[name], verdict)
    missed = rate_of(db).unnoticed
    assert (missed.low, missed.high, missed.estimate) == (0.05, 0.9, None)


def test_drawing_as_many_spot_checks_as_it_asks_for_is_enough(db):
    keep(db, "a", [report("s", 100, [item(str(n)) for n in range(1000)])], spot_checks=0.01)
    before = rate_of(db)
    with pytest.raises(ForbiddenError):
        draw_spot_checks(db, Person(name="r", role="reviewer"), 1, "citations", 5)
    drawn = draw_spot_checks(db, LEAD, 1, "citations", before.more_spot_checks)
    assert 60 < drawn == before.more_spot_checks < 120
    assert count_items(db, ItemFilter(why="spot_check")) == before.drawn.items + drawn
    assert rate_of(db).more_spot_checks == 0
    spots = list(keys(db, "a", why="spot_check").values())
    for verdict, some in {"reject": spots[:4], "approve": spots[4:]}.items():
        bulk_review(db, LEAD, some, verdict, origin="sample")
    after = rate_of(db)
    assert after.unnoticed.estimate == pytest.approx(4 / len(spots))
    assert after.unnoticed.high - after.unnoticed.low <= 0.1
    assert after.drawn.made_up == len(spots)
    assert verify(db, None).problem is None


def test_spot_checks_drawn_at_different_rates_are_weighted():
    # 1,000 items at 10%, of which 20% are wrong, and 1,000 sound ones at 50%: 200 of 2,000.
    thin, thick = (
        Stratum(probability=0.1, items=100, wrong=20, right=80),
        Stratum(probability=0.5, items=500, right=500),
    )
    assert error_rate([thin, thick, Stratum(items=1400)]).wrong.estimate == pytest.approx(0.1)


def test_a_carried_verdict_counts_once_and_a_low_finding_earns_no_credit(db):
    both = item("both", "altered")
    both.findings.append(Finding(check="remark", severity="low", message=""))
    whole = report(
        "thin", 10, status="failed", findings=[Finding(check="coverage", severity="high", message="")]
    )
    output = [
        report("s", 50, [both, item("alarm", "altered", "medium"), item("unread", "party", "medium")]),
        whole,
    ]
    keep(db, "a", output)
    for name, verdict in {"both": "reject", "alarm": "approve", "report": "reject"}.items():
        decide(db, keys(db, "a")[name], verdict)
    keep(db, "b", output)
    found = {
        (one.check, one.judge): (one.upheld, one.reviewed) for one in check_precisions(db, StatsFilter())
    }
    assert found == {
        (None, None): (2, 3),
        (None, "rules"): (2, 3),
        ("altered", "rules"): (1, 2),
        ("coverage", "rules"): (1, 1),
    }
    # Five flags are work: the first run's four, and the unread one again. Medium is 55, high 85.
    bands = risk_bands(db, StatsFilter())
    assert [(t.skipped, t.lost, t.unknown) for t in (threshold_effect(bands, at) for at in (55, 56, 86))] == [
        (0, 0, 0),
        (3, 0, 2),
        (5, 2, 2),
    ]


def test_kappa():
    # Agreement 0.7; by chance 0.5 × 0.6 + 0.5 × 0.4 = 0.5.
    table = {(True, True): 20, (True, False): 5, (False, True): 10, (False, False): 15}
    cells = [OpinionPair(first_wrong=a, second_wrong=b, items=n, made_up=0) for (a, b), n in table.items()]
    assert agreement(cells).kappa.value == pytest.approx(0.4)
    assert agreement(cells[:1]).kappa is None


def test_a_ruling_hides_no_disagreement_and_an_undone_opinion_is_gone(db):
    db.policy = Policy(second_opinions=1)
    keep(db, "a", [report("s", 50, [item(name, "c") for name in ("ruled", "undone", "alone")])])
    key = keys(db, "a")
    for one in key.values():
        decide(db, one, "reject")
    decide(db, key["ruled"], "approve", "lead", supersedes=decide(db, key["ruled"], "approve", "second").id)
    decide(db, key["undone"], "reopen", "second", supersedes=decide(db, key["undone"], "reject", "second").id)
    assert opinion_pairs(db, StatsFilter()) == [
        OpinionPair(first_wrong=True, second_wrong=False, items=1, made_up=0)
    ]


def test_backlog_and_cost(db):
    usage = Usage(requests=2, prompt_tokens=100, cost=0.25)
    keep(db, "a", [report(name, 50, [item(name, "c")], judge="llm", usage=usage) for name in "xyz"])
    with db.write() as session:
        session.execute("UPDATE reports SET created_at = created_at - INTERVAL 8 DAY WHERE id = 1")
    decide(db, keys(db, "a")["z"], "defer")
    [backlog], [use] = backlogs(db, StatsFilter()), judge_use(db, StatsFilter(run=1))
    assert (backlog.waiting, backlog.older, backlog.deferred) == (2, [1, 1, 0], 1)
    assert (use.judge, use.prompt_tokens, use.cost, use.seconds) == ("llm", 300, 0.75, 1.5)
