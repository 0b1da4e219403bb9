from hypothesis import given
from hypothesis import strategies as st

from evaluators.document import Block, Span
from evaluators.search.passages import passages
from evaluators.search.retrieval import indexed
from evaluators.search.selection import best_passages


def blocks(*texts):
    return [Block(id=str(number), text=text) for number, text in enumerate(texts)]


def readings(*found):
    return [passage.reading for passage in passages(found)]


def best(claim, texts, max_chars):
    return [
        texts[int(s.block)][s.start : s.end] for s in best_passages(claim, blocks(*texts), None, max_chars)
    ]


def test_a_list_entry_is_read_with_its_lead_in_until_the_list_ends():
    text = "The buyer shall not:\n(a) copy the plans; or\n(b) sell them.\n4. The seller delivers."
    assert readings(*blocks(text))[1:] == [
        "The buyer shall not: (a) copy the plans; or",
        "The buyer shall not: (b) sell them.",
        "4. The seller delivers.",
    ]


def test_a_lead_in_reaches_entries_in_blocks_of_their_own():
    entry = Block(id="1", text="Plans", kind="li")
    assert readings(Block(id="0", text="These are secret:"), entry)[1] == "These are secret: Plans"


def test_a_wrapped_line_is_not_a_passage():
    assert readings(*blocks("The buyer pays the price\nwithin a week.")) == [
        "The buyer pays the price within a week."
    ]


def test_a_row_of_a_table_is_one_passage_under_its_header():
    rows = [("Year", "Rent"), ("2023", "900")]
    cells = [Block(id=text, text=text, cell=(0, r)) for r, row in enumerate(rows) for text in row]
    assert readings(*cells)[1] == "Year | Rent 2023 | 900"


def test_text_without_any_punctuation_is_still_cut_to_what_a_model_reads():
    found = readings(*blocks("word " * 1000))
    assert max(map(len, found)) <= 700
    assert sum(text.count("word") for text in found) == 1000


def test_each_sentence_of_a_claim_gets_its_passage_in_document_order():
    texts = [
        "Rent is due monthly.",
        "Pets are welcome.",
        "The roof leaks.",
        "The roof is red and the roof is old.",
    ]
    assert best("The roof leaks. The rent is monthly.", texts, 40) == [
        "Rent is due monthly.",
        "The roof leaks.",
    ]


def test_a_synonym_or_the_end_of_a_compound_finds_its_passage():
    assert best("The staff erases it.", ["Rent is due.", "Employees delete it."], 20) == [
        "Employees delete it."
    ]
    assert best("De termijn van de huur", ["De zaak is klaar.", "De opzegtermijn."], 17) == [
        "De opzegtermijn."
    ]


def test_a_source_is_indexed_once_even_when_it_comes_as_a_copy():
    first, second, other = (indexed(blocks(text)) for text in ("Rent.", "Rent.", "Roof."))
    assert first.index("en") is second.index("en")
    assert first is not other


def test_a_limit_below_every_passage_gives_the_start_of_the_best():
    assert best_passages("roof", blocks("Rent is due.", "The roof leaks badly."), "en", 8) == [
        Span(block="1", start=0, end=8)
    ]


_TEXT = st.lists(st.sampled_from(["rent", "Roof", ".", ":", ";", "\n", "(a)", "1.", "📌", " ", "and"])).map(
    " ".join
)


@given(_TEXT, st.lists(_TEXT, max_size=5), st.integers(0, 200))
def test_passages_fit_the_limit_in_order_and_without_overlap(claim, texts, max_chars):
    spans = best_passages(claim, blocks(*texts), None, max_chars)
    assert sum(span.end - span.start for span in spans) <= max_chars
    edges = [(int(span.block), offset) for span in spans for offset in (span.start, span.end)]
    assert edges == sorted(edges)
    assert all(span.start < span.end <= len(texts[int(span.block)]) for span in spans)
