import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluators.document import Block
from evaluators.files import File, read_document
from evaluators.files.provisions import Provisions, block_name, find_references, place_name, with_provisions
from tests.files.provisions.reading import blocks_of, check_places

DOCUMENTS = {
    "an English regulation": """
                          | Whereas:
        recital 1         | (1) Kites are many.
        recital 2         | (2) Some fly too high.
                          | HAVE ADOPTED THIS REGULATION:
        Chapter I         | CHAPTER I
        Article 1         | Article 1
        Article 1         | Flying
        Article 1(1)      | 1. A kite may not be flown:
        Article 1(1)(g)   | (g) at night;
        Article 1(1)(ga)  | (ga) in fog;
        Article 1(1)(h)   | (h) near a tower, unless:
        Article 1(1)(h)(i)  | (i) the keeper agrees; or
        Article 1(1)(h)(ii) | (ii) the wind is low;
        Article 1(1)(i)   | (i) in a storm.
        Article 1(1)      | The keeper shall put up a sign.
        Article 1(1a)     | 1a. Article 7 applies to gliders.
        Article 1(3)      | 3. Strings shall be white.
        Article 1a        | Article 1a
        Article 1a        | Article 1 applies to balloons.
                          | Done at Ghent, 1 May 2031.
                          | M. Peeters
        Annex I           | ANNEX I
        Annex I, point 1  | 1. Box kites
        Annex I, point 1  | These have four sides.
        Annex I, point 2  | 2. Sled kites:
        Annex I, point 2(a) | (a) with a tail.
        Annex II          | ANNEX II
        Article 1 of Annex II | Article 1
        Article 1 of Annex II | The model lease starts here.
    """,
    "a Belgian law in French": """
        Chapter I            | CHAPITRE Ier. - Les cerfs-volants
        Article 1            | Article 1er. La présente loi règle le vol.
        Article 31bis(1)     | Art. 31bis. § 1er. Le vol est interdit :
        Article 31bis(1)(1)  | 1° la nuit ;
        Article 31bis(1)(2)  | 2° par grand vent.
        Article 31bis(1)     | Le Roi fixe la force du vent.
        Article 31bis(2)     | § 2. La corde est blanche.
        Article 32/1         | Art. 32/1. Le bourgmestre contrôle.
    """,
    "a Dutch law": """
        Chapter 2          | Hoofdstuk 2. Vliegers
        Article 7:12       | Artikel 7:12
        Article 7:12(1)    | 1. Een vlieger blijft aan de grond:
        Article 7:12(1)(a) | a. bij nacht;
        Article 7:12(1)(b) | b. bij storm.
        Article 7:12(2)    | 2. Het touw is wit.
    """,
    "a German law with a table of contents": """
                          | Inhaltsübersicht
                          | Erster Abschnitt Drachen
                          | § 4 Flugverbot
                          | § 4a Schnur
        Section 1         | Erster Abschnitt Drachen
        § 4               | § 4 Flugverbot
        § 4(1)            | (1) Ein Drachen darf nicht steigen
        § 4(1) no. 1      | 1. bei Nacht,
        § 4(1) no. 2      | 2. bei Sturm, wenn
        § 4(1) no. 2(a)   | a) Leitungen in der Nähe sind,
        § 4(1) no. 2(a)(aa) | aa) die Strom führen,
        § 4(1) no. 2(a)(bb) | bb) die tief hängen.
        § 4(1)            | Satz 1 gilt auch für Ballons.
        § 4(2)            | (2) § 4a bleibt unberührt.
        § 4a              | § 4a Schnur
        § 4a              | Die Schnur ist weiß.
    """,
    "an American regulation": """
        § 12.3            | § 12.3 Kites
        § 12.3(a)         | (a) An owner must register.
        § 12.3(b)(1)      | (b)(1) An owner must keep:
        § 12.3(b)(1)(i)   | (i) A log; and
        § 12.3(b)(1)(ii)  | (ii) A photograph.
        § 12.3(b)(2)      | (2) The log is kept for a year.
    """,
    "an amending act": """
        Article 1       | Article 1
        Article 1       | The Kite Act is amended as follows:
        Article 1(1)    | (1) the following article is inserted:
        Article 1(1)    | ‘Article 2
        Article 1(1)    | 1. The owners’ club keeps a list.
        Article 1(1)    | (2) The list is public.’;
        Article 1(2)    | (2) Article 9 is replaced by the following:
        Article 1(2)    | Article 9
        Article 1(2)    | 1. Strings are red.
        Article 2       | Article 2
        Article 2       | This Act applies from May.
    """,
    "a contract": """
                        | Kite Hire Agreement
                        | 1. Hire .......... 2
                        | 2. Payment .......... 3
                        | Background
        recital A       | (A) The Owner has kites.
                        | It is agreed as follows.
        clause 1        | 1. Hire
        clause 1.1      | 1.1 The Owner lets the kite to the Hirer for one summer.
        clause 2        | 2. Payment
        clause 2.1      | 2.1 The Hirer pays:
        clause 2.1(a)   | (a) the rent; and
        clause 2.1(b)   | (b) a deposit.
        clause 2.1      | Both are due in advance.
        clause 2.2      | 2.2 Late sums bear interest.
        clause 2.2.1    | 2.2.1 The rate is fixed.
        Schedule 1      | Schedule 1
        Schedule 1, point 1 | 1. One red kite.
    """,
    "a contract in articles and sections": """
        Article IV      | ARTICLE IV
        Section 4.01    | Section 4.01 Rent. The Hirer pays monthly.
        Section 4.01(a) | (a) Rent is due in advance.
        Section 4.02    | Section 4.02 Deposit. The Owner holds it.
        Article V       | ARTICLE V
        Article 5.1     | 5.1 Either party may end the hire.
    """,
}


@pytest.mark.parametrize("suffix", ["txt", "md"])
@pytest.mark.parametrize("name", DOCUMENTS)
def test_each_block_has_its_place_and_is_found_by_its_name(name, suffix):
    blocks = check_places(DOCUMENTS[name], suffix)
    for block in blocks:
        for reference in find_references(place_name(block.place)):
            assert block in Provisions(blocks).resolve(reference), reference


def test_the_margin_shows_a_number_where_its_provision_opens():
    blocks = blocks_of("§ 4 Flug\n(1) Verboten ist:\n1. die Nacht.\nDas gilt immer.\n(2) Sonst nichts.")
    assert [block.label for block in blocks] == ["§ 4", "§ 4(1)", "§ 4(1) no. 1", "", "§ 4(2)"]


def test_a_list_in_a_letter_is_no_numbering():
    blocks = blocks_of("Please bring these to the meeting on Monday:\n1. A kite.\n2. A string.\nKind regards")
    assert [(block.label, block.place) for block in blocks] == [(str(n), ()) for n in (1, 2, 3, 4)]


def test_automatic_numbers_and_blocks_stored_without_places():
    stored = [
        Block(id="a", label="1", kind="h2", marker="Article 3", text="Rent"),
        Block(id="b", label="2", kind="h3", marker="3.1", text="Rent is due.", page=4, page_breaks=((5, 5),)),
        Block(id="c", label="3", kind="footnote", marker="(1)", text="See the lease."),
        Block(id="d", label="4", kind="li", marker="(a)", text="It is paid in cash."),
    ]
    blocks = with_provisions(stored)
    assert [block.label for block in blocks] == ["3", "3.1", "", "3.1(a)"]
    assert [block_name(blocks[1], at) for at in (0, 8)] == ["Article 3.1, page 4", "Article 3.1, page 5"]
    assert stored[0].label == "1"
    assert with_provisions(blocks) == blocks


def test_a_table_of_correlations_opens_no_articles():
    page = "<p>Article 1</p><p>Kites fly.</p><p>ANNEX</p><table><tr><td>Article 2<td>Article 7</table>"
    blocks = read_document(File.holding("act.html", page.encode())).blocks
    assert [place_name(block.place) for block in blocks] == ["Article 1"] * 2 + ["the Annex"] * 3


OPENINGS = [
    "",
    "Article 1",
    "Art. 2.",
    "§ 3",
    "ANNEX",
    "Section 1",
    "1.",
    "2",
    "(a)",
    "(i)",
    "1.1",
    "‘",
    "II.",
]
ENDINGS = [
    "",
    "Kites",
    "It flies.",
    "as follows:",
    "ends.’",
    "Judgment",
    "Whereas:",
    "Par ces motifs",
    "Facts",
]


@given(st.lists(st.tuples(st.sampled_from(OPENINGS), st.sampled_from(ENDINGS)), max_size=14))
def test_any_order_of_lines_keeps_its_text_and_can_be_named(lines):
    given_blocks = [Block(id=str(n), text=" ".join(line).strip()) for n, line in enumerate(lines)]
    provisions = Provisions(given_blocks)
    assert [(b.id, b.text) for b in provisions.blocks] == [(b.id, b.text) for b in given_blocks]
    for block in provisions.blocks:
        assert bool(block_name(block)) == bool(block.place)
        assert all(before.place for before in provisions.lead_ins(block))
