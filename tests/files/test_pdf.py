import io

import pytest
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate, Table

from evaluators.errors import InputError
from evaluators.files import File, read_document

LONG = (
    "The owner of a berth shall keep a record of each ship that uses it, " * 3
    + "and shall show it on request."
)


def read(name, content):
    return read_document(File.holding(name, content.encode() if isinstance(content, str) else content))


def layout(document):
    return [(block.kind, block.marker, block.text) for block in document.blocks]


def test_pdf_lines_become_paragraphs_without_running_heads():
    styles, content = getSampleStyleSheet(), io.BytesIO()
    story = [Paragraph("Harbour dues", styles["Heading1"])]
    story += [Paragraph(text, styles["BodyText"]) for text in (LONG, "(a) Tugs pay half.")]
    story += [
        PageBreak(),
        Table([["Ship", "Fee"], ["Tug", "5"]], style=[("GRID", (0, 0), (-1, -1), 1, "black")]),
    ]

    def foot(canvas, document):
        canvas.drawString(72, 30, f"Harbour Gazette, page {document.page}")

    SimpleDocTemplate(content).build(story, onFirstPage=foot, onLaterPages=foot)
    document = read("r.pdf", content.getvalue())
    assert layout(document)[:3] == [
        ("h1", "", "Harbour dues"),
        ("p", "", LONG),
        ("li", "(a)", "Tugs pay half."),
    ]
    assert [(b.text, b.page, b.cell) for b in document.blocks[3:]] == [
        ("Ship", 2, (1, 1)),
        ("Fee", 2, (1, 1)),
        ("Tug", 2, (1, 2)),
        ("5", 2, (1, 2)),
    ]


def test_a_scanned_pdf_is_refused_with_that_reason():
    canvas = Canvas(io.BytesIO())
    canvas.rect(10, 10, 100, 100, fill=1)
    with pytest.raises(InputError, match="scanned PDF without text"):
        read("scan.pdf", canvas.getpdfdata())
