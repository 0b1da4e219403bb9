"""Completeness, reconstructability and party arguments: the steps that ask the judge."""

import pytest

import evaluators
from evaluators.document import Block
from evaluators.judges import Claim, Failure
from evaluators.judges.rules import RulesJudge
from tests.citations.building import COSTS, FACTS, RULE, TEACHING, block, extraction, findings, marked


def test_citing_only_irrelevant_blocks_misses_the_rule():
    report = evaluators.evaluate(extraction(cites=[(1, FACTS)]))
    by_check = {finding.check: finding for finding in report.items[0].findings}
    assert by_check["block_missed"].suggestion == block(2)
    assert by_check["not_reconstructable"].certainty == 1
    assert marked(report, "suggested") == [RULE]
    assert report.native["reconstructabilityTest"]["examples"][0]["note"] == "INSUFFICIENT"


def test_repetition_need_not_be_cited():
    assert findings(extraction([RULE, FACTS, RULE], [(3, RULE)])) == []


def test_a_partys_words_need_not_be_cited():
    argument = "La demanderesse soutient que le congé lui est parvenu trop tard pour produire un effet."
    assert findings(extraction([argument, RULE], courtVerbatim=f"{argument} {RULE}")) == []


def test_a_sentence_that_a_page_header_cuts_is_one_sentence():
    texts = [RULE[:72], "Cour fictive, page 2", RULE[72:]]
    assert findings(extraction(texts, [(1, texts[0]), (3, texts[2])])) == []
    (finding,) = findings(extraction(texts, [(1, texts[0])]))
    assert (finding.check, finding.severity, finding.suggestion) == ("sentence_cut", "low", block(3))


def test_the_judge_finds_a_missed_block_that_the_teaching_does_not_quote():
    (finding,) = findings(extraction(cites=[(1, FACTS)], text=RULE, courtVerbatim=None), "block_missed")
    assert finding.suggestion == block(2)
    assert finding.certainty < 1


@pytest.mark.parametrize(
    ("passages", "is_party"),
    [
        (["Le moyen soutient que le congé était tardif."], True),
        (["Het middel voert aan dat de opzegging laattijdig was."], True),
        (["Selon la partie adverse, le délai n'a pas couru."], True),
        (["De verzoekende partij stelt dat de termijn niet liep."], True),
        (["L'appelant fait valoir ce qui suit :", "Le délai n'a pas couru."], True),
        (["# Griefs", "# Première branche", "Le délai n'a pas couru."], True),
        (["# IV.1. Thèse de la partie requérante", "Le délai n'a pas couru."], True),
        (["Standpunt van de partijen", "De termijn liep niet."], True),
        (["# Thèses des parties", "Appréciation", "Le délai n'a pas couru."], False),
        (["# Standpunt van de partijen", "# De termijn", "De termijn liep niet."], False),
        (["# Sur le moyen", "Le délai n'a pas couru."], False),
        (["Le moyen, qui soutient le contraire, manque en droit."], False),
        (["Het middel dat aanvoert dat de termijn liep, faalt naar recht."], False),
        (["L'employeur qui prétend avoir payé doit le prouver."], False),
        (["L'appelant soutient que le délai a couru. La cour constate qu'il n'en est rien."], False),
        (["L'appelant soutient que le délai a couru.", "Le délai ne court qu'après le congé."], False),
        (["Selon l'article 31, le délai ne court qu'après le congé."], False),
        (["A.2.1. Le délai de trente jours serait trop bref pour permettre au preneur de se reloger."], True),
        (
            ["B.2.1. Le délai de trente jours n'est pas trop bref pour permettre au preneur de se reloger."],
            False,
        ),
    ],
)
def test_the_rules_judge_tells_a_party_from_the_court(passages, is_party):
    blocks = [
        Block(id=str(n), text=text.removeprefix("# "), kind="h3" if text[0] == "#" else "p")
        for n, text in enumerate(passages)
    ]
    (answer,) = RulesJudge().judge([Claim(blocks[-1].text, blocks, question="party")])
    assert (answer.label == "supported") == (answer.probability > 0.5) == is_party


def test_a_heading_far_above_still_marks_a_pleading():
    texts = ["# Les griefs", *[FACTS] * 10, RULE, "# La décision de la Cour", COSTS]
    (finding,) = findings(extraction(texts, [(12, RULE), (14, COSTS)]))
    assert (finding.check, finding.evidence[0].block) == ("party_argument", block(12))


class FailingJudge(RulesJudge):
    def __init__(self, fails):
        self.fails, self.batches = fails, []

    def judge(self, claims):
        self.batches.append(claims)
        answers = super().judge(claims)
        return [Failure("timed out") if self.fails(c) else a for c, a in zip(claims, answers, strict=True)]


def test_a_decision_is_one_batch_with_nothing_asked_twice():
    judge = FailingJudge(lambda claim: False)
    evaluators.evaluate(extraction(teachings=3), judge=judge)
    assert [[(c.question, c.text) for c in batch] for batch in judge.batches] == [
        [("basis", TEACHING), ("party", RULE)]
    ]


@pytest.mark.parametrize("question", ["basis", "party"])
def test_a_failure_is_never_a_score(question):
    judge = FailingJudge(lambda claim: claim.question == question)
    report = evaluators.evaluate(extraction(text=RULE), judge=judge)
    assert (report.status, report.score, report.failures) == ("incomplete", None, ["timed out"])
    assert (report.items[0].status, report.native["verdict"]) == ("unassessed", None)
    assert "timed out" in report.items[0].details["why_unchecked"]
    assert report.metrics["block_accuracy"] == 1
    assert report.metrics["reconstructability"] == (None if question == "basis" else 1)


def test_a_failure_keeps_what_was_computed():
    data = extraction(cites=[(2, RULE.replace("30", "60"))])
    (item,) = evaluators.evaluate(data, judge=FailingJudge(lambda claim: True)).items
    assert (item.status, [finding.check for finding in item.findings]) == ("flagged", ["snippet_altered"])
