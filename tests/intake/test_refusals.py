"""A refusal names the file, the line and the cause, and costs no more than what is at fault."""

import json

import pytest

from evaluators import InputError
from secondread.config import load_config
from tests.intake.uploads import brought, data, file, text, workbook

STATE, SUMMARY = data("extraction.json"), data("summary.json")


def lines(*entries):
    return "\n".join(entry if isinstance(entry, str) else json.dumps(entry) for entry in entries)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('```json\n{\n"a": 1\n}\n```', "line 1, column 1: take away the ``` lines around it"),
        ('{\n// why\n"a": 1\n}', "line 2, column 1: JSON can't hold a comment"),
        ('{\n"a": [1,\n]}', "take away the comma before the closing bracket"),
        ("{\n“a”: 1}", "line 2, column 1: JSON needs straight double quotation marks"),
        ('{\n"a": "The cou', "it ends too early"),
    ],
)
def test_broken_json_says_what_to_mend(content, cause):
    (report,), (refusal,) = brought(file("a.json", content), file("decision.json"))
    assert refusal.startswith("a.json: is not valid JSON: line") and cause in refusal
    assert report.status == "passed"


@pytest.mark.parametrize(
    ("name", "content", "refusal"),
    [
        (
            "t.csv",
            text("requirements.csv").replace("0.9,", "#DIV/0!,"),
            "t.csv, line 3: confidence: should be",
        ),
        ("t.csv", text("requirements.csv").replace("0.9,", "0,9,"), "t.csv, line 3: has 9 cells"),
        (
            "t.jsonl",
            lines(STATE["requirements"][0], "{oops", STATE["requirements"][1]),
            "t.jsonl, line 2: is not",
        ),
        (
            "t.jsonl",
            lines({"rule_type": "a"}, *STATE["requirements"]),
            "t.jsonl, line 1: rule_description: is",
        ),
    ],
)
def test_the_other_requirements_are_evaluated(name, content, refusal):
    (report,), (found,) = brought(file(name, content), file("regulation.md"))
    assert found.startswith(refusal)
    # The article of the refused row is now one that nothing quotes.
    assert [[f.check for f in item.findings] for item in report.items] == [[], [], ["chunk_uncovered"]]


@pytest.mark.parametrize(
    ("name", "content", "refusal"),
    [
        ("t.csv", "summary,source\nA, b,case.txt\nIt is dismissed.,case.txt", "t.csv, line 2: has 3 cells"),
        ("t.csv", "summary,source\nA,gone.pdf\nB,case.txt", "t.csv, line 2: source: names the file gone.pdf"),
        (
            "t.jsonl",
            lines({"source": "case.txt"}, SUMMARY | {"source": "case.txt"}),
            "t.jsonl, line 1: summary: is",
        ),
        (
            "t.jsonl",
            lines(SUMMARY | {"source": "case.txt"}, SUMMARY | {"summary": None}),
            "t.jsonl, line 2: summary",
        ),
    ],
)
def test_the_other_summaries_are_evaluated(name, content, refusal):
    (report,), (found,) = brought(file(name, content), file("case.txt", SUMMARY["source"]))
    assert found.startswith(refusal)
    assert report.documents[0].id == "case.txt"


def sheets(*names):
    def fill(book):
        for sheet in map(book.add_worksheet, names):
            sheet.write_row(0, 0, ["rule_type", "rule_description"])
            sheet.write_row(1, 0, ["duty", "Keep a list."])

    return workbook(fill)


@pytest.mark.parametrize(
    ("table", "refusal"),
    [
        (
            file("t.csv", "Nr;Eis\n1;Houd een lijst bij."),
            "is a table whose columns weren't recognised: Nr, Eis.",
        ),
        (workbook(lambda book: book.add_worksheet().write_row(0, 0, ["Nr", "Eis"])), "recognised: Nr, Eis."),
        (
            file("t.csv", "rule_type,Wat\nduty,Keep it."),
            "has no column `rule_description`, only: rule_type, Wat",
        ),
        (sheets("May", "June"), "has such a table on several sheets: May, June"),
        (file("t.xlsx", sheets("May").content[:-99]), "it is damaged or has a password"),
    ],
)
def test_a_table_that_cant_be_used_says_why(table, refusal):
    reports, (found,) = brought(table)
    assert not reports and found.startswith(table.name) and refusal in found


def test_a_missing_companion_is_named():
    steps = file("step-convert-md-to-html.json", {"full_html": data("decision.json")["transformedHtml"]})
    assert "step-enrich-teaching-citations.json are missing" in brought(steps)[1][0]
    assert "holds chunks of a source, but no requirements" in brought(file("c.json", STATE["chunks"]))[1][0]
    assert "is a summary without its document" in brought(file("a-summary.txt", "It is dismissed."))[1][0]
    (report,), _ = brought(file("r.json", STATE["requirements"]))
    assert "The quotes were not verified, as no source was given." in [f.message for f in report.findings]


def test_a_bad_chunk_refuses_the_extraction_whose_quotes_would_look_invented():
    chunks = file("c.json", [{"chunk_id": "chunk-0"}, *STATE["chunks"]])
    assert brought(file("r.json", STATE["requirements"]), chunks) == (
        [],
        ["r.json: chunks[0].content_text: is missing"],
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("judge:\n\tname: rules", "line 2: indent with spaces, not tabs"),
        ("norms: {}\nnorms: {}", "line 2: norms is given twice"),
        ("norms:\n  low_confidence: 1,234", "norms.low_confidence"),
    ],
)
def test_bad_settings_say_where(content, cause, tmp_path):
    (tmp_path / "a.yaml").write_text(content)
    with pytest.raises(InputError, match=rf"a\.yaml: .*{cause}"):
        load_config(tmp_path / "a.yaml")
