import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import evaluators
from tests.citations.building import COSTS, FACTS, RULE, block, entry, extraction, findings, marked


def quoting(quote, number=2):
    return extraction(cites=[(number, quote)])


def test_a_sound_extraction_scores_100():
    report = evaluators.evaluate(extraction())
    assert (report.status, report.score, report.findings, report.items[0].findings) == ("passed", 100, [], [])
    assert marked(report, "cited") == marked(report, "snippet") == [RULE]
    assert report.items[0].details["citations"] == [
        {"block": block(2), "label": "2", "snippet": RULE, "ok": True}
    ]
    assert report.items[0].details["provisions"] == [
        {"name": "article 31, Code fictif", "found": True, "block": block(2)}
    ]


def test_typography_is_folded_unless_the_setting_says_otherwise():
    data = quoting(unicodedata.normalize("NFD", RULE).replace("'", "’").replace(" le ", "\n le\u00a0"))
    report = evaluators.evaluate(data)
    assert (report.metrics["block_accuracy"], report.metrics["block_accuracy_exact"]) == (1, 0)
    strict = evaluators.evaluate(data, settings={"citations": {"exact_match": True}})
    assert (strict.metrics["block_accuracy"], strict.status) == (0, "failed")


@pytest.mark.parametrize(
    ("quote", "severity"),
    [
        (RULE + ".§", "low"),
        (RULE[:70] + "…", "low"),
        ("[…] " + RULE[10:], "low"),
        (RULE[:63] + "...", "low"),
        (f"{RULE} {COSTS}", "low"),
        (f"{FACTS} {RULE}", "low"),
        (RULE.replace("préavis", "preavis"), "low"),
        (RULE.lower(), "low"),
        (RULE.replace(" par écrit", ""), "medium"),
        (RULE.replace("bailleur", "locataire"), "medium"),
        (RULE.replace(" de 30 jours", ""), "medium"),
        (RULE + " Il doit en outre une indemnité complète.", "medium"),
        (RULE.replace("30", "60"), "high"),
        (RULE.replace("30", "3,0"), "high"),
        (RULE.replace("30", "quinze"), "high"),
        (RULE.replace("31", "31bis"), "high"),
        (RULE[: RULE.index("30")] + "45", "high"),
        (RULE.replace("ne peut pas", "peut"), "high"),
        (RULE.replace("notifié", "non notifié"), "high"),
    ],
)
def test_an_altered_quote_is_graded_by_its_harm(quote, severity):
    (finding,) = findings(quoting(quote))
    assert (finding.check, finding.severity) == ("snippet_altered", severity)
    assert finding.suggestion in RULE


OWED = "{} par le preneur au bailleur pour chaque mois de retard, soit {}."


@pytest.mark.parametrize(
    ("written", "quoted", "severity"),
    [
        *(
            ((f"{figure} euros dus", "tout"), ("30 euros dus", "tout"), "high")
            for figure in ("130", "1.30", "-30", "−30", "1,30")
        ),
        (("Dus", "EUR 5,000"), ("Dus", "EUR 5"), "high"),
        (("Dus", "EUR 5 000"), ("Dus", "EUR 5"), "high"),
        (("Dus", "-30 euros"), ("Dus", "30 euros"), "high"),
        (("Dus", "1.30 euros"), ("Dus", "130 euros"), "high"),
        (("Dus", "3.000 euros"), ("Dus", "3 000 euros"), "low"),
        (("Dus", "C-300 inclus"), ("Dus", "C 300 inclus"), "low"),
        (("Dus", "EUR 5,000"), ("Dus", "EUR 5…"), "low"),
        (("Indus", "tout"), ("dus", "tout"), "low"),
    ],
)
def test_part_of_a_figure_or_of_the_first_word_is_an_altered_quote(written, quoted, severity):
    text = OWED.format(*written)
    (finding,) = findings(extraction([text], [(1, OWED.format(*quoted)[:-1])]), "snippet_altered")
    assert (finding.severity, finding.suggestion.rstrip(".")) == (severity, text[:-1])


def test_a_changed_month_is_a_changed_number():
    text = "Le congé notifié au preneur le 5 mai 2021 par simple courrier reste dépourvu de tout effet."
    data = extraction([text], [(1, text.replace("mai", "juin"))])
    assert findings(data, "snippet_altered")[0].severity == "high"


def test_a_changed_number_is_shown_and_marked():
    report = evaluators.evaluate(quoting(RULE.replace("30", "60")))
    (finding,) = report.items[0].findings
    assert finding.suggestion == RULE
    assert [(c.output.strip(), c.source.strip()) for c in finding.difference if c.output != c.source] == [
        ("60", "30")
    ]
    assert marked(report, "mismatch") == ["30"]


@pytest.mark.parametrize("quote", [RULE, RULE.replace(" par écrit", "")])
def test_a_quote_from_another_block_suggests_that_block(quote):
    (finding,) = findings(quoting(quote, 1), "snippet_wrong_block")
    assert (finding.message, finding.suggestion) == ("The quote is in block 2, not 1.", block(2))


def test_an_invented_quote_is_not_found():
    (finding,) = findings(
        quoting("Le juge peut toujours accorder au débiteur malheureux des délais de grâce.")
    )
    assert (finding.check, finding.severity) == ("snippet_not_found", "high")


@pytest.mark.parametrize(
    "name", ["block-002", block(2).replace("002", "02"), "ECLI:BE:DEMO:2020:X:block-002"]
)
def test_a_malformed_id_is_named_with_the_right_one(name):
    data = extraction()
    entry(data)["citations"][0]["blockId"] = name
    assert findings(data, "block_id_format")[0].suggestion == block(2)


def test_a_short_quote_passes_with_a_low_finding():
    report = evaluators.evaluate(quoting(RULE[:30]))
    assert (report.score, [f.check for f in report.items[0].findings]) == (100, ["snippet_length"])


def test_a_repeated_block_id_may_mean_either_block():
    data = extraction()
    data["blocks"][0]["blockId"] = block(2)
    assert evaluators.evaluate(data).score == 100


def test_the_fingerprint_outlives_a_renumbering_but_not_another_quote():
    def fingerprint(data):
        return evaluators.evaluate(data).items[0].fingerprint

    assert fingerprint(extraction()) == fingerprint(extraction([RULE, FACTS], [(1, RULE)]))
    assert fingerprint(extraction()) != fingerprint(quoting(RULE[:80]))


@given(st.integers(0, len(RULE)), st.integers(0, 30), st.text(max_size=12), st.integers(1, 4))
def test_any_damage_leaves_spans_inside_their_blocks(start, length, noise, number):
    report = evaluators.evaluate(quoting(RULE[:start] + noise + RULE[start + length :], number))
    lengths = {block.id: len(block.text) for block in report.documents[0].blocks}
    (item,) = report.items
    for span in [*(mark.span for mark in item.marks), *(s for f in item.findings for s in f.evidence)]:
        assert 0 <= span.start <= span.end <= lengths[span.block]
    assert item.details["citations"][0]["ok"] or item.findings


def test_half_a_character_at_the_end_of_a_quote_is_a_stray():
    report = evaluators.evaluate(quoting(RULE + "\ud83d"))
    assert "is off at one end only" in report.model_dump_json()
