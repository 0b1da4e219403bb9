import json
from collections import Counter

import pytest

import evaluators
from benchmarks.large_decision import large_decision
from evaluators.judges.rules import RulesJudge
from tests.citations import faults, parties, teachings


@pytest.fixture(scope="module")
def reports(real_runs):
    return {name: evaluators.evaluate(json.loads(json.dumps(data))) for name, data in real_runs.items()}


@pytest.mark.parametrize(
    ("name", "blocks", "teachings", "citations", "unfolded", "folded", "deduction"),
    [
        ("AHANT", 264, 4, 38, 31, 33, -5),
        ("CASS", 248, 3, 14, 0, 11, -15),
        ("347", 60, 2, 4, 4, 4, 0),
        ("351", 48, 1, 4, 3, 4, 0),
    ],
)
def test_known_values(reports, name, blocks, teachings, citations, unfolded, folded, deduction):
    report = reports[name]
    step = report.native["blockCitationValidation"]
    assert sum(bool(block.id) for block in report.documents[0].blocks) == blocks
    assert len(report.items) == teachings
    assert (step["citationsTested"], step["citationsPassing"], step["deduction"]) == (
        citations,
        folded,
        deduction,
    )
    assert report.metrics["block_accuracy_exact"] == unfolded / citations
    assert report.metrics["completeness"] == 1
    assert (report.metrics["reconstructability"], report.native["reconstructabilityTest"]["deduction"]) == (
        None,
        0,
    )
    assert report.native["validationStatsCheck"]["status"] == "PASS"


def test_a_decision_without_teachings_passes_without_a_score(reports):
    report = reports["352"]
    assert (report.status, report.score, report.native["confidence"]) == ("passed", None, "LOW")
    assert len(report.documents[0].blocks) == 51
    assert set(report.metrics.values()) == {None}


def test_all_eight_failures_are_altered_quotes(reports):
    examples = [
        e for report in reports.values() for e in report.native["blockCitationValidation"]["examples"]
    ]
    assert [example["test"] for example in examples] == ["snippet_altered"] * 8


def test_only_dropped_words_and_pleadings_are_flagged(reports):
    flags = [
        (name, finding.check, finding.severity, finding.evidence[0].block[-3:])
        for name, report in reports.items()
        for item in report.items
        for finding in item.findings
        if finding.flags
    ]
    assert flags == [
        ("AHANT", "snippet_altered", "medium", "176"),
        ("AHANT", "party_argument", "medium", "157"),
        ("CASS", "party_argument", "medium", "146"),
        ("CASS", "party_argument", "medium", "223"),
        ("CASS", "party_argument", "medium", "224"),
    ]


def test_subject_and_tags_come_from_the_run(reports):
    assert reports["AHANT"].subject == "ECLI:BE:AHANT:2024:ARR.20241210.1"
    assert reports["AHANT"].tags == reports["AHANT"].items[0].tags == {"language": "nl", "court": "AHANT"}


@pytest.mark.parametrize("fault", faults.FAULTS, ids=lambda fault: fault.__name__)
def test_planted_faults_are_found(real_runs, fault):
    trials = 20
    assert len(faults.misses(fault, real_runs.values(), trials)) <= (1 - faults.FAULTS[fault]) * trials + 1e-9


def test_the_rules_judge_is_sure_enough_of_the_teachings_that_it_backs_and_flags(corpus):
    counts = Counter()
    for (_, label, outcome), count in teachings.outcomes(corpus, RulesJudge()).items():
        counts[label, outcome] += count
    assert counts["wrong", "backed"] == 0
    assert counts["wrong", "flagged"] >= max(
        12, 0.85 * (counts["wrong", "flagged"] + counts["right", "flagged"])
    )


def test_the_rules_judge_is_sure_enough_of_a_partys_argument(corpus):
    counts = parties.flags(corpus, RulesJudge())
    found, mistaken = (
        counts[who, True] / (counts[who, True] + counts[who, False]) for who in ("party", "court")
    )
    assert found >= max(0.4, 0.85 * (found + mistaken))


def test_abstract_teachings_that_cite_the_courts_words_are_not_flagged(corpus):
    report = evaluators.evaluate(large_decision(corpus, "ECLI_BE_GBAPD_2022_DEC.20220202.2_NL.json"))
    assert [item.status for item in report.items] == ["unassessed"] * 6


def test_the_largest_decision_is_evaluated(corpus):
    report = evaluators.evaluate(large_decision(corpus))
    assert len(report.documents[0].blocks) == 5901
    assert report.metrics["block_accuracy"] == 1
