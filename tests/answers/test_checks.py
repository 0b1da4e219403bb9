"""What is found about a statement at the place that it cites, and how it is mended."""

import json

import pytest

import evaluators
from evaluators.answers import EVALUATOR
from evaluators.correction import Decided, Fix, Original
from evaluators.judges import make_judge
from evaluators.judges.rules import RulesJudge
from tests.answers.authorities import (
    ALL,
    ARGUED,
    CONTEXTS,
    FEE,
    FRIST,
    HOBBY,
    LOGBOOK,
    PORTABLE,
    RAKU,
    REFUND,
    REGISTER,
    SMOKE,
    answered,
    checked,
    checks,
    citing,
    memo,
)
from tests.model_server import ModelServer, Status

KILNS = "Regulation (EU) 2031/417"


def suggested(item):
    return EVALUATOR.corrections.offer(item).suggested


@pytest.mark.parametrize(
    "marker",
    [
        "[3]",
        "[^3]",
        "[log-7]",
        "[Source 3]",
        "(source: log-7)",
        "【3】",
        "[doc3]",
        "[3][3]",
        "[3, 3]",
        "[3](https://example.org/a)",
        "[3, p. 4]",
        "[Source 3: Kiln rules]",
        "[cite: 3]",
        "<sup>3</sup>",
        r"\[3\]",
    ],
)
def test_a_marker_stands_for_its_context(marker):
    for text in (f"{LOGBOOK[:-1]} {marker}.", f"{LOGBOOK} {marker}"):
        report = answered(text)
        assert (report.status, [item.text for item in report.items]) == ("passed", [text])
        assert report.metrics["citation_recall"] == 1


@pytest.mark.parametrize("markers", ["[1][2]", "[1, 2]", "[1-2]"])
def test_each_of_several_markers_may_back_a_part(markers):
    [item] = answered(f"{REGISTER[:-1]}; t{FEE[1:-1]} {markers}.").items
    assert checks(item) == []
    assert [one["words"] for one in item.details["citations"]] == ["[1]", "[2]"]


def test_a_true_sentence_under_the_wrong_marker_is_flagged_and_mended():
    report = answered(f"{REGISTER[:-1]} [2]. {FEE[:-1]} [2].")
    assert list(map(checks, report.items)) == [["wrong_source"], []]
    assert suggested(report.items[0]).text == f"{REGISTER[:-1]} [1]."
    # Both statements are true, and one of the two citations backs its statement.
    assert report.metrics == {
        "faithfulness": 1, "citation_precision": 0.5, "citation_recall": 0.5, "checked": 1, "backed": 0.5
    }  # fmt: skip
    assert (report.status, report.score) == ("flagged", 50)


def test_a_further_marker_that_says_nothing_of_it_is_not_passed():
    [item] = answered(f"{LOGBOOK[:-1]} [2][3].").items
    assert item.status != "passed"


def test_a_marker_without_a_context_is_no_figure():
    [item] = answered(f"{FEE[:-1]} [7].").items
    assert checks(item) == ["authority_not_found"]
    assert item.findings[0].message.startswith("The marker [7] has no context: 3 contexts were given.")
    assert suggested(item).text == f"{FEE[:-1]} [2]."


def test_contexts_that_number_themselves_are_found_by_that_number():
    contexts = [{"id": 4, "text": FEE}, {"id": 9, "text": LOGBOOK}]
    items = answered(f"{LOGBOOK} [9] {FEE} [1]", contexts).items
    assert list(map(checks, items)) == [[], ["authority_not_found"]]


def test_a_statement_without_a_citation_is_noted_only_where_others_cite():
    cites, silent = answered(f"{REGISTER} [1] {FEE}"), answered(f"{REGISTER} {FEE}")
    assert [(f.check, f.severity) for f in cites.items[1].findings] == [("uncited", "low")]
    assert (cites.status, cites.metrics["citation_recall"]) == ("passed", 0.5)
    assert (silent.items[1].findings, silent.metrics["citation_recall"]) == ([], None)


@pytest.mark.parametrize(
    ("before", "after", "check"),
    [("30 days", "60 days", "number_changed"), ("shall register", "shall not register", "negation_changed")],
)
def test_a_changed_word_is_flagged_as_in_a_summary(before, after, check):
    [item] = answered(f"{REGISTER.replace(before, after)} [1]").items
    assert checks(item) == [check]


def test_a_sentence_that_is_built_anew_is_not_flagged_by_its_words():
    context = "The operator shall not engage another potter without prior written consent of the owner."
    [item] = answered(
        "An operator must get the owner's prior written consent before engaging another potter.", [context]
    ).items
    assert item.status == "unassessed"


def test_a_provision_is_checked_against_an_excerpt_only_as_far_as_that_shows_its_number():
    headed = [f"Article 1\n\n1. {REGISTER}", FEE]
    right, wrong, unknown = (
        answered(citing(sentence, place), headed).items[0]
        for sentence, place in [(REGISTER, "Article 1(1)"), (REGISTER, "Article 4(1)"), (FEE, "Article 1(2)")]
    )
    assert (right.status, checks(wrong), unknown.status) == ("passed", ["wrong_pinpoint"], "unassessed")


def test_a_case_that_no_context_knows_is_flagged():
    contexts = [{"title": "C-901/32", "text": PORTABLE}, FEE]
    known, absent = (answered(citing(PORTABLE, case), contexts).items[0] for case in ("C-901/32", "C-999/32"))
    assert (known.status, checks(absent)) == ("passed", ["authority_not_found"])


@pytest.mark.parametrize(
    ("sentence", "wrong", "right", "check"),
    [
        (HOBBY, "C-901/32, para. 7", "C-901/32, para. 6", "wrong_pinpoint"),
        (HOBBY, "*Raku Works* at [7]", "*Raku Works* at [6]", "wrong_pinpoint"),
        (LOGBOOK, "Art. 1 Abs. 2 KSR", "Art. 2 Abs. 1 KSR", "wrong_pinpoint"),
        (LOGBOOK, f"Article 7(1) of {KILNS}", f"Article 2(1) of {KILNS}", "pinpoint_not_found"),
        (SMOKE, "C-901/32, para. 5", "C-902/32, paragraph 5", "wrong_source"),
        (REFUND, f"Article 1(1) of {KILNS}", "Directive 2029/12/EU, Article 1(1)", "wrong_source"),
    ],
)
def test_the_right_place_is_suggested_in_the_writers_own_form(sentence, wrong, right, check):
    [item] = checked(citing(sentence, wrong)).items
    assert (checks(item), suggested(item).text) == ([check], citing(sentence, right))
    assert checked(citing(sentence, right)).status == "passed"


@pytest.mark.parametrize(
    ("text", "mended"),
    [
        (citing(FRIST, "§ 1 Abs. 1 SGB IX"), citing(FRIST, "§ 1 Abs. 1 BrOfG")),
        (f"Nach Art. 1 der Richtlinie 2029/12/EU gilt: {FRIST}", None),
        (citing(FRIST, "§ 1 zweiter Absatz BrOfG"), None),
        (f"*Raku Works* (C-901/32) shows that s{citing(SMOKE, 'para. 6')[1:]}", None),
        (citing(f"A{ARGUED[1:]}.", "C-901/32, para. 7"), None),
    ],
)
def test_a_mend_is_a_well_formed_and_true_citation_or_there_is_none(text, mended):
    [item] = checked(text, {name: ALL[name] for name in ("b.txt", "c.md", "d.md", "e.md")}).items
    assert (item.status, item.details["mended"].get("text")) == ("flagged", mended)


def test_a_true_figure_is_kept_where_the_statement_stands_elsewhere():
    other = "The authority may charge a fee of EUR 20 for each copy."
    [item] = answered(f"{FEE} [1]", [other, FEE]).items
    assert (checks(item), suggested(item).text) == (["wrong_source"], f"{FEE} [2]")


def corrected(text, decide):
    data = memo(text)
    original = Original(data, EVALUATOR.read(data))
    verdicts = decide(evaluators.evaluate(data, kind="answers").items)
    return original, verdicts, EVALUATOR.read(EVALUATOR.corrections.correct(original, verdicts).data).text


def test_a_pinpoint_in_a_footnote_is_mended_there():
    text = f"{PORTABLE}[^1] {HOBBY}[^2]\n\n[^1]: C-901/32, para. 5.\n[^2]: Ibid., para. 7.\n"
    original, [one], mended = corrected(
        text, lambda items: [Decided(items[1], 1, False, fix=suggested(items[1]))]
    )
    assert mended == text.replace("para. 7", "para. 6")
    again = EVALUATOR.corrections.recheck(original, one, RulesJudge(), EVALUATOR.settings())
    assert (checks(one.item), again.status) == (["wrong_pinpoint"], "passed")


def test_a_rejected_statement_takes_its_footnote_with_it():
    text = f"{PORTABLE}[^1] {SMOKE}[^2]\n\n[^1]: C-901/32, para. 5.\n[^2]: C-999/32, para. 1.\n"
    *_, mended = corrected(text, lambda items: [Decided(items[1], 1, False)])
    assert mended == f"{PORTABLE}[^1]\n\n[^1]: C-901/32, para. 5.\n"


def test_a_fix_of_a_footnote_that_the_statement_lacks_is_refused():
    fix = Fix(text=PORTABLE, attributes={"Footnote 9": "x"})
    with pytest.raises(evaluators.InputError, match="has no Footnote 9"):
        corrected(PORTABLE, lambda items: [Decided(items[0], 0, False, fix=fix)])


@pytest.mark.parametrize(
    "quote",
    [
        "“register the kiln with the competent authority”",
        '"[t]he owner shall register the kiln … within 30 days"',
        "“[The purchaser] shall register the kiln [...] within 30 days of purchase.”",
        "‘shall register[] the kiln (…) within 30 days’",
        "« register the **kiln** with the competent authority »",
    ],
)
def test_marked_omissions_and_brackets_are_allowed(quote):
    assert "quote_altered" not in checks(checked(f"The text reads {quote} (Art. 1(1) KSR).").items[0])


@pytest.mark.parametrize(
    "quote",
    [
        "“register the kiln with the local authority”",
        "“register the kiln within 30 days”",
        "‘the owner may register the kiln’",
        "„responsible authority“",
        "“[t]he owner shall … insure the kiln”",
        "“kilns are a menace to society”",
    ],
)
def test_other_words_in_quotation_marks_are_flagged(quote):
    assert "quote_altered" in checks(checked(f"The text reads {quote} (Art. 1(1) KSR).").items[0])


def test_the_sources_own_words_are_suggested_for_a_quotation():
    text = "Owners must “register the kiln with the local authority” (Art. 1(1) KSR)."
    assert suggested(checked(text).items[0]).text == text.replace("local", "competent")


def test_a_translated_quotation_is_not_checked():
    text = "Il faut « enregistrer le four auprès de l'autorité compétente » (art. 1er, par. 1, KSR)."
    assert checked(text).items[0].status == "unassessed"


@pytest.mark.parametrize(
    "text",
    [
        f"The Court held that {ARGUED} (C-901/32, para. 3).",
        f"In *Raku Works*, the Court of Justice ruled that {ARGUED}.",
        "According to the Court, a furnace in a garden must have a brick chimney (C-901/32, para. 4).",
        "Der EuGH hat entschieden, dass ein Ofen auf Rädern ein Fahrzeug ist (C-901/32, Rn. 3).",
    ],
)
def test_someone_elses_view_is_not_the_holding(text):
    assert checks(checked(text).items[0]) == ["not_the_holding"]


@pytest.mark.parametrize(
    "text",
    [
        f"The applicant submits that {ARGUED} (C-901/32, para. 3).",
        "The Court noted that the applicant was fined for not registering its furnace (C-901/32, para. 2).",
        f"The Court held that a{PORTABLE[1:-1]} (C-901/32, para. 5).",
    ],
)
def test_a_view_that_is_given_to_its_speaker_is_not_flagged(text):
    assert checks(checked(text).items[0]) == []


@pytest.mark.parametrize("view", ["raku submits", "Raku challenges this by arguing", "Raku infers from this"])
def test_a_partys_plea_within_the_reasoning_is_not_the_holding(view):
    sources = {"c.md": RAKU.replace(HOBBY, f"In the present case, {view} that a garden is no workshop.")}
    [item] = checked("The Court held that a garden is no workshop (C-901/32, para. 6).", sources).items
    assert checks(item) == ["not_the_holding"]


def test_a_partys_plea_is_never_backed_as_what_the_court_said():
    sources = {"c.md": RAKU.replace(HOBBY, "Raku submits that a garden is no workshop.")}
    [item] = checked("The Court said that a garden is no workshop (C-901/32, para. 6).", sources).items
    assert item.details["why_unchecked"].startswith("It speaks of the court, but paragraph 6")


def test_a_partys_words_without_a_speaker_are_not_backed():
    assert checked(f"A{ARGUED[1:]} (C-901/32, para. 3).").items[0].status != "passed"


def test_remarks_and_advice_are_not_judged():
    text = (
        f"Based on the provided context, t{FEE[1:]} The provided context does not mention appeals.\n\n"
        "## Next steps\n\nAsk the workshop for its logbook."
    )
    assert [item.status for item in answered(text).items] == ["passed"]


@pytest.mark.parametrize(("text", "contexts"), [("I am unable to tell.", CONTEXTS), (FEE, [])])
def test_a_refusal_or_an_answer_without_contexts_has_no_score(text, contexts):
    report = evaluators.evaluate({"answer": text, "contexts": contexts}, kind="answers")
    assert (report.status, report.score) == ("flagged", None)


def test_unchecked_statements_withhold_approval_unless_the_gate_is_relaxed():
    text = f"{REGISTER} [1] Paperwork at the outset is cheap. [2]"
    relaxed = answered(text, settings={"answers": {"gates": {"backed": 0.5}}})
    assert (answered(text).status, relaxed.status) == ("flagged", "passed")
    assert relaxed.native["decision"]["gatesRelaxed"] == ["backed"]


def test_a_judges_failure_is_no_pass_and_hides_no_absent_authority(tmp_path):
    with ModelServer() as server:
        server.respond = Status(400)
        judge = make_judge("llm", server.settings(tmp_path))
        report = answered(f"{REGISTER} [1] {FEE} [7]", judge=judge)
    assert (report.status, report.score) == ("incomplete", None)
    assert [item.status for item in report.items] == ["unassessed", "flagged"]


def test_the_real_ragas_run_is_read_with_few_flags(corpus):
    run = json.loads((corpus / "answers" / "ragas-eurlex-run.json").read_text("utf-8"))
    items = [item for sample in run["samples"] for item in evaluators.evaluate(sample).items]
    assert len(items) > 250
    assert sum(item.status == "flagged" for item in items) <= 0.02 * len(items)
