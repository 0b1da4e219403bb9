import pytest
from hypothesis import given
from hypothesis import strategies as st

import evaluators
from evaluators.summaries.statements import split
from tests.summaries.texts import JUDGMENT, checks, evaluate, marked


def test_a_claim_without_a_full_stop_is_one_claim():
    report = evaluate("The appeal is dismissed", "The appeal is dismissed")
    assert (report.status, report.native["proof"]["faithfulness"]["total"]) == ("passed", 1)


def test_silence_is_not_support():
    report = evaluate("The fine is EUR 5,000.", "The appeal is dismissed. The appellant bears the costs.")
    assert (report.metrics["faithfulness"], report.status) == (0, "failed")
    assert "unsupported" in checks(report.items[0])


def test_a_changed_figure_is_marked_on_both_sides():
    report = evaluate("It has seven vessels. 📌 Revenue rose by 30% to EUR 48.5 million [p. 1].")
    item = report.items[1]
    assert item.findings[0].message == "Says 30%, the source says 25%."
    assert [item.text[start:end] for start, end in item.details["differs"]] == ["30%"]
    assert marked(report, item, "mismatch") == ["25%"]


def test_a_changed_year_is_caught_though_the_source_has_that_day_and_that_year_elsewhere():
    source = "Notice was given by a letter dated 5 May 2021. The lease began in 2014. Rent is due on 5 May."
    [finding] = evaluate("On 5 May 2014 notice was given by a letter.", source).items[0].findings
    assert finding.message == "Says 5 May 2014, the source says 5 May 2021."


def test_sources_are_inferred_with_their_pages_and_the_report_says_so():
    proof = evaluate("The board expects revenue to grow by 8% in 2026.").native["proof"]["grounding"]
    assert (proof["sentences"][0]["pages"], proof["inferred"]) == ([3], True)
    assert "inferred" in proof["note"]


def test_a_sentence_is_backed_only_if_each_of_its_claims_is():
    report = evaluate("Revenue rose by 25% to EUR 48.5 million; the chief executive resigned in disgrace.")
    assert [claim["result"] for claim in report.items[0].details["claims"]] == ["supported", "unassessed"]
    assert (report.items[0].status, report.metrics["checked"], report.score) == ("unassessed", 0, None)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Selon l'art. L. 12-3, le délai court. Il expire demain.", 2),
        ("Het vonnis d.d. 4 mei 2021 m.b.t. de huur blijft staan. Het beroep faalt.", 2),
        ("## Outcome\n- The appeal fails\n- Costs follow\n\n1. Nothing else", 3),
        ("Here is a short summary of the judgment you sent:\n\nIt fails.", 1),
        ("# Fined EUR 9,000\n\nIt fails.", 2),
        ("The landlord did not repair the roof of the shop for as long as five\r\nMonths. It leaked.", 2),
    ],
)
def test_sentences_are_found_in_prose_and_in_lists(text, expected):
    assert len(split(text)[0]) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Le recours est déclaré tardif et les frais ne sont pas dus.", 2),
        ("The lease was ended early, and the deposit is returned.", 2),
        ("The tenant of the shop and the landlord are both liable.", 1),
        ("The tenant argues that the roof was unsafe, and the rent was too high.", 1),
        ("The tenant must not: sublet the shop to others; keep animals in the shop.", 1),
    ],
)
def test_only_clauses_that_stand_alone_become_claims(text, expected):
    assert len(split(text)[0][0].claims) == expected


def test_a_citation_after_the_full_stop_belongs_to_the_sentence_before():
    first, second = split("**Revenue** rose. (Source: Text Node 5, Page 3) Costs fell [Node: 12].")[0]
    assert [(p.type, p.key, p.pages) for p in first.pointers] == [("node", "5", [3])]
    assert (first.whole.text, second.whole.text) == ("Revenue rose.", "Costs fell.")


PIECES = [
    "Revenue rose",
    " 25%",
    ". ",
    "\n",
    "\n\n- ",
    "; ",
    "(see Table 1)",
    "[p. 2]",
    "**",
    "# ",
    "é📌",
    "(",
]


@given(st.lists(st.sampled_from([*PIECES, "(Source: Section 2, Page 9)", " not ", "Figure 1"]), max_size=14))
def test_any_summary_gives_items_that_point_into_its_text(pieces):
    text = "".join(pieces)
    end = 0
    for item in evaluate(text).items:
        first, last = item.details["span"]
        assert text[first:last] == item.text
        assert first >= end
        assert all(0 <= a < b <= len(item.text) for a, b in item.details["differs"])
        end = last


def test_a_short_summary_is_held_to_its_length():
    report = evaluate("The landlord is ordered to pay the tenant EUR 42,500 in damages.", JUDGMENT)
    assert (report.status, report.native["proof"]["coverage"]["total"]) == ("passed", 1)


def test_a_long_summary_of_one_section_misses_the_others():
    report = evaluate("The company carried 1.9 million passengers in 2025. " * 20)
    assert report.metrics["coverage"] == 1 / 4  # 160 words
    missed = [f.message for f in report.findings if f.check == "node_missed" and f.flags]
    assert len(missed) == 3
    assert any("Financial results" in message for message in missed)


def test_recall_lists_the_facts_of_the_reference_that_are_missed():
    report = evaluate("Revenue rose by 25%.", reference="Revenue rose by 25%. The fleet has seven vessels.")
    assert report.metrics["context_recall"] == 0.5
    assert [f.message for f in report.findings if f.check == "fact_missed"] == [
        "The summary doesn't state: “The fleet has seven vessels.”"
    ]


def test_relevancy_follows_the_task_unless_it_is_a_bare_request():
    def relevancy(task):
        return evaluate("Revenue rose by 25%.", task=task).metrics["answer_relevancy"]

    assert relevancy("Please summarize this document in 100 words.") == relevancy("") == pytest.approx(1)
    assert relevancy("Summarize the revenue.") == pytest.approx(1)
    assert relevancy("Summarize the harbour inspections.") == pytest.approx(0.5)


def test_a_fingerprint_follows_content_and_not_position_or_id():
    sentence = "The board expects revenue to grow by 8% in 2026."
    alone = evaluate(sentence).items[0]
    assert evaluate(f"Revenue rose by 25%. {sentence}", id="other").items[1].fingerprint == alone.fingerprint
    assert evaluate(sentence, sentence).items[0].fingerprint != alone.fingerprint


def test_real_summaries_get_their_passages_and_are_not_faulted_for_being_short(corpus):
    from benchmarks.summaries_data import real_summaries

    summaries = real_summaries(corpus)
    assert len(summaries) == 10
    for data in summaries:
        report = evaluators.evaluate(data)
        assert report.items and all(item.marks and item.details["passages"] for item in report.items)
        assert report.status != "failed" and not any(finding.flags for finding in report.findings)


def test_the_numbering_of_markdown_runs_on_over_its_pages():
    source = "# Rules\n\n## Article 1\n\n1. Hives are registered.\f2. Colonies are treated."
    [passage] = evaluate("Colonies are treated.", source).items[0].details["passages"]
    assert (passage["name"], passage["page"]) == ("Article 1(2)", 2)
