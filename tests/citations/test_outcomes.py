"""A teaching is backed, flagged or not checked, and only the first two count."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import evaluators
from evaluators.citations import score
from evaluators.judges import Judgment
from evaluators.judges.rules import RulesJudge
from tests.citations.building import COSTS, FACTS, RULE, TEACHING, block, extraction

REVERSED = "Le bailleur qui veut résilier le bail est dispensé de notifier au preneur un préavis écrit."


def evaluated(text, *others, judge=None, **fields):
    data = extraction(teachings=1 + len(others), **fields)
    for teaching, own in zip(data["legalTeachingsInput"], [text, *others], strict=True):
        teaching["text"] = own
    return evaluators.evaluate(data, judge=judge)


def test_a_teaching_in_the_courts_words_is_backed():
    report = evaluated(RULE)
    assert (report.items[0].status, report.items[0].details["why_unchecked"]) == ("passed", None)
    assert report.metrics["checked"] == report.metrics["reconstructability"] == 1
    assert report.native["confidence"] == "MEDIUM"


@pytest.mark.parametrize(
    "text",
    [
        TEACHING,
        REVERSED,
        "Toute rupture exige un avertissement formel, en vertu de la loi du 3 mai 1999.",
        f"{RULE} Cette règle vaut pour tout contrat.",
        "",
    ],
)
def test_a_freely_worded_teaching_is_not_checked_and_not_queued(text):
    report = evaluated(text)
    [item] = report.items
    assert (item.status, item.needs_reading, item.findings) == ("unassessed", False, [])
    assert item.details["why_unchecked"]
    assert [one["block"] for one in item.details["to_read"]] == [block(2)]
    assert (report.status, report.score, report.metrics["checked"]) == ("passed", 100, 0)
    assert (report.metrics["reconstructability"], report.native["confidence"]) == (None, "LOW")
    assert report.native["summary"].endswith("Teachings not checked against the court's words: 1.")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (RULE.replace("30 jours", "60 jours"), "Says 60 jours, the source says 30 jours."),
        (RULE.replace("ne peut pas", "peut"), "Leaves out a negation"),
        (f"Depuis 1999, tout congé est formel. {RULE.replace('30 jours', '60 jours')}", "Says 60 jours"),
    ],
)
def test_a_difference_in_the_courts_own_words_is_flagged(text, words):
    [item] = evaluated(text).items
    [finding] = item.findings
    assert (item.status, finding.check, finding.evidence[0].block) == (
        "flagged",
        "not_reconstructable",
        block(2),
    )
    assert words in finding.message


def test_an_uncited_block_that_only_shares_words_is_offered_for_reading():
    [item] = evaluated(TEACHING, cites=[(1, FACTS)], courtVerbatim=None).items
    assert item.status == "unassessed"
    assert [(one["block"], one["cited"]) for one in item.details["to_read"]] == [
        (block(1), True),
        (block(2), False),
    ]


def test_a_block_that_may_be_a_partys_withholds_the_tick_without_a_flag():
    report = evaluated(RULE, texts=[FACTS, "Griefs", RULE, COSTS], cites=[(3, RULE)])
    assert (report.items[0].status, report.metrics["reconstructability"]) == ("unassessed", None)
    assert report.items[0].details["why_unchecked"].startswith("Block 3 may give a party's argument.")


class Reader(RulesJudge):
    """Gives one answer on every teaching's basis, as sure as its probability says."""

    def __init__(self, label, probability):
        self.answer = Judgment(label, probability, "So it reads.")

    def judge(self, claims):
        answers = super().judge(claims)
        return [self.answer if c.question == "basis" else a for c, a in zip(claims, answers, strict=True)]


@pytest.mark.parametrize(
    ("label", "probability", "status"),
    [
        ("supported", 0.8, "passed"),
        ("supported", 0.6, "unassessed"),
        ("contradicted", 0.4, "unassessed"),
        ("contradicted", 0.05, "flagged"),
        ("not_stated", 0.2, "flagged"),
    ],
)
def test_a_judge_that_reads_decides_where_it_is_sure(label, probability, status):
    assert evaluated(TEACHING, judge=Reader(label, probability)).items[0].status == status


def test_the_rate_counts_the_checked_teachings_only():
    report = evaluated(RULE, RULE.replace("30", "60"), TEACHING, REVERSED)
    step = report.native["reconstructabilityTest"]
    assert (step["teachingsSampled"], step["teachingsSufficient"], step["reconstructabilityRate"]) == (
        4,
        1,
        50,
    )
    assert (report.status, report.score, report.metrics["checked"]) == ("flagged", 80, 0.5)


@given(st.lists(st.sampled_from(["SUFFICIENT", "PARTIAL", "INSUFFICIENT", "UNCHECKED"])))
def test_an_unchecked_teaching_moves_no_deduction_and_losing_a_tick_never_lowers_one(grades):
    before, added, ticked = (
        score.reconstructability([*grades, *more]) for more in ([], ["UNCHECKED"], ["SUFFICIENT"])
    )
    assert (added.deduction, added.level) == (before.deduction, before.level)
    assert added.deduction >= ticked.deduction
