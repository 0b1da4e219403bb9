"""Quotations that run over several sentences or lines, and the citations that introduce them."""

import pytest

from tests.answers.authorities import FEE, LOGBOOK, REGISTER, WARRANTY, answered, checked, checks

WRAPPED = REGISTER.replace("authority ", "authority\n")
LAYOUTS = [
    f"“{REGISTER} {FEE}” (Article 1 KSR)",
    f'"{WRAPPED}" (Article 1 KSR)',
    f"Article 1 KSR provides:\n\n“{REGISTER}”",
    f"Article 1 KSR reads as follows:\n\n> 1. {REGISTER}\n>\n> {FEE}",
    f"> {REGISTER}\n> — Article 1 KSR",
    f"> {REGISTER} (Article 1 KSR)",
    f"“{REGISTER}” This follows from Article 1 KSR.",
]


@pytest.mark.parametrize("text", LAYOUTS)
def test_a_quotation_is_compared_with_the_place_that_is_cited_beside_it(text):
    [right] = checked(text).items
    [altered] = checked(text.replace("the kiln", "the oven")).items
    [misplaced] = checked(text.replace("Article 1", "Article 3")).items
    assert right.status == "passed"
    assert "wrong_pinpoint" in checks(misplaced)
    assert "quote_altered" in checks(altered)


@pytest.mark.parametrize(
    "block", ["**Note:** a kiln needs an entry.", "This is only a draft for discussion."]
)
def test_a_block_that_is_only_set_off_is_no_altered_quotation(block):
    assert "quote_altered" not in checks(answered(f"> {block} [1]").items[0])


def test_a_quotation_is_not_right_because_the_question_has_it():
    quote = f"“{LOGBOOK.replace('a logbook', 'a diary')[:-1]}”"
    repeats, denies = (
        answered(text, question=f"Does the law say {quote}?").items[0]
        for text in (f"{quote} [3].", f"It does not say {quote} [3].")
    )
    assert ("quote_altered" in checks(repeats), "quote_altered" in checks(denies)) == (True, False)
    assert denies.status != "passed"


def test_what_an_american_citation_says_of_its_case_is_a_statement():
    items = checked(f"{WARRANTY} 998 F.3d 441, 447 (9th Cir. 2031) (holding that buyers always win).").items
    assert [item.status for item in items] == ["passed", "unassessed"]
