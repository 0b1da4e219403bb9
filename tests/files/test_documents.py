import io

import docx
import pytest

from evaluators.errors import InputError
from evaluators.files import File, read_document


def read(name, content):
    return read_document(File.holding(name, content.encode() if isinstance(content, str) else content))


def layout(document):
    return [(block.kind, block.marker, block.text) for block in document.blocks]


def test_wrapped_text_is_joined_and_typed_lists_and_headings_are_seen():
    text = "Article 1 Dues\r\nThe owner shall\r\npay:\r\n"
    text += "(a) dues; and\r\n(i) tolls.\r\n(b) fines.\fFigure 1: The quay"
    document = read("rules.txt", text.encode("utf-16"))
    assert [(b.kind, b.marker, b.depth, b.page, b.text) for b in document.blocks] == [
        ("h3", "", 0, 1, "Article 1 Dues"),
        ("p", "", 0, 1, "The owner shall pay:"),
        ("li", "(a)", 1, 1, "dues; and"),
        ("li", "(i)", 2, 1, "tolls."),
        ("li", "(b)", 1, 1, "fines."),
        ("caption", "", 0, 2, "Figure 1: The quay"),
    ]


def test_markdown_keeps_its_headings_lists_tables_and_figures():
    document = read(
        "r.md", "# Dues\n\n3. Pay *now*.\n\n| Ship | Fee |\n|-|-|\n| Tug | 5 |\n\n![The quay](q.png)"
    )
    assert document.title == "Dues"
    assert layout(document)[:2] == [("h1", "", "Dues"), ("li", "3.", "Pay now.")]
    assert [(b.kind, b.cell) for b in document.blocks[2:6]] == [("th", (1, 1))] * 2 + [("td", (1, 2))] * 2
    assert layout(document)[6] == ("caption", "", "The quay")


def test_html_list_tables_become_lists_and_scripts_are_dropped():
    html = "<script>x()</script><p data-id=z>Pay<br>now:</p><table><tr><td><p>(a)<td><p>dues</table>"
    document = read("r.html", html + "<figure><figcaption>The quay</figcaption></figure>")
    assert layout(document) == [("p", "", "Pay now:"), ("li", "(a)", "dues"), ("caption", "", "The quay")]
    assert [block.id for block in document.blocks] == ["block-1", "block-2", "block-3"]


def test_word_documents_keep_their_structure():
    word, content = docx.Document(), io.BytesIO()
    word.add_heading("Dues", 1)
    word.add_paragraph("Pay at Liège.", style="List Number")
    for cell, text in zip(word.add_table(1, 2).rows[0].cells, ["Tug", "5"], strict=True):
        cell.text = text
    word.add_paragraph("The quay", style="Caption")
    word.save(content)
    assert layout(read("r.docx", content.getvalue())) == [
        ("h1", "", "Dues"),
        ("li", "1.", "Pay at Liège."),
        ("td", "", "Tug"),
        ("td", "", "5"),
        ("caption", "", "The quay"),
    ]


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.pdf", b"%PDF-1.4 cut", "damaged"),
        ("a.docx", b"PK cut", "damaged"),
        ("a.txt", b" \n", "holds no text"),
        ("a.rtf", b"x", "DOCX or PDF"),
    ],
)
def test_what_cannot_be_read_is_refused(name, content, reason):
    with pytest.raises(InputError, match=reason):
        read(name, content)


def test_a_file_over_the_limit_is_refused_unparsed():
    with pytest.raises(InputError, match="limit of 50 MB"):
        read("a.pdf", bytes(50_000_001))
