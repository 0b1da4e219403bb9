"""All that a citation says of its source must be true for a pass, and what can't be known is not flagged."""

import pytest

from tests.answers.authorities import (
    ALL,
    DELAY,
    FEE,
    FRIST,
    HOBBY,
    LOGBOOK,
    PORTABLE,
    RAKU,
    REGISTER,
    REGULATION,
    SMOKE,
    STATUTE,
    WARRANTY,
    answered,
    checked,
    checks,
    citing,
)


def outcomes(report):
    return [checks(item) or item.status for item in report.items]


@pytest.mark.parametrize(
    ("sentence", "citation"),
    [
        (PORTABLE, "judgment of 12 March 2019, C-901/32, para. 5"),
        (PORTABLE, "C-901/32, ECLI:EU:C:2019:801, para. 5"),
        (WARRANTY, "Celadon v. Tenmoku, 998 F.3d 441, 447"),
    ],
)
def test_a_date_an_ecli_or_parties_that_dont_go_with_the_number_are_flagged(sentence, citation):
    assert outcomes(checked(citing(sentence, citation))) == [["wrong_source"]]


@pytest.mark.parametrize(
    ("sentence", "citation"),
    [
        (PORTABLE, "Terracotta, C-901/32, para. 5"),
        (DELAY, "Glaze Cooperative v. Freedonia, § 3"),
        (DELAY, "Celadon v. Ruritania, no. 99514/31, § 3"),
        (PORTABLE, "ECLI:EU:C:2033:999, para. 5"),
        (REGISTER, "art. 1 lid 1 Wbo"),
        (REGISTER, "artikel 1, lid 1, van de wet van 30 juli 2030"),
        (REGISTER, "Article 1(1), fourth subparagraph, KSR"),
        (REGISTER, "Article 1(1), third sentence, KSR"),
    ],
)
def test_a_true_sentence_with_a_citation_that_cant_be_confirmed_is_not_checked(sentence, citation):
    assert outcomes(checked(citing(sentence, citation))) == ["unassessed"]


@pytest.mark.parametrize(
    ("act", "outcome"),
    [("EU GDPR", "passed"), ("UK GDPR", ["authority_not_found"]), ("Ruritanian GDPR", "unassessed")],
)
def test_a_word_before_an_acts_name_may_make_it_another_act(act, outcome):
    sources = {"a.txt": REGULATION.replace("2031/417", "2016/679")}
    assert outcomes(checked(citing(REGISTER, f"Article 1(1) of the {act}"), sources)) == [outcome]


def test_an_opinion_and_its_judgment_are_told_apart():
    opinion = RAKU.replace("JUDGMENT OF THE COURT (Third Chamber)", "OPINION OF ADVOCATE GENERAL CLAY")
    sources = {"a.md": RAKU, "b.md": opinion.replace(PORTABLE, SMOKE)}
    text = f"{citing(SMOKE, 'Opinion of AG Clay in C-901/32, point 5')} {citing(SMOKE, 'C-901/32, para. 5')}"
    assert outcomes(checked(text, sources)) == ["passed", ["wrong_source"]]
    assert outcomes(checked(citing(HOBBY, "C-901/32, para. 6"), {"b.md": opinion})) == ["unassessed"]


@pytest.mark.parametrize("note", ["Terracotta II.", "Kiln Board, Guidelines on furnaces, para 5."])
def test_a_footnote_that_isnt_recognised_is_not_checked_and_neither_is_its_ibid(note):
    notes = f"[^1]: C-901/32, para 6.\n[^2]: {note}\n[^3]: Ibid., para 6."
    text = f"{HOBBY}[^1] {PORTABLE}[^2] {HOBBY}[^3]\n\n{notes}"
    assert outcomes(checked(text)) == ["passed", "unassessed", "unassessed"]


def test_footnotes_in_the_english_style_are_followed():
    text = (
        f"{PORTABLE}[^1] {HOBBY}[^2] {SMOKE}[^3] {PORTABLE}[^4] {HOBBY}[^5]\n\n[^1]: Case C-901/32 [5].\n"
        "[^2]: ibid 6.\n[^3]: C-902/32 [5].\n[^4]: Supra note 1, para 5.\n[^5]: ibid 88."
    )
    assert outcomes(checked(text)) == [*["passed"] * 4, ["pinpoint_not_found"]]


def test_a_numbered_list_of_sources_says_what_its_markers_stand_for():
    text = f"{LOGBOOK} [1] {FEE} [2]\n\nSources:\n1. Article 1(1) KSR\n2. An encyclopedia\n3. A leaflet"
    assert outcomes(checked(text, {"a.txt": REGULATION})) == [["wrong_pinpoint"], "unassessed"]


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        (f"Under Article 1(2) of Regulation (EU) 2031/417, t{FEE[1:]} [1]", "passed"),
        (f"Under Article 9 of the Data Act, t{FEE[1:]} [1]", "unassessed"),
        (f"Under the Data Act, t{FEE[1:]} [1]", "unassessed"),
        (citing(FEE, "Article 1(2) of the Clay Act"), "unassessed"),
        (f"{FEE} [1]\n\n[1] Regulation (EU) 2031/417, Article 1(2)", "passed"),
        (f"{FEE} [1]\n\n[1] Celadon v Tenmoku [2030] UKSC 5", ["authority_not_found"]),
    ],
)
def test_what_a_chatbot_says_of_its_context_must_be_borne_out(text, outcome):
    contexts = [{"title": "Regulation (EU) 2031/417, Article 1(2)", "text": FEE}]
    assert outcomes(answered(text, contexts)) == [outcome]


def test_what_may_cite_a_source_without_text_is_not_flagged():
    sources = {"a.txt": REGULATION, "c.md": RAKU, "x.pdf": b"%PDF-"}
    text = f"{citing(FEE.replace('75', '90'), 'Article 1(2)')} Ash may be spread on fields (Article 140)."
    assert outcomes(checked(text, sources)) == ["unassessed"] * 2
    assert outcomes(checked("The Court held that ash is waste (para. 165).", sources)) == ["unassessed"]
    assert outcomes(answered(f"{FEE.replace('75', '90')} [2]", [FEE, ""])) == ["unassessed"]


def test_chunks_that_share_an_id_all_stand_for_it():
    contexts = [{"id": "rules", "text": text} for text in (REGISTER, FEE)]
    assert outcomes(answered(f"{FEE} [rules] {REGISTER} [rules]", contexts)) == ["passed"] * 2


def test_markers_after_several_sentences_go_to_the_sentence_that_they_back():
    report = answered(f"{REGISTER} {FEE} [1][2]")
    assert [[one["words"] for one in item.details["citations"]] for item in report.items] == [
        ["[1]"],
        ["[2]"],
    ]
    assert report.status == "passed"


@pytest.mark.parametrize("citation", ["[RWKO, para 5]", "[Raku Works, para 5]"])
def test_a_case_may_go_by_its_initials_in_square_brackets(citation):
    text = f"{citing(SMOKE, 'C-902/32, para. 5')} {PORTABLE[:-1]} {citation}."
    sources = ALL | {"c.md": RAKU.replace("Raku Works GmbH", "Raku Works Kiln Operations")}
    assert outcomes(checked(text, sources)) == ["passed"] * 2


def test_a_name_may_be_spelled_otherwise_than_in_the_source():
    title = "Gesetz über Brennöfen und genehmigte Werkstätten (BrGenG)"
    sources = {
        "c.md": RAKU.replace("Raku", "Ödön"),
        "e.md": STATUTE.replace("Brennofengesetz (BrOfG)", title),
    }
    assert outcomes(checked(citing(PORTABLE, "Oedoen, para. 5"), sources)) == ["passed"]
    text = citing(FRIST, "§ 1 Abs. 1 Brennofen- und Genehmigungsgesetz")
    assert outcomes(checked(text, sources)) == ["passed"]


def test_the_word_before_a_paragraph_of_an_act_is_no_case():
    text = "Whether Paragraph 1 of the German BrOfG applies was left open (C-901/32, para. 6)."
    assert "authority_not_found" not in checks(checked(text).items[0])


def test_a_point_of_the_operative_part_is_not_that_paragraph():
    [item] = checked(
        citing("Every furnace for ceramics is covered.", "C-901/32, operative part, point 1")
    ).items
    assert (checks(item), item.details["citations"][0]["place"]) == ([], "point 1 of the operative part")
    after_an_act = f"{citing(FEE, 'Art. 1(2) KSR')} {citing(HOBBY, 'operative part, point 1')}"
    assert outcomes(checked(after_an_act)) == ["passed", "unassessed"]


@pytest.mark.parametrize(
    "text",
    [
        "The client registered the kiln with the competent authority within 45 days of purchase.",
        "Our client bought the kiln 45 days ago, so the 30 days of Article 1(1) KSR have passed.",
        f"Our client wrote “please leave my pots alone”, but t{citing(REGISTER, 'Art. 1(1) KSR')[1:]}",
        "We recommend an entry in the register under Article 3 KSR.",
    ],
)
def test_the_clients_facts_and_the_writers_advice_are_not_flagged(text):
    assert outcomes(checked(text)) == ["unassessed"]


def test_advice_that_quotes_or_states_the_law_is_checked():
    text = (
        "We recommend relying on C-901/32, para. 5, where the Court said that “kilns need no register”.\n\n"
        f"## Next steps\n\nAsk for the logbook. {FEE.replace('may', 'may not')}"
    )
    assert outcomes(checked(text)) == [["quote_altered"], ["negation_changed"]]


@pytest.mark.parametrize("words", ["in " * 40, "para " * 40, "see also the " * 40, "[1]" * 2000])
def test_long_runs_of_small_words_and_markers_are_read(words):
    [item] = answered(f"{FEE[:-1]} {words} x Article 1(2).").items
    assert item.text.endswith("Article 1(2).")
