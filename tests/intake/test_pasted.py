import io
import zipfile

import docx
import pytest

import evaluators
from evaluators.files import File
from secondread.intake import Refusal
from secondread.intake.pasted import read_pasted

RENT, ROOF = (
    "The tenant pays a rent of 900 euros each month.",
    "The landlord repairs the roof within 30 days.",
)
LEASE, ANNEX = File.holding("lease.txt", RENT.encode()), File.holding("annex.txt", ROOF.encode())


def zipped(*files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for file in files:
            archive.writestr(f"{file.stem}/{file.name}", file.content)
    return File.holding("sources.zip", content.getvalue())


@pytest.mark.parametrize(
    ("text", "subject"),
    [
        (f"\n# **Re:** the\x00lease\n\n{RENT}", "Re: the lease"),
        (f"{RENT} {ROOF}", "The tenant pays a rent of 900 euros each month. The landlord repairs…"),
        ("---", "Pasted text"),
    ],
)
def test_a_pasted_text_is_named_after_its_first_words(text, subject):
    [found] = read_pasted(text, [LEASE], "summaries")
    assert found.subject == subject and found.data["summary"] == text


def test_a_word_memo_is_checked_against_loose_and_zipped_sources():
    memo, content = docx.Document(), io.BytesIO()
    memo.add_paragraph(f"{RENT} {ROOF}")
    memo.save(content)
    [found] = read_pasted(File.holding("Advice.docx", content.getvalue()), [LEASE, zipped(ANNEX)], "answers")
    report = evaluators.evaluate(found.data, kind=found.kind, judge="rules")
    assert found.subject == "Advice" and [item.status for item in report.items] == ["passed", "passed"]


@pytest.mark.parametrize(
    ("text", "sources", "words"),
    [
        (RENT, [zipped(LEASE, ANNEX)], "only one document, and came with 2: annex.txt, lease.txt"),
        (RENT, [LEASE, File.holding("more.zip", b"no zip")], "more.zip: is not a zip"),
        (RENT, [File.holding("scan.pdf", b"no PDF")], "its document scan.pdf"),
        (RENT, [zipped()], "the zip holds no file"),
        (LEASE, [LEASE], "lease.txt: is among the sources too"),
    ],
)
def test_what_keeps_a_summary_from_being_checked_is_named(text, sources, words):
    [found] = read_pasted(text, sources, "summaries")
    assert isinstance(found, Refusal) and words in str(found)
