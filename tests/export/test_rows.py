import csv
import json
import zipfile
from pathlib import PureWindowsPath

import pytest
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook
from streamlit.testing.v1 import AppTest
from typer.testing import CliRunner

import secondread
from evaluators.errors import InputError
from evaluators.files import File
from evaluators.judges.calibration.labelled import read_labelled
from secondread.cli import app
from secondread.export.names import safe_name
from secondread.export.tables import write_rows
from secondread.review.people import Person
from secondread.review.policy import Policy
from secondread.store.reports import exports
from secondread.store.reports.runs import list_runs
from secondread.store.reviews.bulk import bulk_review
from tests.export.conftest import inputs_in
from tests.export.test_requirements import CHUNKS, ROWS
from tests.invented import decision

CELLS = {"note": "=1+1", "id": "007", "town": "Liège", "difference": -0.25, "markup": "<r><b></r>"}


def test_in_excel_text_is_text_and_a_number_a_number(tmp_path):
    write_rows(path := tmp_path / "a.xlsx", ".xlsx", list(CELLS), [CELLS], read_back=False)
    assert CalamineWorkbook.from_path(path).get_sheet_by_index(0).to_python()[1] == list(CELLS.values())
    assert b"<f>" not in zipfile.ZipFile(path).read("xl/worksheets/sheet1.xml")


def test_in_csv_text_is_guarded_and_a_number_is_not(tmp_path):
    write_rows(path := tmp_path / "a.csv", ".csv", list(CELLS), [CELLS], read_back=False)
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    assert path.read_text("utf-8").splitlines()[1] == "'=1+1,'007,Liège,-0.25,<r><b></r>"


@pytest.mark.parametrize("read_back", [False, True])
@pytest.mark.parametrize("unseen", [*"\u200b\u200e\u202e\u2060\ufeff\xad\x01\ufe0f\u3164\u2800", " \u200b\n"])
def test_a_formula_behind_what_cannot_be_seen_is_guarded(tmp_path, unseen, read_back):
    formula, inside, words = f"{unseen}=1+1", f"a;{unseen}＝1+1", f"{unseen}a=1"
    rows = [{inside: formula}, {inside: inside}, {inside: words}]
    write_rows(path := tmp_path / "a.csv", ".csv", [inside], rows, read_back=read_back)
    with path.open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file)) == [
            [inside],
            [("\t" if read_back else "'") + formula],
            [inside],
            [words],
        ]
    assert path.read_text("utf-8").count(f'"{inside}"') == 2  # Quoted, for a spreadsheet that splits at ";".


def test_text_too_long_for_excel_is_refused_not_cut(tmp_path):
    with pytest.raises(InputError, match="Row 2, source"):
        write_rows(tmp_path / "a.xlsx", ".xlsx", ["source"], [{"source": "x" * 40_000}], read_back=True)


def test_each_verdict_says_whose_it_is(desk):
    desk.review(desk.store(decision(wrong=1))[0], "reject", note="=1+1")
    desk.run = "later"
    _, own, bulk, sample, blind, agreed, disputed, *_ = desk.store(decision(wrong=8, right=1))
    desk.review(own, "approve")
    bulk_review(desk.db, Person(name="lead", verified=True), [bulk.key], "approve")
    bulk_review(desk.db, Person(name="demo"), [sample.key], "approve", origin="sample")
    desk.db.policy = Policy(second_opinions=1)
    for item in (blind, agreed, disputed):
        desk.review(item, "reject", note="secret" if item is blind else None)
    desk.review(agreed, "reject", "second")
    desk.review(disputed, "approve", "second")
    rows = desk.rows("verdicts")
    columns = ("verdict", "decided_by", "final", "given", "name_verified", "second_opinion")
    assert [tuple(row[column] for column in columns) for row in rows] == [
        ("reject", "carried", True, "one by one", False, None),
        ("approve", "person", True, "one by one", False, None),
        ("approve", "person", True, "bulk", True, None),
        ("approve", "person", True, "sample", False, None),
        ("flagged", "machine", False, None, None, None),
        ("reject", "person", True, "one by one", False, "reject"),
        ("reject", "person", False, "one by one", False, "approve"),
        ("flagged", "machine", False, None, None, None),
        ("passed", "machine", False, None, None, None),
    ]
    assert rows[4]["state"] == "waiting for a second opinion"
    findings = desk.rows("findings")
    assert "secret" not in json.dumps(rows + findings)
    assert [row["decided_by"] for row in findings if row["check"] == "snippet_altered"][:2] == [
        "carried",
        "person",
    ]
    assert desk.export("corrected").warnings[0] == "Flagged items still unreviewed: 3 of 8."
    assert [item.id[-1] for item in desk.corrected()[1][0].items] == list("1234678")
    sheet = CalamineWorkbook.from_path(desk.export("verdicts").path).get_sheet_by_index(0).to_python()
    assert dict(zip(*sheet[:2], strict=True))["note"] == "=1+1"


def test_a_finding_on_the_report_is_a_row_too(desk):
    desk.store(ROWS[1:])
    assert [(row["item"], row["check"]) for row in desk.rows("findings")] == [
        ("(whole report)", "quotes_not_verified")
    ]


@pytest.mark.parametrize("format", ["jsonl", "csv", "xlsx"])
def test_claims_are_only_verdicts_on_support_and_calibrate_reads_them(desk, format):
    items = desk.store(
        decision(wrong=4, teaching="=Le recours a un délai."), {"requirements": ROWS, "chunks": CHUNKS}
    )
    with pytest.raises(InputError, match="no claims"):
        desk.export("claims", format)
    desk.review(items[0], "approve")
    desk.review(items[1], "reject", reason="wrong_teaching")
    desk.review(items[2], "reject", reason="wrong_block")
    bulk_review(desk.db, Person(name="lead"), [items[3].key], "approve")
    desk.fix(items[4], "wrong_figure")
    desk.review(items[5], "reject", reason="wrong_quote")
    rows = read_labelled(File.at(desk.export("claims", format).path))
    assert [(row.claim, row.supported, row.language) for row in rows] == [
        ("=Le recours a un délai.", True, "fr"),
        ("=Le recours a un délai.", False, "fr"),
        (ROWS[0]["rule_description"], False, "en"),
    ]
    assert rows[2].source == CHUNKS[0]["content_text"]


def test_pages_of_any_size_give_the_same_export(desk, monkeypatch):
    items = desk.store(*(decision(str(n), wrong=n % 4) if n % 4 else [] for n in range(7)))
    for item in items[::2]:
        desk.fix(item)
    whole = desk.rows("verdicts"), desk.rows("findings"), inputs_in(desk.corrected()[0])
    monkeypatch.setattr(exports, "REPORTS_A_PAGE", 3)
    monkeypatch.setattr(exports, "ITEMS_A_PAGE", 2)
    assert (desk.rows("verdicts"), desk.rows("findings"), inputs_in(desk.corrected()[0])) == whole
    assert [row["key"] for row in whole[0] if row["text"]] == [item.key for item in items]


def test_nothing_is_overwritten_and_names_stay_in_the_folder(desk):
    desk.run = "../a/b: c"
    desk.store(*({"document_id": name, "requirements": ROWS} for name in ("../../x", "X", "x", "README.txt")))
    first, second = desk.export("findings").path, desk.export("findings").path
    assert (first.parent, second.name) == (desk.folder, "_a_b_ c-findings-2.xlsx")
    with pytest.raises(InputError, match="exists already"):
        desk.export("findings", output=first)
    assert len(desk.corrected()[1]) == 4
    assert len(inputs_in(desk.export(output=desk.folder / "all.zip").path)) == 4
    assert not list(desk.folder.glob(".*"))


@given(st.text() | st.sampled_from(["..", "NUL.txt", "~$a", "-rf", "a" * 999 + ".json", "C:\\x"]))
def test_a_safe_name_is_one_plain_visible_name(text):
    name = safe_name(text)
    assert PureWindowsPath(name).parts == (name,) and not PureWindowsPath(name).is_reserved()
    assert name[0] not in ".-~ " and name[-1] not in ". " and len(name.encode()) < 200


def command(*arguments):
    return CliRunner().invoke(app, ["export", *map(str, arguments)])


def test_the_command_works_without_a_server(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    secondread.evaluate(decision(), run="May", db="a.duckdb")
    done = command("May", "--db", "a.duckdb")
    assert (done.exit_code, done.stdout) == (0, "May-corrected\n")
    assert "still unreviewed: 3 of 3" in done.stderr
    for arguments, message in [
        (["June"], "no run"),
        (["May", "--what", "corrected", "--format", "csv"], "keeps the format"),
        (["May", "--format", "csv", "--output", "a.xlsx"], "no name for"),
        (["May", "--output", "a.duckdb"], "exists already"),
        (["May", "--output", "a.duckdb/b.csv"], "can't be written"),
    ]:
        refused = command(*arguments, "--db", "a.duckdb")
        assert refused.exit_code == 2 and message in refused.stderr


def test_the_command_works_through_a_running_server(server, run, tmp_path):
    server.store(decision(run, wrong=2), run=run)
    server.review(server.items(run=run)[0], "reject")
    assert command(run, "--db", server.db, "--output", tmp_path / "out").exit_code == 0
    assert len(inputs_in(tmp_path / "out")[0]["legalTeachings"]) == 1
    assert command(run, "--db", server.db, "--output", tmp_path / "a.csv").exit_code == 0
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["verdict"] for row in csv.DictReader(file)][:2] == ["reject", "flagged"]


def test_the_page_builds_a_file_only_when_asked(desk, monkeypatch):

    def page(db, run, report_id):
        from secondread.ui.reports.export import show_export

        show_export(db, run, report_id)

    item, *_ = desk.store(decision("1"), decision("2"))
    shown = AppTest.from_function(page, args=(desk.db, list_runs(desk.db)[0], item.report_id)).run(timeout=60)
    assert not shown.exception and not shown.get("download_button")
    shown.button[0].click().run(timeout=60)
    assert len(shown.get("download_button")) == 1
    assert "1 report, with 0 items fixed" in shown.get("html")[-1].proto.body
