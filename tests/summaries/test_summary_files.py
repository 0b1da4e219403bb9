import base64
import csv
import hashlib
import io
import json

import docx
import pytest
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate, Table

import evaluators
from evaluators import InputError
from evaluators.evaluator import Hints
from evaluators.files import File
from evaluators.summaries import EVALUATOR
from tests.summaries.texts import FAITHFUL, GRAPH, JUDGMENT, REPORT, evaluate

SUMMARY = FAITHFUL[0]["summary"]
ROWS = [["Route", "Revenue"], ["Outer Skerry", "EUR 16.1 million"], ["Gullhaven", "EUR 9.1 million"]]
PROSE = "The company runs four ferry routes to the islands, and it carried more passengers than ever before."


def file(name, content):
    return File.holding(name, content if isinstance(content, bytes) else content.encode())


def gather(files, **hints):
    return EVALUATOR.gather([file(*entry) for entry in files.items()], Hints(**hints))


def saved(write):
    write(content := io.BytesIO())
    return content.getvalue()


def pdf():
    styles = getSampleStyleSheet()
    parts = [
        Paragraph("Overview", styles["h1"]),
        Paragraph(PROSE),
        PageBreak(),
        Paragraph("Results", styles["h1"]),
    ]
    parts += [
        Paragraph("Table 1: Revenue by route"),
        Table(ROWS, style=[("GRID", (0, 0), (-1, -1), 1, "black")]),
    ]
    parts += [Paragraph("Figure 1: Passengers by month", styles["Normal"].clone("apart", spaceBefore=30))]
    return saved(lambda out: SimpleDocTemplate(out).build(parts))


def word():
    document = docx.Document()
    document.add_heading("Overview")
    document.add_paragraph(PROSE)
    document.add_heading("Results")
    for row, texts in zip(document.add_table(3, 2).rows, ROWS, strict=True):
        row.cells[0].text, row.cells[1].text = texts
    document.add_paragraph("Table 1: Revenue by route", "Caption")
    document.add_paragraph("Figure 1: Passengers by month", "Caption")
    return saved(document.save)


@pytest.mark.parametrize(("name", "make", "pages"), [("r.pdf", pdf, [2]), ("r.docx", word, [])])
def test_a_document_gives_a_graph_with_headings_tables_and_figures(name, make, pages):
    content = make()
    [bundle] = gather(
        {name: content, "summary.txt": "Outer Skerry had revenue of EUR 16.1 million (see Table 1)."}
    )
    report = evaluators.evaluate(json.loads(json.dumps(bundle.data)))
    assert report.native["graph"]["nodeTypes"] == {"image": 1, "paragraph": 1, "section": 2, "table": 1}
    assert (report.subject, report.status, report.metrics["table_accuracy"]) == ("r", "passed", 1)
    assert report.native["proof"]["grounding"]["sentences"][0]["pages"] == pages
    assert report.native["source"]["sha256"] == hashlib.sha256(content).hexdigest()


def test_a_pdf_without_text_is_refused_with_that_reason():
    def scan(out):
        canvas = Canvas(out)
        canvas.rect(50, 50, 200, 200, fill=1)
        canvas.save()

    for name in ("summary.txt", "notes.txt"):
        [bundle] = gather({"scan.pdf": saved(scan), name: SUMMARY})
        assert "its document scan.pdf holds no text" in str(bundle.data)


def test_a_word_summary_is_read_and_its_file_kept():
    content = word()
    [bundle] = gather({"Samenvatting.docx": content, "report.md": REPORT})
    assert PROSE in bundle.data["summary"]
    assert base64.b64decode(bundle.data["secondread"]["content"]) == content


def pairs(bundles):
    return [[f.basename for f in b.files] for b in bundles if not isinstance(b.data, InputError)]


def test_summaries_are_paired_by_name_by_hint_or_by_length():
    files = {
        "case 1.md": REPORT,
        "case 12.md": JUDGMENT,
        "Case_12_Summary.txt": "a",
        "summary of case 1.md": "b",
    }
    assert pairs(gather(files)) == [
        ["Case_12_Summary.txt", "case 12.md"],
        ["summary of case 1.md", "case 1.md"],
    ]
    assert pairs(gather({"a.txt": "a"}, source=file("b.txt", REPORT))) == [["a.txt", "b.txt"]]
    assert pairs(gather({"long.txt": REPORT, "short.txt": REPORT[:300]})) == [["short.txt", "long.txt"]]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"summary.txt": "a"}, "without its document"),
        ({"summary.txt": "a", "a.md": REPORT, "b.md": JUDGMENT}, "any of: a.md, b.md"),
        ({"b-summary.txt": "b", "a-summary.txt": "a", "a.md": REPORT}, "without its document"),
        ({"s.json": '{"summary": "a"}'}, "without its document"),
    ],
)
def test_a_missing_or_ambiguous_document_is_named(files, message):
    assert message in str(gather(files)[0].data)


@pytest.mark.parametrize(
    "files",
    [
        {"one.md": REPORT, "other.md": JUDGMENT},
        {"README.md": "Notes.", "regulation.md": REPORT},
        {"rules.csv": "rule_id,description,summary\n1,Keep records,Records"},
        {"run.json": '{"requirements": [], "summary": {"total": 0}}', "regulation.md": REPORT},
        {"whole.json": json.dumps(FAITHFUL[0])},
    ],
)
def test_nothing_else_is_claimed(files):
    assert gather(files) == []


@pytest.mark.parametrize(("delimiter", "encoding"), [(",", "utf-8"), (";", "utf-8-sig"), ("\t", "utf-16")])
def test_a_table_gives_the_same_reports_as_objects(delimiter, encoding):
    rows = [
        ["March export"],
        [],
        ["Document ID", "Summary", "Original Text", "Graph"],
        ["007", SUMMARY, JUDGMENT],
    ]
    rows += [
        [],
        ["008", SUMMARY, "", json.dumps(GRAPH)],
        ["009", SUMMARY, "Report.md"],
        ["010", "a", "gone.pdf"],
    ]
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    *bundles, gone = gather({"all.csv": text.getvalue().encode(encoding), "report.md": REPORT})
    reports = [evaluators.evaluate(bundle.data) for bundle in bundles]
    assert reports[:2] == [
        evaluate(SUMMARY, JUDGMENT.strip(), id="007"),
        evaluate(SUMMARY, graph=GRAPH, id="008"),
    ]
    assert (reports[2].subject, reports[2].metrics) == ("009", evaluate(SUMMARY).metrics)
    with pytest.raises(InputError, match=r"names the file gone\.pdf"):
        evaluators.evaluate(gone.data)


def test_lines_without_a_source_find_their_documents_and_a_bad_line_loses_only_itself():
    lines = '{"documentId": "a", "summary": "x"}\n{"broken\n{"id": "b", "summary": "y"}\n'
    bundles = gather({"out.jsonl": lines, "a.md": REPORT, "b.md": JUDGMENT})
    assert pairs(bundles) == [["out.jsonl", "a.md"], ["out.jsonl", "b.md"]]
    assert bundles[1].name == "out.jsonl, line 2"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"source": "a"}, "summary: is missing"),
        ({"summary": {"grounding": []}, "source": "a"}, r"summary\.text: is missing"),
        ({"summary": "a", "source": " "}, "source: is missing"),
        ({"summary": "a", "source": "a", "grounding": [{"pages": ["x"]}]}, r"grounding\[0\]\.pages\[0\]"),
        ({"summary": "a", "source": "a", "graph": "{"}, "graph: is not valid JSON"),
        ({"summary": "a" * 100_001, "source": "a"}, "limit of 100,000"),
        ({"summary": "It is so. " * 1001, "source": "a"}, "limit of 1,000 sentences"),
    ],
)
def test_bad_input_is_refused_by_its_field(data, message):
    with pytest.raises(InputError, match=message):
        evaluators.evaluate(data, kind="summaries")


@pytest.mark.parametrize("written", [list, repr, json.dumps, lambda texts: json.dumps("\n\n".join(texts))])
def test_a_source_may_be_a_list_of_texts_or_be_encoded(written):
    passages = ["Le locataire doit libérer les lieux.", "La caution est fixée à 900 €."]
    report = evaluators.evaluate({"source": written(passages), "summary": json.dumps(" ".join(passages))})
    assert [block.text for block in report.documents[0].blocks] == passages
    assert [(item.text, item.status) for item in report.items] == [(text, "passed") for text in passages]
