import pytest

from tests.files.provisions.reading import check_places, resolved

JUDGMENTS = {
    "en": """
                                | -         | JUDGMENT OF THE COURT
                                | -         | 3 May 2031
                                | law       | Legal context
        paragraph 1             | law       | 1 Article 4 of the Kite Act provides:
        paragraph 1             | law       | ‘1. Kites are registered.
        paragraph 1             | law       | 2. The owners’ club keeps the list.’
                                | facts     | The dispute in the main proceedings
        paragraph 2             | facts     | 2 On 1 May a kite fell on a roof.
        paragraph 3             | -         | 3 Mr Vane submits that the roof was rotten.
        paragraph 4             | view      | 4 The referring court asks whether a kite is an aircraft.
        paragraph 5             | -         | 5 A kite has no engine, after all.
                                | reasoning | Consideration of the question referred
                                | reasoning | The first question
        paragraph 6             | view      | 6 The Commission contends that the question is idle.
        paragraph 7             | view      | 7 It adds that the roof was mended.
        paragraph 8             | reasoning | 8 A kite needs no engine to fly.
        paragraph 9             | -         | 9 Contrary to what the applicant submits, wind is no fuel.
        paragraph 10            | reasoning | 10 The national court must consider the weather.
        paragraph 11            | -         | 11 Moreover, as the Commission submitted, roofs age.
        the operative part      | ruling    | On those grounds, the Court hereby rules:
        point 1 of the operative part | ruling    | 1. Article 4 of the Kite Act
        point 1 of the operative part | ruling    | must be read as covering box kites.
        point 2 of the operative part | ruling    | 2. A kite is no aircraft.
                                | -         | Signatures
    """,
    "fr": """
                                | -         | Arrêt
                                | facts     | I. Les faits
        paragraph 1             | facts     | 1. Un cerf-volant est tombé sur un toit.
                                | reasoning | II. Appréciation
        paragraph 2             | view      | 2. La requérante soutient que le toit était pourri.
        paragraph 3             | reasoning | 3. L'article 14 de la loi dispose :
        paragraph 3             | law       | « Art. 14. Le vol est libre.
        paragraph 3             | law       | Art. 15. La corde est blanche. »
        paragraph 4             | reasoning | 4. Le vol était donc permis.
        the operative part      | ruling    | Par ces motifs,
        point 1 of the operative part | ruling    | Article 1er. La demande est rejetée.
                                | -         | Ainsi prononcé à Mons.
    """,
    "nl": """
                                | -         | Vonnis
        paragraph 1             | facts     | 1 De feiten
        paragraph 1.1           | facts     | 1.1. Een vlieger viel op een dak.
        paragraph 2             | reasoning | 2 De beoordeling
        paragraph 2.1           | view      | 2.1. Volgens eiser was het dak rot.
        paragraph 2.2           | reasoning | 2.2. Het dak was nieuw.
        the operative part      | ruling    | 3 De beslissing
        point 3.1 of the operative part | ruling  | 3.1. Wijst de vordering af.
    """,
    "de": """
                                | -         | Urteil
        the operative part      | ruling    | Tenor
        point 1 of the operative part | ruling    | 1. Die Revision wird zurückgewiesen.
        point 2 of the operative part | ruling    | 2. Kosten trägt der Kläger.
                                | facts     | Tatbestand
        paragraph 1             | -         | 1
        paragraph 1             | facts     | Ein Drachen fiel auf ein Dach.
        paragraph 2             | -         | 2
        paragraph 2             | view      | Der Kläger behauptet, das Dach sei neu gewesen.
                                | reasoning | Entscheidungsgründe
        paragraph 3             | -         | 3
        paragraph 3             | reasoning | 1. Das Dach war alt.
    """,
}


def read(language):
    rows = [line.split("|") for line in JUDGMENTS[language].strip().splitlines()]
    blocks = check_places("\n".join(f"{name}|{text}" for name, _, text in rows))
    return blocks, [role.strip() for _, role, _ in rows]


@pytest.mark.parametrize("language", JUDGMENTS)
def test_each_block_has_its_paragraph_and_its_role(language):
    blocks, roles = read(language)
    assert [(b.role or "-", b.text) for b in blocks] == [
        (r, b.text) for r, b in zip(roles, blocks, strict=True)
    ]


def test_a_pinpoint_finds_the_paragraph_and_a_quoted_article_is_not_the_judgments_own():
    blocks, _ = read("fr")
    assert resolved(blocks, "point 2") == resolved(blocks, "para. 2") == [blocks[4].text]
    assert resolved(blocks, "article 14, article 2, paragraph 5") == []
    assert [block.label for block in blocks[4:9]] == ["2", "3", "", "", "4"]
