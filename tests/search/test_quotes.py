import unicodedata
from random import Random

import pytest

from evaluators import Block
from evaluators.search.quotes import QuoteFinder

both_ways = pytest.mark.parametrize("strict", [False, True])


def finder(*texts, strict=False):
    return QuoteFinder([Block(id=str(n), text=text) for n, text in enumerate(texts)], strict=strict)


def offsets(places):
    return [[(int(span.block), span.start, span.end) for span in place.spans] for place in places]


def texts(places):
    return [place.text for place in places]


@both_ways
@pytest.mark.parametrize(
    ("quote", "text"),
    [
        *(
            ("30 euros", f"Pay {figure} euros.")
            for figure in ("130", "1.30", "1,30", "-30", "−30", ".30", "1/30")
        ),
        *(
            ("Pay 5", f"Pay {figure}.")
            for figure in ("5,000", "5.5", "5 000", "5\u202f000", "5'000", "50", "5bis")
        ),
        ("000 euros", "Pay 5 000 euros."),
        ("-30 euros", "Pay 30 euros."),
        ("€30", "A balance of -€30."),
        ("130 euros", "Under Article 1, 30 euros are due."),
        ("2 days", "Within ½ days."),
        ("lawful", "It is unlawful."),
        ("", "Anything."),
        ("…", "Anything."),
    ],
)
def test_part_of_a_word_or_figure_is_not_found(quote, text, strict):
    assert finder(text, strict=strict).find(quote) == []


@both_ways
@pytest.mark.parametrize(
    ("quote", "text"),
    [
        ("30 euros", "Not 130 euros but 30 euros."),
        ("30 euros", "From 10-30 euros."),
        ("30 euros", "- 30 euros"),
        ("-30 euros", "A balance of -30 euros."),
        ("Article 5", "Article 5, 6 and 7."),
        ("100 people", "In 2021 100 people left."),
        ("Pay 5", "Pay 5."),
    ],
)
def test_a_whole_figure_is_found_once(quote, text, strict):
    start = text.rindex(quote)
    assert offsets(finder(text, strict=strict).find(quote)) == [[(0, start, start + len(quote))]]


@both_ways
def test_offsets_count_the_original_code_points(strict):
    assert offsets(finder("📌 Le pourvoi est rejeté.", strict=strict).find("pourvoi")) == [[(0, 5, 12)]]
    assert offsets(finder("Le de\u0301lai expire\u0301", strict=strict).find("expiré")) == [[(0, 10, 17)]]


@both_ways
def test_a_quote_runs_over_blocks_but_a_figure_does_not(strict):
    table = finder("Fee of tier 2", "", "500 euros a year", strict=strict)
    assert offsets(table.find("tier 2 500 euros")) == [[(0, 7, 13), (2, 0, 9)]]
    assert texts(table.find("500 euros")) == ["500 euros"]
    assert table.find("tier 2500 euros") == []


@pytest.mark.parametrize("quote", ["the TENANT pays", "tenant pays rent", "ten-\nant pays", "The […] rent"])
def test_only_a_strict_finder_minds_case_punctuation_and_omissions(quote):
    assert finder("The tenant pays: rent.").find(quote)
    assert not finder("The tenant pays: rent.", strict=True).find(quote)


def test_only_a_strict_quote_may_break_off_in_its_last_word():
    assert texts(finder("The tenant pays.", strict=True).find("The ten")) == ["The ten"]
    assert finder("The tenant pays.").find("The ten") == []


def test_a_footnote_mark_ends_a_figure():
    block = Block(id="0", text="Under article 143 it is void.", styles=(("sup", 16, 17),))
    assert texts(QuoteFinder([block], strict=True).find("article 14")) == ["article 14"]


def test_parts_around_an_omission_keep_their_order_and_distance():
    rules = finder("Ships pay dues.", "Tugs wait.", "Ships show a light.")
    assert offsets(rules.find("Ships (…) a light")) == [[(0, 0, 5), (2, 11, 18)], [(2, 0, 5), (2, 11, 18)]]
    assert offsets(rules.find("Ships ... a light", longest_omission=10)) == [[(2, 0, 5), (2, 11, 18)]]
    assert rules.find("a light … Tugs") == []


def test_a_search_can_be_kept_to_quotes_that_start_in_some_blocks():
    rules = finder("Ships pay.", "Ships pay.", "Tugs wait.")
    assert offsets(rules.find("Ships pay", range(1, 2))) == [[(1, 0, 9)]]
    assert texts(rules.find("pay. Tugs", range(1, 2))) == ["pay. Tugs"]
    assert rules.find("Tugs", range(2)) == rules.find("Ships pay", range(0)) == []


@pytest.mark.parametrize("quote", ["may: (a) board", "may board", "may: [board](https://example.org/b)"])
def test_list_markers_and_link_targets_are_optional(quote):
    blocks = [Block(id="0", text="A pilot may:"), Block(id="1", text="board", kind="li", marker="(a)")]
    assert texts(QuoteFinder(blocks).find(quote)) == ["may: board"]


def test_the_nearest_passage_shows_the_whole_figure_that_differs():
    rules = finder("Tugs wait outside.", "In winter a ship pays 1.30 euros for each tonne.")
    excerpt, alignment = rules.nearest("a ship pays 30 euros for each tonne")
    assert excerpt.text == "a ship pays 1.30 euros for each tonne"
    changes = [(c.output.strip(), c.source.strip()) for c in alignment.difference if c.output != c.source]
    assert changes == [("30", "1.30")]
    assert rules.nearest("Nothing alike") is None


@both_ways
@pytest.mark.parametrize("seed", range(30))
def test_places_are_exactly_those_where_the_same_words_follow_each_other(seed, strict):
    random = Random(seed)
    vocabulary = ["30", "13.0", "1.30", "-30", "30,5", "3", "légal", "illégal", "délai", "📌euros"]
    blocks, placed = [], []
    for index in range(4):
        text = ""
        for word in random.choices(vocabulary, k=random.randrange(12)):
            text += random.choice([" ", "\n", "\u00a0 "])
            start = len(text) + word.count("📌")
            text += unicodedata.normalize(random.choice(["NFC", "NFD"]), word)
            placed.append((word, index, start, len(text)))
        blocks.append(text)
    found = finder(*blocks, strict=strict)
    for length in [1, 2, 3] * 10:
        wanted = random.choices(vocabulary, k=length)
        runs = [placed[at : at + length] for at in range(len(placed))]
        expected = [(run[0][1:3], run[-1][1::2]) for run in runs if [word for word, *_ in run] == wanted]
        places = offsets(found.find(" ".join(wanted).removeprefix("📌")))
        assert [(place[0][:2], place[-1][::2]) for place in places] == expected
