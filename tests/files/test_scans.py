import os
import shutil

import pypdfium2
import pytest
from reportlab.lib.utils import ImageReader

from evaluators.files.documents.pdf import scans
from tests.files.pdfs import lines, pdf, read

needs_ocr = pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")
HEARING = [
    "The hearing before the harbour tribunal is moved to",
    "9 March 2031, and both parties must attend it.",
]
STAMP = lines("Case 31-7 Filed 02/02/31 Page 1 of 1", y=775)


def scan(*texts, rotation=0):
    with pypdfium2.PdfDocument(pdf([lines(*texts, size=12, step=16)])) as typed:
        picture = ImageReader(typed[0].render(2.5, rotation, grayscale=True).to_pil().copy())
    return lambda canvas: canvas.drawImage(picture, 0, 0, 612, 792, preserveAspectRatio=True)


@pytest.fixture
def without_ocr(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", os.fspath(tmp_path))


@needs_ocr
def test_a_stamped_scan_is_recognised_and_typed_pages_are_not():
    document = read(pdf([lines("The registry sends this order.")], [scan(*HEARING), STAMP]))
    assert [(b.page, b.recognised, b.text) for b in document.blocks] == [
        (1, False, "The registry sends this order."),
        (2, True, " ".join(HEARING)),
    ]
    assert (document.unread_pages, document.skipped) == ([], [])


@needs_ocr
@pytest.mark.parametrize(
    "sentence",
    [
        "Le délai a été prolongé à la demande du créancier.",
        "De beëindiging van de huur is geldig.",
        "Die Kündigung muss gemäß dem Vertrag erklärt werden.",
    ],
)
def test_french_dutch_and_german_are_recognised(sentence):
    assert [block.text for block in read(pdf([scan(sentence)])).blocks] == [sentence]


@needs_ocr
@pytest.mark.parametrize("rotation", [90, 180])
def test_a_scan_that_lies_on_its_side_or_head_is_recognised(rotation):
    assert " ".join(HEARING) in read(pdf([scan(*HEARING * 4, rotation=rotation)])).blocks[0].text


def test_without_ocr_the_pages_are_named(without_ocr):
    document = read(pdf([scan(*HEARING), STAMP]))
    assert (document.blocks, document.unread_pages) == ([], [1])
    assert "Tesseract" in document.skipped[0]


def test_no_sentence_runs_on_over_an_unread_page(without_ocr):
    document = read(pdf([lines("The landlord is")], [scan(*HEARING)], [lines("entitled to the rent.")]))
    assert [block.text for block in document.blocks] == ["The landlord is", "entitled to the rent."]
    assert document.unread_pages == [2]


def test_a_scan_that_carries_recognised_text_needs_no_ocr(without_ocr):
    def hidden(canvas):
        text = canvas.beginText(72, 660)
        text.setTextRenderMode(3)
        text.textLines(HEARING)
        canvas.drawText(text)

    document = read(pdf([scan(*HEARING), hidden]))
    assert [(block.text, block.recognised) for block in document.blocks] == [(" ".join(HEARING), True)]
    assert document.unread_pages == []


@needs_ocr
def test_pages_beyond_the_limit_are_named(monkeypatch):
    monkeypatch.setattr(scans, "MAX_SCANNED_PAGES", 1)
    document = read(pdf([scan(*HEARING)], [scan(*HEARING)]))
    assert ([block.page for block in document.blocks], document.unread_pages) == ([1], [2])
    assert "limit of 1 scanned pages" in document.skipped[0]


@needs_ocr
def test_a_page_that_takes_too_long_is_named(monkeypatch):
    monkeypatch.setattr(scans, "PAGE_SECONDS", 0.01)
    document = read(pdf([scan(*HEARING)]))
    assert (document.unread_pages, document.skipped) == (
        [1],
        ["Text recognition (OCR) could not read page 1."],
    )
