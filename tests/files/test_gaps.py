"""What the evaluators make of scanned pages, with OCR and without."""

import os

import pytest

import evaluators
from tests.files.pdfs import lines, pdf, read
from tests.files.test_scans import HEARING, STAMP, needs_ocr, scan

TYPED = "The registry shall send this order to both parties within ten days."


def reports(document, *outputs):
    origin = {"secondread": {"document": document.model_dump(mode="json")}}
    rows = [{"rule_type": "duty", "rule_description": text, "grounded_in": text} for text in outputs]
    return [
        evaluators.evaluate(data | origin)
        for data in ({"summary": " ".join(outputs)}, {"requirements": rows})
    ]


@pytest.mark.parametrize("typed", [[], [[lines(TYPED)]]], ids=["only a scan", "a scan after a typed page"])
def test_without_ocr_what_is_not_found_is_not_checked_and_the_page_is_named(typed, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", os.fspath(tmp_path))
    for report in reports(read(pdf(*typed, [scan(*HEARING), STAMP])), " ".join(HEARING)):
        assert (report.items[0].status, report.score, report.failures) == ("unassessed", None, [])
        assert report.status in ("flagged", "failed")
        [named] = [finding for finding in report.findings if finding.check == "pages_unread"]
        assert named.flags and named.message.startswith(f"Page {len(typed) + 1} of the source")


def test_the_pages_that_were_read_are_still_checked(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", os.fspath(tmp_path))
    document = read(pdf([lines(TYPED)], [scan(*HEARING)]))
    summary, _ = reports(document, TYPED, TYPED.replace("ten", "sixty"))
    assert [item.status for item in summary.items] == ["passed", "flagged"]


@needs_ocr
def test_a_differing_figure_says_that_only_recognised_text_may_be_misread():
    document = read(pdf([lines(TYPED)], [scan(*HEARING)]))
    outputs = TYPED.replace("ten", "sixty"), " ".join(HEARING).replace("9 March", "8 March")
    for report in reports(document, *outputs):
        messages = [
            f.message for item in report.items[:2] for f in item.findings if f.check == "number_changed"
        ]
        assert ["may be misread" in message for message in messages] == [False, True]
