import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluators.compare.difference import Difference
from evaluators.glossary.definitions import abbreviations, defined_terms
from evaluators.glossary.rewording import Reworded, Swap
from tests.firm.making import (
    KEEP,
    RESTORE,
    RTO,
    TEST,
    answer,
    evaluate,
    extraction,
    quoted,
    statuses,
    summary,
)
from tests.model_server import ModelServer

LONG = "recovery time objective"


def short(text):
    return text.replace(LONG, "RTO")


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Each bank sets a recovery time objective (RTO).", {"RTO": LONG}),
        ("It sets recovery time objectives (RTOs) yearly.", {"RTO": LONG}),
        ("the ‘recovery time objective’ (hereinafter the “RTO”)", {"RTO": LONG}),
        ("“RTO” means the recovery time objective set by the board.", {"RTO": LONG}),
        ("The DPO (data protection officer) advises.", {"DPO": "data protection officer"}),
        ("RTO\nRecovery Time Objective", {"RTO": "Recovery Time Objective"}),
        ("le délégué à la protection des données (DPD)", {"DPD": "délégué à la protection des données"}),
        ("nach der Datenschutz-Grundverordnung (DSGVO)", {"DSGVO": "Datenschutz-Grundverordnung"}),
        (
            "„AVG”: de algemene verordening gegevensbescherming;",
            {"AVG": "algemene verordening gegevensbescherming"},
        ),
        ("the European Parliament's Regulation (EU) 2016/679", {}),
        (
            "the Treaty on the Functioning of the European Union (TFEU)",
            {"TFEU": "Treaty on the Functioning of the European Union"},
        ),
        ("Each DPIA: a description of the processing, a list of risks", {}),
        ("each key risk indicator (KRI)", {"KRI": "key risk indicator"}),
        ("as is included in (II) above, for a fee (EUR)", {}),
    ],
)
def test_an_abbreviation_is_found_beside_the_words_that_it_spells(text, found):
    assert dict(abbreviations(text)) == found


def test_only_a_definition_of_a_few_words_makes_a_term():
    text = (
        "“Notice Period” means 30 days.\n“Fee” has the meaning given in Article 4.\n"
        "“Data” means any information that relates to a person who is or can be identified by anyone."
    )
    assert dict(defined_terms(text)) == {"Notice Period": "30 days"}


@pytest.mark.parametrize(
    "as_input",
    [
        lambda s, q: extraction((s, q), chunks=(q,)),
        lambda s, q: summary(s, source=[q, KEEP]),
        lambda s, q: answer(s, contexts=[q, KEEP]),
    ],
)
@pytest.mark.parametrize(("said", "source"), [(short(RESTORE), RESTORE), (RESTORE, short(RESTORE))])
def test_the_glossary_backs_a_statement_in_either_form(as_input, said, source):
    assert statuses(evaluate(as_input(said, source))) == ["unassessed"]
    assert statuses(evaluate(as_input(said, source), **RTO)) == ["passed"]
    assert statuses(evaluate(as_input(said, source), glossary={"RTO": "return to office"})) != ["passed"]


def test_a_source_that_uses_both_forms_is_met_in_each_passage():
    defines = "The board must approve the recovery time objective (RTO) of each system."
    source = (defines, short(RESTORE), TEST)
    rows = [(short(defines).replace(" (RTO)", ""), defines), (RESTORE, source[1]), (short(TEST), TEST)]
    assert statuses(evaluate(extraction(*rows, chunks=source))) == ["passed"] * 3
    assert statuses(evaluate(summary(*(said for said, _ in rows), source=source))) == ["passed"] * 3


def test_an_output_may_abbreviate_but_not_define_itself_into_being_right():
    defines = RESTORE.replace(LONG, f"{LONG} (RTO)")
    assert statuses(evaluate(summary(defines, short(TEST)))) == ["passed", "passed"]
    invented = RESTORE.replace(LONG, "regular test order (RTO)")
    assert "passed" not in statuses(evaluate(summary(invented, source=[short(RESTORE), KEEP])))
    redefined = evaluate(summary("“10 years” means 5 years.", KEEP.replace("5", "10")))
    assert redefined.items[-1].status == "flagged"


def test_a_term_with_two_meanings_and_a_quotation_are_left_alone():
    twice = ["It has a recovery time objective (RTO).", "It has a regional tax office (RTO).", RESTORE]
    assert statuses(evaluate(summary(short(RESTORE), source=twice))) == ["unassessed"]
    quotes = 'The policy says "the bank must restore each critical system within its RTO" in so many words.'
    assert statuses(evaluate(summary(quotes), **RTO)) == statuses(evaluate(summary(quotes))) != ["passed"]


@pytest.mark.parametrize(
    "as_input", [lambda said: extraction((said, TEST)), summary, lambda said: answer(said, contexts=[TEST])]
)
def test_evidence_and_fix_land_on_the_words_after_a_term(as_input):
    report = evaluate(as_input(short(TEST).replace("12", "24")), **RTO)
    item = report.items[0]
    [finding] = [finding for finding in item.findings if finding.flags]
    [(start, end)] = item.details["differs"]
    assert (finding.suggestion.replace(" [1]", ""), item.text[start:end]) == (short(TEST), "24 months")
    assert quoted(report, finding.evidence) == ["12 months"]


def test_a_house_term_that_hides_a_wrong_figure_is_flagged_whole():
    said = KEEP.replace("5 years", "the Archive Term")
    report = evaluate(extraction((said, KEEP)), glossary={"the Archive Term": "7 years"})
    [finding] = [finding for finding in report.items[0].findings if finding.flags]
    assert (finding.check, finding.suggestion) == ("number_changed", KEEP)


def test_a_model_is_asked_in_the_terms_of_the_source():
    said = "restore each critical system within its RTO"
    with ModelServer() as server:
        data = extraction((said, RESTORE))
        assert statuses(evaluate(data, **server.settings()))[0] == "flagged"
        assert statuses(evaluate(data, **server.settings(), **RTO))[0] == "passed"


@given(
    st.lists(st.tuples(st.sampled_from(["RTO", "a b c"]), st.sampled_from(["x", "y y y y"])), max_size=4),
    st.data(),
)
def test_a_difference_outside_the_terms_keeps_its_words(pairs, data):
    parts = [*pairs]
    parts.insert(data.draw(st.integers(0, len(pairs))), ("24", None))
    original, swaps = "", []
    for said, given_as in parts:
        swaps += [Swap(len(original), len(original) + len(said), given_as)] if given_as else []
        original += f"{said} "
    ours = Reworded(original, swaps)
    start = ours.text.index("24")
    found = ours.restored(Difference("figure", (start, start + 2), "24", None, "12"))
    assert found.finding(original, [], "high").suggestion == original.replace("24", "12")
