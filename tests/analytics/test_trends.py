from datetime import date

import pytest

from secondread.analytics.trends import check_trends, trend, unsplit
from secondread.review.people import Person
from secondread.store.reviews.bulk import bulk_review
from secondread.store.stats.overview import run_figures
from secondread.store.stats.trends import ChartPoint, TrendFilter, reports_behind
from secondread.ui.insights.trend_chart import size, trend_figure
from tests.analytics.making import decide, item, keep, keys, report, scored


def values(db, **wanted):
    whole = trend(db, TrendFilter(**wanted))
    return {name: [round(whole.estimate(p).value, 1) for p in line] for name, line in whole.lines.items()}


def test_a_missing_score_is_left_out_and_a_day_without_runs_is_a_gap(db):
    keep(db, "Monday", scored([100, 50, None], kind="summaries"), day="2026-03-02")
    keep(db, "Wednesday", scored([80], kind="summaries"), day="2026-03-04")
    whole = trend(db, TrendFilter(by="day"))
    figure = trend_figure(whole)
    assert figure.data[0].y == (75, None, 80)
    assert not figure.data[0].connectgaps
    assert size(whole, whole.lines[""][0]) == "2 of 3 reports"
    assert figure.layout.xaxis.ticktext[0] == "2 Mar<br>2 of 3"


def test_a_run_of_the_past_takes_its_place_by_date(db):
    keep(db, "new", scored([90]), day="2026-03-02")
    keep(db, "imported later", scored([40]), day="2025-03-02")
    assert values(db) == {"": [40, 90]}


def test_a_failed_judge_lowers_no_pass_rate_and_a_superseded_report_counts_nowhere(db):
    [old] = keep(db, "a", [report("old", 0, [item("x", "c")])])
    decide(db, keys(db, "a")["x"], "reject")
    keep(db, "a", [report("new", 100), report("open", status="incomplete")], replaces=[old.id])
    assert values(db) == values(db, measure="passed") == {"": [100]}
    assert values(db, measure="rejected") == {}
    assert run_figures(db)[0].rejected == 0


def test_filters_and_splits(db):
    french = report("a", 80, tags={"language": "fr", "court": "CASS"}, metrics={"coverage": 0.5})
    dutch = report("b", 60, tags={"language": "nl"}, judge="llm", metrics={"coverage": None})
    keep(db, "one", [french, dutch], version="v1")
    keep(db, "two", [report("c", 10, kind="summaries")], version="v2")
    assert values(db, split="kind") == {"citations": [70], "summaries": [10]}
    assert values(db, split="version") == {"v1": [70], "v2": [10]}
    assert values(db, kind="citations", split="court") == {"CASS": [80], "not given": [60]}
    assert unsplit(db, trend(db, TrendFilter(split="court"))).lines == trend(db, TrendFilter()).lines
    assert values(db, language="nl") == values(db, judge="llm") == {"": [60]}
    assert values(db, measure="metric.coverage", version="v1") == {"": [50]}
    assert values(db, court="' OR true --") == {}


def test_rule_types_are_those_of_the_items(db):
    duty, ban = {"rule_type": "duty"}, {"rule_type": "ban"}
    items = [item("a", "c", tags=duty), item("b", tags=duty), item("c", tags=ban)]
    keep(db, "one", [report("act", 90, items), report("other", 90, [item("d", tags=ban)])])
    wanted = TrendFilter(measure="flagged", split="rule_type")
    assert values(db, **dict(wanted)) == {"ban": [0], "duty": [50]}
    assert [r.subject for r in reports_behind(db, wanted, [ChartPoint(at=1, group="duty")], None, 9)[1]] == [
        "act"
    ]
    whole = trend(db, TrendFilter(measure="flagged", rule_type="ban"))
    assert check_trends(db, whole, 1)[1] == []


def test_a_verdict_counts_once_in_a_day_and_one_given_in_bulk_never(db):
    output = [report("a", 50, [item(name, "c") for name in "wxyz"])]
    keep(db, "morning", output)
    key = keys(db, "morning")
    decide(db, key["w"], "reject", supersedes=decide(db, key["w"], "approve").id)
    decide(db, key["x"], "approve")
    bulk_review(db, Person(name="lead"), [key["y"]], "approve")
    keep(db, "evening", output)
    assert values(db, measure="rejected") == {"": [50, 50]}
    [point] = trend(db, TrendFilter(measure="rejected", by="day")).lines[""]
    assert (point.sums.total, point.sums.n) == (1, 2)


def test_changes_of_version_judge_and_settings_are_marked_and_only_the_first_is_blamed(db):
    keep(db, "1", scored([90, 92] * 5), version="v1")
    keep(db, "2", scored([70, 72] * 5), version="v2")
    keep(db, "3", scored([10, 12] * 5, judge="llm"), version="v2")
    keep(db, "4", scored([10, 12] * 5, judge="llm", settings={"strict": True}), version="v2")
    keep(db, "5", scored([10, 12] * 5, judge="llm", settings={"strict": True}, version="2"), version="v2")
    whole = trend(db, TrendFilter())
    marks = [(mark.at, mark.version, mark.setup) for mark in whole.marks]
    setups = [(3, None, "other judge"), (4, None, "other settings"), (5, None, "updated checks")]
    assert marks == [(2, "v2", None), *setups]
    assert (whole.worst_step().after.at, whole.worst_step().change.value) == (2, pytest.approx(-20))
    assert not whole.latest_step("").comparable


def test_a_growing_finding_is_told_from_a_common_one_and_leads_to_its_reports(db):
    def output(moved):
        return [
            report(f"s{n}", n, [item("a", "common"), item("b", "new" if n < moved else None)])
            for n in range(30)
        ]

    keep(db, "before", output(1), day="2026-03-01")
    keep(db, "after", output(15), day="2026-03-02")
    whole, day = trend(db, TrendFilter(by="day")), date(2026, 3, 2)
    found = [(one.check, one.before, one.now, one.direction) for one in check_trends(db, whole, day)[1]]
    assert found == [("common", (30, 30), (30, 30), 0), ("new", (1, 30), (15, 30), 1)]
    total, worst = reports_behind(db, whole.wanted, [ChartPoint(at=day)], "new", 2)
    assert (total, [(one.subject, one.run) for one in worst]) == (15, [("s0", "after"), ("s1", "after")])
