"""Each limit on what a file holds, at it and one past it, under a memory cap.

The limits on files and zips are in test_file_limits.py.
"""

import io
import json
import resource
import zipfile

import psutil
import pytest

from evaluators import InputError, evaluate
from secondread.config import load_config
from tests.intake.capped import capped_reader
from tests.intake.uploads import data, workbook
from tests.norms.building import request, shared

DECISION, SUMMARY = data("decision.json"), data("summary.json")
(TEACHING,), (PROVISION,) = DECISION["legalTeachingsInput"], DECISION["citedProvisions"]
RULE = {"rule_description": "Keep a list."}


@pytest.fixture(scope="module")
def read():
    with capped_reader() as read:
        yield read


def decision(**fields):
    return {"a.json": DECISION | fields}


def page(html):
    return decision(transformedHtml=f'<p data-id="b">{html}')


def answers(citations):
    return decision(extracted_output={"legalTeachings": [{"teachingId": "a", "citations": citations}]})


def regulation(name, content):
    return {"a.json": [RULE], name: content}


def chunks(rows):
    return regulation("chunks.csv", "content_text,note\n" + "\n".join(rows))


def stray_cell(cells):
    def fill(book):
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["rule_description", "Keep a list."])
        sheet.write(-(-cells // 100) - 1, 99, " ")

    return {"a.xlsx": workbook(fill).content}


def unpacking_to(size):
    content = io.BytesIO(stray_cell(300)["a.xlsx"])
    with zipfile.ZipFile(content, "a") as archive:
        taken = sum(entry.file_size for entry in archive.infolist())
        archive.writestr("xl/media/image1.png", "")
        archive.infolist()[-1].file_size = size - taken
    return {"a.xlsx": content.getvalue()}


def pdf(pages):
    from reportlab.pdfgen.canvas import Canvas

    canvas = Canvas(content := io.BytesIO())
    canvas.drawString(72, 700, "Keep a list.")
    for _ in range(pages):
        canvas.showPage()
    canvas.save()
    return regulation("a.pdf", content.getvalue())


def expanding_to(nodes):
    """A root, 99 refs that each bring 100 nodes with them, and questions of its own."""
    hundred = shared("s", ("anyOf", *(f"q{n}" for n in range(98))))
    return {"a.json": request(("allOf", *["@s"] * 99, *(f"own{n}" for n in range(nodes - 9901))), hundred)}


def deep(levels):
    chain = [shared(f"s{n}", f"@s{n + 1}") for n in range(2, levels)]
    return {"a.json": request("@s2", *chain, shared(f"s{levels}", "a"))}


def graph(nodes):
    return {
        "a.json": {"summary": "A.", "graph": {"nodes": [{"id": n, "content": "A"} for n in range(nodes)]}}
    }


LIMITS = {
    "blocks": (100_000, lambda n: decision(transformedHtml="".join(f"<p data-id={i}>a" for i in range(n)))),
    "paragraphs": (100_000, lambda n: regulation("a.txt", "A.\n\n" * n)),
    "characters": (5_000_000, lambda n: page("a" * n)),
    "HTML tags": (2_000_000, lambda n: page("a" + "</i>" * (n - 1))),
    "HTML nesting": (200, lambda n: page("<b>" * (n - 1) + "a")),
    "PDF pages": (1_000, pdf),
    "teachings": (1_000, lambda n: decision(legalTeachingsInput=[TEACHING] * n)),
    "citations": (20_000, lambda n: answers([{"blockId": "b"}] * n)),
    "provisions": (10_000, lambda n: decision(citedProvisions=[PROVISION] * n)),
    "cited decisions": (10_000, lambda n: decision(citedDecisions=[{"internalDecisionId": "a"}] * n)),
    "links": (
        10_000,
        lambda n: decision(legalTeachingsInput=[TEACHING | {"relatedCitedProvisionsId": ["a"] * n}]),
    ),
    "a teaching's text": (50_000, lambda n: decision(legalTeachingsInput=[TEACHING | {"text": "a" * n}])),
    "requirements": (100_000, lambda n: {"a.json": [RULE] * n}),
    "a requirement's text": (10_000, lambda n: {"a.json": [{"rule_description": "a" * n}]}),
    "chunks": (100_000, lambda n: chunks([",a"] * n)),
    "cells": (5_000_000, stray_cell),
    "a summary's text": (100_000, lambda n: {"a.json": SUMMARY | {"summary": "a" * n}}),
    "graph nodes": (50_000, graph),
    "norm nodes": (10_000, expanding_to),
    "norm levels": (100, deep),
    "a case's text": (200_000, lambda n: {"a.json": request("a", case="a" * n)}),
}
MEGABYTES = {
    "a table's size": (50, lambda n: {"a.csv": b"rule_description,_x\nKeep a list.,".ljust(n, b"a")}),
    "a workbook's unpacked size": (300, unpacking_to),
}


def written(folder, files):
    for name, content in files.items():
        text = json.dumps(content) if isinstance(content, dict | list) else content
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


@pytest.mark.parametrize(("limit", "files"), LIMITS.values(), ids=LIMITS)
def test_a_count(read, tmp_path, limit, files):
    assert read(written(tmp_path, files(limit)), 600) == ["read"]
    (refusal,) = read(written(tmp_path, files(limit + 1)), 400)
    assert "limit" in refusal and f" {limit:,}" in refusal


@pytest.mark.parametrize(("limit", "files"), MEGABYTES.values(), ids=MEGABYTES)
def test_a_size(read, tmp_path, limit, files):
    assert read(written(tmp_path, files(limit * 10**6)), 1200) == ["read"]
    (refusal,) = read(written(tmp_path, files(limit * 10**6 + 1)), 100)
    assert f"the limit of {limit} MB" in refusal


def test_the_rows_of_a_table(read, tmp_path):
    def first(rows):
        return read(written(tmp_path, {"a.csv": "Nr,Eis\n" + "1,a\n" * rows}), 300)[0]

    assert "columns weren't recognised" in first(200_000)
    assert first(200_001) == "has more than the limit of 200,000 rows"


def test_the_sentences_of_a_summary():
    assert len(evaluate({"summary": "It is so. " * 1000, "source": "It is so."}).items) == 1000
    with pytest.raises(InputError, match="limit of 1,000 sentences"):
        evaluate({"summary": "It is so. " * 1001, "source": "It is so."})


def test_the_length_of_the_settings(tmp_path):
    (path := tmp_path / "a.yaml").write_text("norms: {}".ljust(100_000))
    assert load_config(path) == {"norms": {}}
    path.write_text("norms: {}".ljust(100_001))
    with pytest.raises(InputError, match="limit of 100,000 characters"):
        load_config(path)


def test_the_size_of_a_request(server, run):
    def post(size, megabytes, stated):
        process, body = psutil.Process(server.process.pid), json.dumps(SUMMARY).encode().ljust(size)
        before = process.rlimit(resource.RLIMIT_AS)
        process.rlimit(resource.RLIMIT_AS, (process.memory_info().vms + megabytes * 10**6, before[1]))
        try:
            content = body if stated else (body[at : at + 10**6] for at in range(0, size, 10**6))
            headers = {"Content-Type": "application/json"}
            return server.http.post("/api/reports", params={"run": run}, content=content, headers=headers)
        finally:
            process.rlimit(resource.RLIMIT_AS, before)

    server.store(SUMMARY, run=run)  # What it loads and starts for a first report is no part of the cap.
    assert post(10**8, 800, stated=True).json()["status"] == "passed"
    for refusal in (post(10**8 + 1, 50, stated=True), post(10**8 + 1, 300, stated=False)):
        assert refusal.status_code == 413
        assert refusal.json() == {"detail": "The request is larger than the limit of 100 MB."}
