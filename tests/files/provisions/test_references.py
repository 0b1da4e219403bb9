import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluators.files.provisions import Provisions, find_references, place_name
from tests.files.provisions.reading import blocks_of, resolved


@pytest.mark.parametrize(
    ("marked", "names"),
    [
        ("See [Art. 28(4)(e)] GDPR.", "Article 28(4)(e)"),
        ("l'[article 28, paragraphe 4, point e)], du RGPD", "Article 28(4)(e)"),
        ("[artikel 28, lid 4, onder e)], AVG", "Article 28(4)(e)"),
        ("[Art. 28 Abs. 4 Buchst. e] DSGVO", "Article 28(4)(e)"),
        ("[point (e) of Article 28(4)] applies", "Article 28(4)(e)"),
        ("[§ 4 Abs. 1 Satz 2] KSchG", "§ 4(1), sentence 2"),
        ("[§ 4 Abs. 1 Nr. 2]", "§ 4(1) no. 2"),
        ("under [clause 5.5(a)].", "clause 5.5(a)"),
        ("[para. 42], 30 days later", "paragraph 42"),
        ("[Rn. 42]", "paragraph 42"),
        ("(see [point 4]) and", "point 4"),
        ("[recital 26]", "recital 26"),
        ("[Annex III, point 4]", "Annex III, point 4"),
        ("[Section 2 of Chapter III]", "Chapter III, Section 2"),
        ("[point 2 of the operative part]", "point 2 of the operative part"),
        ("[article 31 bis § 1er 3°]", "Article 31bis(1)(3)"),
        ("[artikel 22, § 1, tweede lid]", "Article 22(1), subparagraph 2"),
        ("[artikel 577-2]", "Article 577-2"),
        ("[Articles 13(1) and 14(2)]", "Article 13(1); Article 14(2)"),
        ("[Article 6(1)(a), (b) and (2)]", "Article 6(1)(a); Article 6(1)(b); Article 6(2)"),
        ("[article 5, paragraphes 1, 2 et 4]", "Article 5(1); Article 5(2); Article 5(4)"),
        ("[Art. 6 Abs. 1 lit. a und f]", "Article 6(1)(a); Article 6(1)(f)"),
        ("[§§ 4 bis 6, 8]", "§ 4 to § 6; § 8"),
        ("[paragraphs 42-44]", "paragraph 42 to paragraph 44"),
        ("[points (a) to (c) of Article 6(1)]", "Article 6(1)(a) to Article 6(1)(c)"),
        ("[Article 5] and 30 days", "Article 5"),
        ("[Article 5] of 27 April 2016", "Article 5"),
        ("Under [Article 5], 6 members vote", "Article 5"),
        ("[Article 6(1)(a)] and a controller", "Article 6(1)(a)"),
        ("Regulation No 5, at some point a man, the first part, Smith et al. 2020, S. 12", ""),
    ],
)
def test_references_are_found_with_their_offsets(marked, names):
    found = find_references(marked.replace("[", "").replace("]", ""))
    ends = [" to ".join(place_name(end) for end in (each.place, each.last) if end) for each in found]
    assert "; ".join(ends) == names
    assert all((each.start, each.end) == (marked.index("["), marked.index("]") - 1) for each in found)


LAW = blocks_of("""
    Article 1
    Flying
    1. A kite may fly:
    (a) by day, if:
    (i) it is dry;
    (ii) it is calm;
    (b) at sea.
    The keeper may allow more.
    2. Paragraph 1 binds clubs.
    Article 1a
    Strings
    Strings are white.
    They are thin.
    Article 2
    Tails are free.
    ANNEX III
    1. Box kites.
    Article 1
    A model clause.
""")


@pytest.mark.parametrize(
    ("text", "texts"),
    [
        ("Article 1(1)(a)", ["by day, if:", "it is dry;", "it is calm;"]),
        ("article 1.1.b", ["at sea."]),
        ("Article 1(1), second subparagraph", ["The keeper may allow more."]),
        ("point (b) of the first subparagraph of Article 1(1)", ["at sea."]),
        ("article 1 bis, alinéa 2", ["They are thin."]),
        ("artikel 1a, eerste lid", ["Strings are white."]),
        ("Art. 1 Abs. 2 Satz 1", ["Paragraph 1 binds clubs."]),
        ("Art. 1(1)(b) to (2)", ["at sea.", "The keeper may allow more.", "Paragraph 1 binds clubs."]),
        ("bijlage 3, punt 1", ["Box kites."]),
        ("Article 1 of Annex III", ["Article 1", "A model clause."]),
        ("Article 1(3), Article 3, Article 1(2)(a), Article 1a(3), Annex II, recital 1, paragraph 1", []),
        ("Articles 1 to 9", []),
    ],
)
def test_a_reference_resolves_to_its_blocks(text, texts):
    assert resolved(LAW, text) == texts


def test_a_reference_without_an_article_is_read_from_where_it_stands():
    within = next(block for block in LAW if block.text == "it is dry;")
    assert resolved(LAW, "paragraph 2", within) == ["Paragraph 1 binds clubs."]
    assert resolved(LAW, "point (b)", within) == ["at sea."]
    assert resolved(LAW, "paragraph 3", within) == []


def test_a_point_comes_with_its_lead_ins():
    lead_ins = {block.text: [each.text for each in Provisions(LAW).lead_ins(block)] for block in LAW}
    assert lead_ins["it is calm;"] == ["A kite may fly:", "by day, if:"]
    assert lead_ins["at sea."] == ["A kite may fly:"]
    assert lead_ins["Paragraph 1 binds clubs."] == []


PIECES = ["Article", "Art.", "§", "points", "Annex", "lid", "second", "of", "the", "and", "to", ",", "-"]
PIECES += ["1", "1a", "1.1", "(1)", "(a)", "a)", "2°", "III", "a", "Satz", "subparagraph", "Section"]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join))
def test_any_reference_lies_in_its_text_and_resolves_in_order(text):
    for reference in find_references(text):
        assert 0 <= reference.start < reference.end <= len(text)
        assert place_name(reference.place)
        found = Provisions(LAW).resolve(reference, LAW[4])
        assert found == sorted(found, key=LAW.index)
