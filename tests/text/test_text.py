from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluators.document import Block
from evaluators.judges import Claim, make_judge
from evaluators.search.alignment import align
from evaluators.text.folding import Folded, fold
from evaluators.text.quantities import quantities
from evaluators.text.sentences import sentences


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("The appeal is dismissed", 1),
        ("Selon l'art. L. 12-3, le délai court. Il expire demain.", 2),
        ("Het vonnis d.d. 4 mei 2021 m.b.t. de huur blijft staan. Het beroep faalt.", 2),
        ("B.4.2. La Cour suit l'arrêt Dupont c. Belgique. Elle ne l'écarte pas. Le moyen manque.", 3),
        ("Il dit : « Il est tard. » Il part.", 2),
        ("A heading\n\nThe fine is 5.5 million. It is due in 2020. 3 days remain.", 4),
    ],
)
def test_abbreviations_and_numbers_end_no_sentence(text, count):
    assert len(sentences(text)) == count


@given(st.text("aB1. \n!»", max_size=40))
def test_sentences_lose_nothing(text):
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())


def test_a_claim_without_a_full_stop_is_supported():
    source = [Block(id="1", text="The appeal is dismissed")]
    [judgment] = make_judge().judge([Claim("The appeal is dismissed", source)])
    assert judgment.label == "supported"


@given(st.text("ae\u0301é’'  \n\u00a0—📌", min_size=1, max_size=30), st.data())
def test_a_span_of_the_original_folds_to_the_same_text(text, data):
    folded = Folded(text)
    start = data.draw(st.integers(0, len(folded.text)))
    quote = folded.text[start : data.draw(st.integers(start, len(folded.text)))].strip()
    if quote:
        assert fold(text[slice(*folded.span(at := folded.text.find(quote), at + len(quote)))]) == quote


def test_alignment_names_the_words_that_differ():
    source = "Vu la loi.  Le recours n’est pas recevable après\ntrente jours. Les dépens suivent."
    quote = "Le recours n'est recevable après soixante jours…"
    alignment = align(quote, Folded(source))
    assert source[slice(*alignment.span)] == "Le recours n’est pas recevable après\ntrente jours"
    assert [(quote[slice(*e.quote)], source[slice(*e.source)], e.at_end) for e in alignment.edits] == [
        ("", "pas", False),
        ("soixante", "trente", False),
        ("…", "", True),
    ]


@pytest.mark.parametrize(
    ("text", "language", "values"),
    [
        ("EUR 5,000.50 within thirty days of May 4, 2021", "en", [Decimal("5000.5"), 30, date(2021, 5, 4)]),
        (
            "5 000,50 euros, un délai de septante jours, le 1er août 2021",
            "fr",
            [5000.5, 70, date(2021, 8, 1)],
        ),
        ("5.000 euro binnen een termijn van dertig dagen na 04/05/2021", "nl", [5000, 30, date(2021, 5, 4)]),
    ],
)
def test_numbers_and_dates_in_three_languages(text, language, values):
    assert [quantity.value for quantity in quantities(text, language)] == values
