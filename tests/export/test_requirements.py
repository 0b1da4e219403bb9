import io
import json

import pytest
from python_calamine import CalamineWorkbook
from xlsxwriter import Workbook

from evaluators.errors import InputError
from secondread.review.fixes import offer_for
from tests.export.conftest import inputs_in
from tests.requirements.making import checks, distinct, requirement

LOG = "The operator shall send the harbour log to the registrar within 30 days."
GATE = "The keeper must lock the eastern gate of the basin every evening."
BELL = "The pilot shall ring the fog bell before entering the channel."
WRONG = LOG.replace("30", "60")
REGULATION = f"# Harbour rules\n\n{LOG}\n\n## Gates\n\n(a) {GATE}\n\n(b) {BELL}\n"
CHUNKS = [{"chunk_id": f"c{n}", "content_text": text} for n, text in enumerate([LOG, GATE, BELL], 1)]
ROWS = [
    requirement(WRONG, LOG, id="007", source_chunk_id="c1"),
    requirement(GATE, id="008", source_chunk_id="c2"),
    requirement(BELL, id="009", source_chunk_id="c3"),
]
TABLE = [["ID", "Rule Type", "Description", "Quote", "Confidence", "Shift"]] + [
    [row["id"], "duty", row["rule_description"], row["grounded_in"], 0.95, -0.25] for row in ROWS
]


def workbook(rows):
    with Workbook(content := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for line, row in enumerate(rows):
            sheet.write_row(line, 0, row)
    return content.getvalue()


FILES = {
    "state.json": {"requirements": ROWS, "document_id": "Harbour"},
    "list.json": ROWS,
    "lines.jsonl": "\n".join(map(json.dumps, ROWS)),
    "table.csv": "\n".join(";".join(map(str, row)) for row in TABLE),
    "table.tsv": "\n".join("\t".join(map(str, row)) for row in TABLE),
    "table.xlsx": workbook(TABLE),
}


@pytest.mark.parametrize("source", [{"rules.md": REGULATION}, {"chunks.json": CHUNKS}], ids=["md", "chunks"])
@pytest.mark.parametrize("name", FILES)
def test_each_format_comes_back_corrected_with_its_source(desk, name, source):
    first, second, *_ = desk.store_files({name: FILES[name]} | source)
    assert desk.fix(first)["status"] == "passed"
    desk.review(second, "reject")
    folder, [report] = desk.corrected()
    own = [item for item in report.items if not item.choices]
    assert [(item.id, item.text, item.status) for item in own] == [
        ("007", LOG, "passed"),
        ("009", BELL, "passed"),
    ]
    assert report.native["quotes_verified"] and report.subject == first.subject
    assert len(inputs_in(folder, kind="requirements")) == 1
    [path] = folder.glob(f"*/{name}")
    rows = [ROWS[0] | {"rule_description": LOG}, ROWS[2]]
    table = [TABLE[0], ["007", "duty", LOG, LOG, 0.95, -0.25], TABLE[3]]
    if name == "table.xlsx":
        assert CalamineWorkbook.from_path(path).get_sheet_by_index(0).to_python() == table
    elif name.startswith("table"):
        delimiter = ";" if name.endswith("csv") else "\t"
        assert path.read_text("utf-8-sig").splitlines() == [delimiter.join(map(str, row)) for row in table]
    elif name == "lines.jsonl":
        assert list(map(json.loads, path.read_text().splitlines())) == rows
    else:
        assert json.loads(path.read_text()) == (
            rows if name == "list.json" else FILES[name] | {"requirements": rows}
        )


def test_states_on_the_lines_of_one_file_return_to_one_file(desk):
    states = [{"document_id": name, "requirements": [row]} for name, row in zip("AB", ROWS[:2], strict=True)]
    desk.fix(desk.store_files({"runs.jsonl": "\n".join(map(json.dumps, states)), "rules.md": REGULATION})[0])
    folder, reports = desk.corrected()
    assert [(report.subject, report.items[0].text) for report in reports] == [("A", LOG), ("B", GATE)]
    assert sorted(path.name for path in folder.glob("*/*")) == ["runs.html", "runs.jsonl"]


def test_one_suggestion_mends_wording_quote_chunk_and_attributes_together(desk):
    text = WRONG.replace("shall", "may")
    attributes = {"timeline_value": 60, "timeline_unit": "days", "_note": "kept"}
    wrong = requirement(text, LOG, attributes=attributes, metadata={"source_chunk_id": "c2"})
    misquoted = requirement(GATE, GATE.replace("eastern", "western"), source_chunk_id="c2")
    for item in desk.store({"requirements": [wrong, misquoted], "chunks": CHUNKS})[:2]:
        assert desk.fix(item) == {"status": "passed", "findings": []}
    [data] = inputs_in(desk.corrected()[0])
    assert data["requirements"][0] == requirement(
        LOG, attributes=attributes | {"timeline_value": 30}, metadata={"source_chunk_id": "c1"}
    )
    assert data["requirements"][1]["grounded_in"].rstrip(".") == GATE.rstrip(".")


def test_editing_a_flat_requirement_keeps_the_quote_that_was_left_implicit(desk):
    flat = {"rule_type": "duty", "rule_description": LOG, "grounding": {"jaccard_score": 1.0}}
    [item] = desk.store([flat])
    assert checks(desk.check(item, text=WRONG)) == {"number_changed": "high"}
    desk.fix(item, text=WRONG)
    folder, _ = desk.corrected()
    assert inputs_in(folder)[0]["requirements"][0]["grounding"] == {"jaccard_score": 1.0, "source_text": LOG}
    assert "The checks still flag it." in (folder / "README.txt").read_text()


def test_impossible_fixes_are_refused_and_an_uncited_chunk_has_none(desk):
    item, chunk, _ = desk.store({"requirements": ROWS[:1], "chunks": CHUNKS})
    assert offer_for(chunk) is None
    for changes, message in [
        ({"text": ""}, "has no text"),
        ({"quotes": [{"block": "block-9", "text": LOG}]}, "has no block"),
        ({"quotes": [{"text": LOG}] * 2}, "one quote"),
        ({"attributes": {"rule_description": "other"}}, "not an attribute"),
    ]:
        with pytest.raises(InputError, match=message):
            desk.check(item, **changes)
    desk.choose(chunk, "missed")
    assert "To do: c2. An obligation was missed" in (desk.corrected()[0] / "README.txt").read_text()


def test_a_fix_that_repeats_another_requirement_is_flagged(desk):
    *_, last = desk.store([requirement(GATE, id="gate"), *distinct(60)])
    assert checks(desk.check(last, text=GATE, quotes=[{"text": GATE}]))["duplicate"] == "medium"


@pytest.mark.parametrize(
    ("texts", "choice", "kept"),
    [
        ([LOG] * 3, "keep:A", "A"),
        ([LOG] * 3, "keep:B", "B"),
        ([LOG] * 3, "keep_both", "ABC"),
        ([LOG, WRONG], "both_right", "AB"),
        ([LOG, WRONG], "wrong:A", "B"),
        ([LOG, WRONG], "wrong:B", "A"),
    ],
)
def test_a_choice_between_duplicates_is_honoured(desk, texts, choice, kept):
    items = desk.store(
        [requirement(text, id=name) for name, text in zip("ABC"[: len(texts)], texts, strict=True)]
    )
    desk.choose(items[1], choice)
    assert "".join(item.id for item in desk.corrected()[1][0].items) == kept


def test_a_states_totals_follow_what_is_left(desk):
    rows = [ROWS[0] | {"confidence": 0.8}, ROWS[1] | {"rule_type": "lock"}, ROWS[2] | {"confidence": 0.9}]
    metadata = {
        "total_requirements_extracted": 3,
        "avg_confidence": 0.883,
        "rule_type_distribution": {"duty": 2, "lock": 1},
        "chunks_with_zero_extractions": [],
        "total_llm_calls": 4,
    }
    items = desk.store(
        {"requirements": rows, "extraction_metadata": metadata, "summary": {"total_requirements": 3}}
    )
    desk.review(items[1], "reject")
    [data] = inputs_in(desk.corrected()[0])
    assert list(data["extraction_metadata"].values()) == [2, 0.85, {"duty": 2, "lock": 0}, ["c2"], 4]
    assert data["summary"] == {"total_requirements": 2}


@pytest.mark.parametrize("name", ["state.json", "lines.jsonl", "table.csv"])
def test_with_every_requirement_rejected_the_export_is_an_empty_extraction(desk, name):
    for item in desk.store_files({name: FILES[name]}):
        desk.review(item, "reject")
    assert [report.native["total_requirements"] for report in desk.corrected()[1]] == [0]
