"""What Compare makes of items whose wording changed, on the real evaluators."""

import pytest

from evaluators import evaluate
from secondread.paths import ROOT
from secondread.samples import answers
from tests.analytics.making import item, report
from tests.analytics.test_compare import compared

TERMS = [
    "The supplier shall deliver the goods within 30 days of the order.",
    "The customer shall pay each invoice within 45 days of its receipt.",
    "Either party may end the agreement by giving six months of written notice.",
]
DELIVERY, PAYMENT, NOTICE = TERMS
LATE_DELIVERY, LATE_PAYMENT = DELIVERY.replace("30", "90"), PAYMENT.replace("45", "90")


def summary(*statements, terms=TERMS):
    return evaluate({"id": "s", "summary": " ".join(statements), "source": "\n\n".join(terms)})


def answer(*statements, terms=TERMS):
    """All statements cite one context, so that only its sentences tell them apart."""
    text = " ".join(statement.replace(".", " [1].") for statement in statements)
    return evaluate({"id": "s", "question": "The terms?", "answer": text, "contexts": [" ".join(terms)]})


def memo(*statements, terms=TERMS):
    text = " ".join(f"{statement}[^1]" for statement in statements)
    notes = "\n\n[^1]: Supply Terms."
    contexts = [{"title": "Supply Terms", "text": "\n\n".join(terms)}]
    return evaluate({"id": "s", "answer": text + notes, "contexts": contexts})


def changes(db, before, after):
    kind = compared(db, [before], [after])
    return kind.newly_flagged.total, kind.newly_fixed.total, kind.dropped.total


@pytest.mark.parametrize("text", [summary, answer, memo])
@pytest.mark.parametrize(
    ("after", "flagged_fixed_dropped"),
    [
        pytest.param([LATE_PAYMENT, NOTICE], (1, 0, 1), id="another fault in its place"),
        pytest.param([PAYMENT, NOTICE], (0, 0, 1), id="another statement in its place"),
        pytest.param([PAYMENT, NOTICE, DELIVERY], (0, 1, 0), id="mended and moved"),
        pytest.param([NOTICE, "The goods shall be delivered within 60 days."], (0, 0, 0), id="still wrong"),
    ],
)
def test_statements_pair_by_their_passage(db, text, after, flagged_fixed_dropped):
    assert changes(db, text(LATE_DELIVERY, NOTICE), text(*after)) == flagged_fixed_dropped


@pytest.mark.parametrize("text", [summary, answer])
def test_a_passage_is_known_in_a_source_that_was_rearranged(db, text):
    before = text("The goods shall be delivered within 60 days.")
    assert changes(db, before, text(DELIVERY, terms=TERMS[::-1])) == (0, 1, 0)


def test_the_sample_memo_has_three_statements_mended_and_two_taken_out(db):
    before, after = (evaluate(inputs[1]) for _, inputs in answers.runs(ROOT / "data" / "answers"))
    kind = compared(db, [before], [after])
    ids = [sorted(one.id for one in some.items) for some in (kind.newly_fixed, kind.dropped)]
    assert (kind.newly_flagged.total, ids) == (0, [["S3", "S6", "S8"], ["S4", "S7"]])


def test_an_id_that_is_given_to_something_else_pairs_nothing(db):
    before = [item(LATE_DELIVERY, "c", id="1"), item(LATE_PAYMENT, "c", id="2")]
    after = [item(NOTICE, "c", id="1"), item(PAYMENT, id="3")]
    assert changes(db, report("s", 50, before), report("s", 50, after)) == (1, 1, 1)
