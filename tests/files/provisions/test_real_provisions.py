"""Real laws and judgments, against what their own markup and lines say."""

import pytest

from evaluators.files import File, read_document
from evaluators.files.provisions import Provisions, find_references, place_name
from tests.files.provisions import oracles


def wrongly_resolved(path, expected):
    provisions = Provisions(read_document(File.at(path)).blocks)
    wrong = [
        name
        for name, text in expected.items()
        if oracles.text_of(provisions.resolve(*find_references(name))) != text
    ]
    named = {block.place: block for block in provisions.blocks if block.label}
    return wrong + [
        f"its own name, {place_name(place)}"
        for place, block in named.items()
        if block.id not in {each.id for each in provisions.resolve(*find_references(place_name(place)))}
    ]


@pytest.mark.parametrize(
    ("name", "articles"),
    [
        ("law/gdpr.en.xhtml", 99),
        ("law/gdpr.fr.xhtml", 99),
        ("law/gdpr-consolidated.en.xhtml", 99),
        ("norms/ai-act.html", 113),
        ("law/ai-act-2024.nl.html", 113),
        ("law/ai-act-2026.en.xhtml", 119),
        ("law/ai-act-2026.fr.xhtml", 119),
        ("law/omnibus-2026-1744.en.xhtml", 4),
        ("law/data-act.fr.xhtml", 50),
    ],
)
def test_every_article_paragraph_and_recital_of_a_eurlex_page(corpus, name, articles):
    expected = oracles.eurlex(corpus / name)
    assert sum(key.startswith("Article") and "(" not in key for key in expected) == articles
    assert wrongly_resolved(corpus / name, expected) == []


@pytest.mark.parametrize(
    ("name", "article", "paragraph", "end", "count"),
    [
        ("norms/ai-act.md", r"#+ Article\s(\d+)", r"(\d+)\.\s", "#|This Regulation shall be binding", 613),
        (
            "law/ai-act-2024.de.txt",
            r"Artikel\s(\d+)",
            r"\((\d+)\)\s+\S",
            r"(KAPITEL|ABSCHNITT|ANHANG)\s\w+$|Diese Verordnung ist in allen",
            613,
        ),
        ("law/vwvfg.de.md", r"#+ § (\d+[a-z]?)\b.*", r"\((\d+[a-z]?)\)\s", "#", 390),
    ],
)
def test_every_article_and_paragraph_of_a_text(corpus, name, article, paragraph, end, count):
    expected = oracles.by_lines((corpus / name).read_text().splitlines(), article, paragraph, end)
    assert len(expected) == count
    assert wrongly_resolved(corpus / name, expected) == []


def test_every_numbered_paragraph_of_the_judgments(corpus):
    expected = {path: oracles.judgment(path) for path in (corpus / "judgments").glob("*.md")}
    assert (len(expected), sum(map(len, expected.values()))) == (20, 1404)
    assert [(path.name, name) for path in expected for name in wrongly_resolved(path, expected[path])] == []
