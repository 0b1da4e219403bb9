from evaluators.document import Block
from evaluators.files.documents.layout import with_typed_layout


def test_cutting_off_a_typed_marker_keeps_asides_and_page_breaks_at_their_words():
    text = "(a) The tenant may sublet."
    asides = (("struck", 0, "(b)"), ("struck", text.index("sublet"), "not "))
    typed = Block(id="", text=text, page=3, page_breaks=((text.index("may"), 4),), asides=asides)
    [entry] = with_typed_layout([typed])
    assert (entry.marker, entry.text) == ("(a)", "The tenant may sublet.")
    assert entry.asides == (("struck", 0, "(b)"), ("struck", entry.text.index("sublet"), "not "))
    assert [entry.page_at(entry.text.index(word)) for word in ("tenant", "may")] == [3, 4]


def test_an_entry_whose_marker_ends_a_page_starts_on_the_next():
    [entry] = with_typed_layout([Block(id="", text="(a) Rent is due.", page=1, page_breaks=((4, 2),))])
    assert (entry.page, entry.page_breaks) == (2, ())


def test_a_paragraph_that_is_struck_out_whole_is_kept():
    struck = Block(id="", text="", asides=(("struck", 0, "Pets are allowed."),))
    assert with_typed_layout([struck]) == [struck]
