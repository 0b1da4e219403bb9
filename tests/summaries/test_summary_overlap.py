import pytest
import sacrebleu
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from evaluators.summaries.checks.overlap import bleu, rouge_l
from tests.summaries.texts import evaluate

WORDS = ["the", "The", "court", "fine,", "EUR", "5,000.", "isn't", "re-opened", "a_b", "(art.", "3)", "25%"]
TEXTS = st.lists(st.sampled_from(WORDS), max_size=30).map(" ".join)


@given(TEXTS, TEXTS)
def test_both_agree_with_the_usual_tools_on_ascii(summary, reference):
    theirs = RougeScorer(["rougeL"]).score(reference, summary)["rougeL"].fmeasure
    assert rouge_l(summary, reference) == pytest.approx(theirs)
    assert bleu(summary, reference) == pytest.approx(
        sacrebleu.sentence_bleu(summary, [reference]).score / 100
    )


def test_bleu_of_one_changed_word():
    assert bleu("a b c d e", "a b c d f") == pytest.approx((4 / 5 * 3 / 4 * 2 / 3 * 1 / 2) ** 0.25)


@pytest.mark.parametrize(
    ("summary", "reference", "expected"),
    [
        ("dès", "dés", 0),
        ("expiré", "expire\u0301", 1),
        ("Η έφεση απορρίπτεται.", "Η έφεση απορρίπτεται.", 1),
        ("किताब", "कुतुब", 0),
        ("上诉驳回", "上诉成立", 0.5),
    ],
)
def test_tokens_keep_accents_and_every_script(summary, reference, expected):
    assert rouge_l(summary, reference) == expected


def test_citations_are_no_part_of_the_comparison_and_similarity_says_why_it_is_null():
    report = evaluate("Revenue rose by 25% [p. 1].", reference="Revenue rose by 25%.")
    assert report.native["benchmark"] == {
        "rougeL": 1,
        "bleuScore": pytest.approx(1),
        "semanticSimilarity": None,
    }
    assert report.native["proof"]["semantic_similarity"]["note"] == "The rules judge has no embeddings."
