"""Which source and place a citation points to, however it is written."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.answers.authorities import (
    ALL,
    DELAY,
    FEE,
    FRIST,
    HOBBY,
    LOGBOOK,
    PORTABLE,
    REFUND,
    REGISTER,
    REGULATION,
    SMOKE,
    WARRANTY,
    checked,
    checks,
    citing,
)

KILNS, TILES = "Regulation (EU) 2031/417", "Directive 2029/12/EU"


def cited(item):
    return [(one["authority"], one["place"]) for one in item.details["citations"]]


@pytest.mark.parametrize(
    ("sentence", "citation", "authority", "place"),
    [
        (REGISTER, "Article 1(1) of Regulation (EU) 2031/417", KILNS, "Article 1(1)"),
        (REGISTER, "Regulation 2031/417, Art. 1(1)", KILNS, "Article 1(1)"),
        (REGISTER, "see Art 1(1) of the Kiln Safety Regulation", KILNS, "Article 1(1)"),
        (REGISTER, "Art. 1(1) KSR", KILNS, "Article 1(1)"),
        (REGISTER, "article 1er, paragraphe 1, du règlement (UE) 2031/417", KILNS, "Article 1(1)"),
        (REGISTER, "artikel 1, lid 1, van Verordening (EU) 2031/417", KILNS, "Article 1(1)"),
        (REGISTER, "Art. 1 Abs. 1 VO (EU) 2031/417", KILNS, "Article 1(1)"),
        (REFUND, "Ceramic Tiles Directive, Article 1(1)", TILES, "Article 1(1)"),
        (REFUND, "Article 1(1)", TILES, "Article 1(1)"),
        (FRIST, "§ 1 Abs. 1 BrOfG", "BrOfG", "§ 1(1)"),
        (FRIST, "§ 1 I BrOfG", "BrOfG", "§ 1(1)"),
        (FRIST, "vgl. § 1 Abs. 1 des Brennofengesetzes", "BrOfG", "§ 1(1)"),
        (PORTABLE, "C-901/32, para. 5", "C-901/32", "paragraph 5"),
        (PORTABLE, "Case C‑901/32 *Raku Works* at [5]", "C-901/32", "paragraph 5"),
        (PORTABLE, "Raku Works, paragraph 5", "C-901/32", "paragraph 5"),
        (PORTABLE, "Raku Works v Kiln Office, paras 5-6", "C-901/32", "paragraph 5 to paragraph 6"),
        (PORTABLE, "judgment of 4 May 2033, paragraph 5", "C-901/32", "paragraph 5"),
        (PORTABLE, "EuGH, Urt. v. 04.05.2033 – C-901/32, Rn. 5", "C-901/32", "paragraph 5"),
        (PORTABLE, "CJUE, 4 mai 2033, aff. C-901/32, pt 5", "C-901/32", "paragraph 5"),
        (PORTABLE, "HvJ EU, zaak C-901/32, r.o. 5", "C-901/32", "paragraph 5"),
        (PORTABLE, "C-901/32, ECLI:EU:C:2033:370, para. 5", "C-901/32", "paragraph 5"),
        (PORTABLE, "CJEU (Third Chamber), 4 May 2033, C 901/32, n° 5", "C-901/32", "paragraph 5"),
        (PORTABLE, "CELEX 62032CJ0901 at 5", "C-901/32", "paragraph 5"),
        (HOBBY, "C-901/32, paras 6 et seq.", "C-901/32", "paragraph 6 to paragraph 8"),
        (REGISTER, f"{KILNS} on the safety of kilns, Art. 1(1)", KILNS, "Article 1(1)"),
        (DELAY, "no. 99514/31, § 3, ECHR 2033-IV", "no. 99514/31", "§ 3"),
        (WARRANTY, "998 F.3d 441, 447 n.3 (9th Cir. 2031)", "Bisque Supply Co. v. Wheelhouse Inc.", ""),
        (DELAY, "Glaze Cooperative v. Ruritania, no. 99514/31, § 3", "no. 99514/31", "§ 3"),
        (
            WARRANTY,
            "Bisque Supply Co. v. Wheelhouse Inc., 998 F.3d 441, 447",
            "Bisque Supply Co. v. Wheelhouse Inc.",
            "",
        ),
    ],
)
def test_a_citation_is_followed_to_its_place(sentence, citation, authority, place):
    [item] = checked(citing(sentence, citation)).items
    assert (item.status, cited(item)) == ("passed", [(authority, place)])


@pytest.mark.parametrize(
    "text",
    [
        f"Under Article 1(1) of {KILNS}, t{REGISTER[1:]}",
        f"Article 1(1) of the Kiln Safety Regulation provides that t{REGISTER[1:]}",
        f"{REGISTER} {KILNS}, art. 1(1).",
        f"{REGISTER[:-1]}, see Article 1(1) KSR.",
        f"{REGISTER}\n\n({KILNS}, Article 1(1))",
        f"{REGISTER}[^a]\n\n[^a]: Art. 1(1) of {KILNS}.",
        f"{REGISTER} [1]\n\nSources:\n\n[1] {KILNS}, Article 1(1)",
    ],
)
def test_a_citation_may_stand_before_in_or_after_its_sentence(text):
    [item] = checked(text).items
    assert (item.status, cited(item)) == ("passed", [(KILNS, "Article 1(1)")])


def test_short_forms_follow_the_citation_before():
    text = " ".join(
        [
            citing(PORTABLE, "*Furnace case*, C-901/32, para. 5"),
            citing(HOBBY, "ibid., para. 6"),
            citing(REGISTER, f"Article 1(1) of {KILNS} (the “Pottery Rules”)"),
            f"{FEE} *Id.* art. 1(2).",
            citing(REFUND, f"{TILES}, Art. 1(1)"),
            citing(LOGBOOK, "Pottery Rules, Art. 2(1)"),
            citing(HOBBY, "*Furnace case*, para. 6"),
        ]
    )
    items = checked(text).items
    assert [item.status for item in items] == ["passed"] * 7
    assert [cited(item)[0][0] for item in items] == [
        *["C-901/32"] * 2,
        KILNS,
        KILNS,
        TILES,
        KILNS,
        "C-901/32",
    ]


def test_ibid_in_a_footnote_is_the_footnote_before_and_not_the_text():
    text = (
        f"{PORTABLE}[^1] {citing(REGISTER, f'Art. 1(1) {KILNS}')} {HOBBY}[^2]\n\n"
        "[^1]: C-901/32, para. 5.\n[^2]: Ibid., para. 6."
    )
    assert cited(checked(text).items[2]) == [("C-901/32", "paragraph 6")]


@pytest.mark.parametrize(
    "citation",
    [
        "C-999/32, para. 5",
        "Raku Works, C-999/32, para. 5",
        "Stoneware v Porcelain, para. 5",
        "*Terracotta*, at [5]",
        "no. 11111/31, § 3",
        "Celadon Corp. v. Tenmoku LLC, 997 F.3d 10, 12",
        "Article 5 of Directive 2002/58/EC",
        "Article 6(1) GDPR",
        "§ 102 Abs. 1 BetrVG",
        "section 4 of the Clay Pits Act 2030",
        "ECLI:EU:C:2019:801, para. 5",
        "Opinion of AG Clay in C-902/32, point 5",
        "Article 1(1) of the Swiss FKA",
        "Article 1(1) of Decision 2030/87",
        "Article 1(1) of Law No. 78-17",
    ],
)
def test_an_authority_that_was_not_given_is_named_and_not_called_invented(citation):
    report = checked(citing(SMOKE, citation))
    [finding] = report.items[0].findings
    assert finding.check == "authority_not_found"
    assert (
        "is not among the sources given. The statement stands in paragraph 5 of C-902/32" in finding.message
    )
    assert [row["among_sources"] for row in report.native["authorities"]] == [False]
    assert "Nothing was looked up online" in report.native["lookup"]


@pytest.mark.parametrize(
    ("citation", "missing"),
    [
        (f"Article 9 of {KILNS}", "Article 9"),
        (f"Article 1(7) of {KILNS}", "Article 1(7)"),
        (f"Article 2(2)(f) of {KILNS}", "Article 2(2)(f)"),
        (f"Article 3(4) of {KILNS}", "Article 3(4)"),
        (f"Recital 8 of {KILNS}", "recital 8"),
        ("C-901/32, para. 88", "paragraph 88"),
        ("C-901/32, paras 5 and 88", "paragraph 88"),
        ("C-901/32, paras 5-420", "paragraph 420"),
        ("C-901/32 at 88", "paragraph 88"),
        ("§ 7 BrOfG", "§ 7"),
    ],
)
def test_a_place_that_the_authority_lacks_is_named(citation, missing):
    [item] = checked(citing(PORTABLE, citation)).items
    assert checks(item) == ["pinpoint_not_found"]
    assert f"has no {missing}." in item.findings[0].message


def test_a_kind_of_number_that_the_copy_lacks_is_not_checked():
    [item] = checked(citing(REFUND, f"Recital 4 of {TILES}")).items
    assert item.status == "unassessed"
    assert "doesn't show where recital 4 is" in item.details["why_unchecked"]


def test_a_source_is_known_by_its_content_and_not_by_its_files_name():
    [item] = checked(citing(REGISTER, "Article 1(1) GDPR"), {"GDPR.txt": REGULATION}).items
    assert checks(item) == ["authority_not_found"]


def test_a_name_and_a_number_of_two_cases_are_flagged():
    [item] = checked(citing(PORTABLE, "Slipware, C-901/32, para. 5")).items
    assert checks(item) == ["wrong_source"]


def test_what_may_cite_an_unreadable_source_is_never_called_wrong():
    report = checked(
        citing("Ash may be “spread on any field nearby”.", "C-999/32, para. 4"), ALL | {"x.pdf": b"%PDF-"}
    )
    assert (report.items[0].status, report.items[0].findings) == ("unassessed", [])
    assert "x.pdf" in report.items[0].details["why_unchecked"]
    assert [f.message[:5] for f in report.findings if f.check == "source_unreadable"] == ["x.pdf"]


def test_a_provision_that_a_statement_only_speaks_of_is_not_its_source():
    sentence = (
        "Article 1 of Regulation (EU) 2031/417 must be interpreted as covering every furnace for ceramics."
    )
    [item] = checked(citing(sentence, "C-901/32, operative part")).items
    assert checks(item) == []
    assert [authority for authority, _ in cited(item)] == ["C-901/32"]


def test_an_absent_case_in_a_list_of_sources_flags_the_report():
    report = checked(f"{citing(PORTABLE, 'C-901/32, para. 5')}\n\n## Authorities\n\n- C-901/32\n- C-999/32")
    assert [item.status for item in report.items] == ["passed"]
    assert [f.check for f in report.findings if f.flags] == ["authority_not_found"]
    assert report.status == "flagged"


PIECES = [
    *(
        PORTABLE,
        REGISTER,
        "C-901/32",
        "para. 5",
        "Art. 1(1)",
        "KSR",
        KILNS,
        "ibid.",
        "Id. at 447",
        "§ 3",
        "at [5]",
    ),
    *(
        "(",
        ")",
        "[",
        "]",
        "[1]",
        "[^1]",
        "\n[^1]: ",
        "*",
        "**",
        "“",
        "”",
        '"',
        ",",
        ";",
        ".",
        ":",
        "v",
        "In",
        "see",
    ),
    *(
        "\n",
        "\n\n",
        "\n- ",
        "\n# ",
        "\n> ",
        "We recommend",
        "|",
        "Raku Works",
        "paras 6-5",
        "998 F.3d 441, 447",
        "the Court held",
        "\x01",
    ),
]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=14), st.sampled_from([" ", ""]))
def test_statements_are_stretches_of_the_text_in_order(pieces, joint):
    report = checked("Note" + joint + joint.join(pieces))
    text, end = report.native["answer"]["text"], 0
    for item in report.items:
        assert item.details["span"][0] >= end
        end = item.details["span"][1]
        assert text[slice(*item.details["span"])] == item.text
