"""Real court papers. The passages were read off pictures of the pages; `|` marks the page break."""

import shutil

import pytest

from evaluators.files import File, read_document

CROSSINGS = {
    "bytes-before-header.pdf": {2: "In |connection with plea", 3: "a mistake has |been made"},
    "order-on-pleading-paper.pdf": {3: "enjoined from the |unauthorized use"},
    "supreme-court-opinion.pdf": {
        2: "portion of subbasin 5 |of Reach II",
        4: "subbasin 5’s ex|cess water",
        6: "Once the River |enters Arkansas",
        7: "signing of the Red |River Compact",
        8: "downstream States, like |Louisiana",
        9: "subbasin 5 and un|designated water",
        10: "scheme allows up|stream States",
        11: "the Dallas-Fort |Worth metropolitan",
        12: "International Dic|tionary 19",
        15: "If |§5.05(b)(1)’s silence",
        20: "the above demon|strates, States",
    },
}
RUNNING_HEADS = {
    "order-on-pleading-paper.pdf": "Document 40",
    "supreme-court-opinion.pdf": "Cite as",
    "omnibus-draft.nl.pdf": "GIP.B",
}


@pytest.fixture
def read(corpus, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))  # Without OCR, which would spend seconds on two maps.
    return lambda name: read_document(File.at(corpus / "documents" / name))


@pytest.mark.parametrize("name", CROSSINGS)
def test_sentences_that_cross_a_page_are_whole(read, name):
    found = [
        (page, f"{block.text[:offset]}|{block.text[offset:]}")
        for block in read(name).blocks
        for offset, page in block.page_breaks
    ]
    for page, words in CROSSINGS[name].items():
        assert any(at == page and words in text for at, text in found), words


@pytest.mark.parametrize("name", RUNNING_HEADS)
def test_running_heads_are_gone(read, name):
    assert [block.text for block in read(name).blocks if RUNNING_HEADS[name] in block.text] == []


@pytest.mark.parametrize(("name", "count"), [("supreme-court-opinion.pdf", 13), ("omnibus-draft.nl.pdf", 21)])
def test_each_numbered_footnote_has_its_marker_in_the_wording(read, name, count):
    blocks = read(name).blocks
    notes = [b.marker for b in blocks if b.kind == "footnote" and b.marker.isdecimal()]
    markers = [words for b in blocks for kind, _, words in b.asides if kind == "note" and words.isdecimal()]
    assert notes == markers == [str(number) for number in range(1, count + 1)]


@pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")
def test_a_real_scan_is_recognised(corpus):
    blocks = read_document(File.at(corpus / "documents" / "scan-with-stamp.pdf")).blocks
    assert any(
        "a 45-day extension of the cut-off for non-expert discovery and slight" in b.text for b in blocks
    )
    assert all(block.recognised for block in blocks)
