"""Structure, bookkeeping, sampling and the score."""

import pytest

import evaluators
from evaluators.citations import score
from tests.citations.building import RULE, entry, extraction

NAMES = ("block_accuracy", "completeness", "reconstructability", "relationships")


@pytest.mark.parametrize(
    ("per_mille", "expected"),
    [
        ((950, 950, 950, 950), (100, "PASS", "PROCEED")),
        ((949, 850, 900, 1000), (85, "PASS", "PROCEED")),
        ((849, 1000, 1000, 1000), (85, "REVIEW_REQUIRED", "FIX_PROMPT")),
        ((1000, 1000, 1000, 0), (85, "PASS", "PROCEED")),
        ((900, 900, 1000, 0), (75, "REVIEW_REQUIRED", "FIX_PROMPT")),
        ((700, 1000, 0, 1000), (65, "REVIEW_REQUIRED", "REVIEW_SAMPLES")),
        ((1000, 699, 1000, 1000), (49, "FAIL", "REVIEW_SAMPLES")),
        ((0, 0, 0, 700), (40, "FAIL", "REVIEW_SAMPLES")),  # 100 - 15 - 15 - 20 - 10
    ],
)
def test_rates_give_the_score_and_verdict(per_mille, expected):
    steps = [
        score.rated(name, [True] * n + [False] * (1000 - n)) for name, n in zip(NAMES, per_mille, strict=True)
    ]
    assert score.outcome(steps) == score.Outcome(*expected)


@pytest.mark.parametrize(
    ("per_teaching", "in_totals", "deduction"),
    [([0, 0], 0, 0), ([1], 1, 5), ([1, 1, 0, 0], 0, 5), ([1, 1, 0], 0, 10), ([0], 3, 10)],
)
def test_slips_deduct_by_number_and_spread(per_teaching, in_totals, deduction):
    assert score.bookkeeping(per_teaching, in_totals).deduction == deduction


def test_a_not_found_flag_is_checked_against_the_blocks():
    data = extraction()
    entry(data)["relationshipValidation"].update(
        provisionsValidated=0, provisionsNotFoundInCitations=["ART-1"]
    )
    data["extracted_output"]["metadata"]["validationSummary"].update(
        totalProvisionsValidated=0, totalProvisionsNotFound=1
    )
    report = evaluators.evaluate(data)
    assert [finding.check for finding in report.items[0].findings] == ["stats_mismatch"]
    assert (report.score, report.native["validationStatsCheck"]["spotCheckAccuracy"]) == (95, 0)


def test_a_report_that_only_small_faults_flag_says_so_itself():
    report = evaluators.evaluate(extraction(cites=[(2, RULE + "§")], text=RULE))
    assert (report.status, report.items[0].status) == ("failed", "passed")
    assert [(finding.check, finding.flags) for finding in report.findings] == [("small_faults", True)]


def test_each_further_kind_of_structural_failure_costs_five():
    data = extraction(teachings=4, text=RULE)
    output = data["extracted_output"]
    damages = [
        lambda: entry(data, 0).update(citations=[]),
        lambda: entry(data, 1)["citations"][0].pop("relevantSnippet"),
        lambda: entry(data, 1)["relationshipValidation"].pop("decisionsValidated"),
        lambda: entry(data, 2).update(teachingId="T9"),
        lambda: output["metadata"].update(totalTeachings=7),
        lambda: output["metadata"].pop("validationSummary"),
    ]
    for damage, expected in zip(damages, [20, 15, 10, 5, 0, 0], strict=True):
        damage()
        report = evaluators.evaluate(data)
        assert (report.status, report.score, report.native["completenessTest"]) == ("failed", expected, None)
    assert [item.status for item in report.items] == ["flagged", "flagged", "flagged", "passed"]


def test_a_teaching_answered_twice_is_one_flagged_item():
    data = extraction()
    data["extracted_output"]["legalTeachings"] *= 2
    report = evaluators.evaluate(data)
    assert (report.score, [item.status for item in report.items]) == (20, ["flagged"])
    assert not any(finding.flags for finding in report.findings)


def test_sampling_is_seeded_and_leaves_the_rest_unassessed():
    data = extraction(teachings=12, cites=[(2, RULE[start:]) for start in range(5)], text=RULE)

    def sampled(seed):
        return evaluators.evaluate(data, settings={"citations": {"sampling": True, "seed": seed}})

    report = sampled(1)
    assert report.native["blockCitationValidation"]["citationsTested"] == 7 * 3
    assert [i.id for i in report.items if i.status == "passed"] == report.native["samplingStrategy"][
        "sampledTeachingIds"
    ]
    assert sum(item.status == "unassessed" for item in report.items) == 5
    assert report.native == sampled(1).native
    assert [item.status for item in report.items] != [item.status for item in sampled(2).items]
    assert evaluators.evaluate(data).native["blockCitationValidation"]["citationsTested"] == 12 * 5
