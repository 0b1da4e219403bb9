import json

import pytest
from typer.testing import CliRunner

from secondread.analytics.comparison import ComparisonRequest, compare
from secondread.cli import app
from secondread.server.access import call
from secondread.store.reports.writer import save
from tests.analytics.making import batch, item, keep, report, scored

GOOD = [90, 95, 100, 85] * 3
BAD = [score - 10 - number % 3 for number, score in enumerate(GOOD)]


def compared(db, before, after):
    keep(db, "a", before)
    keep(db, "b", after)
    [kind] = compare(db, ComparisonRequest(baseline="a", candidate="b")).kinds
    return kind


def command(path, *arguments):
    return CliRunner().invoke(app, ["compare", *arguments, "--db", str(path)])


def test_subjects_on_one_side_or_incomplete_are_named_and_move_nothing(db):
    before = [*scored(GOOD), report("gone", 0), report("open", 100)]
    kind = compared(db, before, [*scored(BAD), report("new", 100), report("open", 0, status="incomplete")])
    # The differences are -10, -11 and -12, four times: -11 ± 2.201 × 0.853 / √12.
    assert (kind.verdict, kind.method, kind.n, kind.incomplete) == ("worse", "paired_scores", 12, 1)
    assert dict(kind.difference) == pytest.approx({"value": -11, "low": -11.542, "high": -10.458}, abs=1e-3)
    assert [one.subject for one in kind.only_baseline + kind.only_candidate] == ["gone", "new"]


def test_a_subject_is_paired_with_its_language_and_by_its_latest_report(db):
    french, dutch = {"language": "fr"}, {"language": "nl"}
    before = [report("s", 10, tags=french), report("s", 80, tags=french), report("s", 50, tags=dutch)]
    kind = compared(db, before, [report("s", 70, tags=french)])
    assert [(one.baseline_score, one.candidate_score) for one in kind.fell] == [(80, 70)]
    assert [(one.subject, one.language) for one in kind.only_baseline] == [("s", "nl")]


@pytest.mark.parametrize(("flagged", "verdict"), [(40, "worse"), (13, "can't tell"), (1, "better")])
def test_one_regulation_is_compared_by_its_items(db, flagged, verdict):
    def extraction(wrong):
        return [report("act", 90, [item(f"r{n}", "c" if n < wrong else None) for n in range(100)])]

    kind = compared(db, extraction(10), extraction(flagged))
    assert (kind.method, kind.verdict, kind.baseline) == ("item_rates", verdict, 10)
    assert kind.candidate == pytest.approx(flagged)


def test_without_scores_each_subjects_share_of_flags_is_paired(db):
    before, after = (scored([None] * 12, items=[item("a", check), item("b")]) for check in (None, "c"))
    kind = compared(db, before, after)
    assert (kind.method, kind.verdict, kind.difference.value) == ("paired_flags", "worse", 50)


def test_items_are_followed_through_renumbering_and_rewording_and_a_dropped_one_is_not_fixed(db):
    before = [item("stays wrong", "c", id="1"), item("mended", "c", id="2"), item("breaks", id="3")]
    before += [item("60 days", "c", id="4"), item("vanishes", "c", id="5")]
    after = [item("stays wrong", "c", id="2"), item("mended", id="3"), item("breaks", "c", id="1")]
    after += [item("30 days", id="4"), item("invented", "c", id="9")]
    kind = compared(db, [report("s", 50, before)], [report("s", 50, after)])
    texts = [
        {one.text for one in some.items} for some in (kind.newly_flagged, kind.newly_fixed, kind.dropped)
    ]
    assert texts == [{"breaks", "invented"}, {"mended", "60 days"}, {"vanishes"}]


def test_the_cause_counts_the_subjects_that_the_verdict_counts(db):
    wrong = [item("a", "c")]
    others = [report("no score", None, wrong), report("open", 0, wrong, status="incomplete")]
    before = [*scored(GOOD), report("gone", 0, wrong), report("no score", 90), report("open", 90)]
    after = [*scored(BAD[:3], items=wrong), *scored(BAD)[3:], report("new", 0, wrong), *others]
    kind = compared(db, before, after)
    assert (kind.n, [dict(one) for one in kind.checks]) == (
        12,
        [{"check": "c", "baseline": 0, "candidate": 3 / 12}],
    )


def test_the_command_is_a_gate(tmp_path):
    path = tmp_path / "gate.duckdb"
    for label, reports in {
        "good": scored(GOOD),
        "bad": scored(BAD, judge="llm"),
        "x": scored([1], "x"),
    }.items():
        call(path, save, batch(label, reports))
    worse = command(path, "good", "bad")
    assert worse.exit_code == 1
    assert "went from 92.5 to 81.5, on the same 12 subjects" in worse.stdout
    assert "The judge, settings or checks differ" in worse.stdout
    better = command(path, "2", "1", "--json")
    assert (better.exit_code, json.loads(better.stdout)["verdict"]) == (0, "better")
    assert "nothing in common" in command(path, "good", "x").stderr
    assert [command(path, "good", other).exit_code for other in ("missing", "1")] == [2, 2]
    assert command(tmp_path / "typo.duckdb", "good", "bad").exit_code == 3


def test_the_command_works_through_a_running_server(server, run):
    for label, scores in {f"{run} a": GOOD, f"{run} b": BAD}.items():
        call(server.db, save, batch(label, scored(scores)))
    result = command(server.db, f"{run} a", f"{run} b", "--json")
    assert (result.exit_code, json.loads(result.stdout)["kinds"][0]["candidate"]) == (1, 81.5)
