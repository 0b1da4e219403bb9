import csv
import re
import zipfile
from datetime import date

import pytest
from python_calamine import CalamineWorkbook

from evaluators.evaluator import Hints
from secondread.intake import Input, read_all, walk_paths
from secondread.intake.column_names import Mappings
from tests.intake.uploads import workbook
from tests.requirements.registers import HEADER, LAW, LOG, NOTIFY, PILOT, row, table

OURS = [f"Second Read: {name}" for name in ("result", "reason", "suggestion", "verdict")]
ROWS = [row(7, "Art. 1(1)", NOTIFY), row("008", "Art. 9", PILOT), row("R-9", "1(2)", LOG.replace("5", "2"))]


def fill(book):
    book.add_worksheet("Cover").write_formula(0, 0, "=COUNTA(Register!B4:B9)", None, 3)
    sheet, day = book.add_worksheet("Register"), book.add_format({"num_format": "dd/mm/yyyy"})
    sheet.write(0, 1, "Our obligations")
    sheet.write_row(2, 1, HEADER, book.add_format({"bold": True}))
    for line, cells in enumerate(ROWS, 3):
        sheet.write_row(line, 1, cells[:-1])
        sheet.write_datetime(line, 6, date(2027, 3, 31), day)
    sheet.write_formula(5, 3, f'="{ROWS[2][2]}"', None, ROWS[2][2])
    sheet.write_blank(3, 8, None, day)
    sheet.autofilter(2, 1, 5, 6)


def test_a_workbook_comes_back_as_it_was_with_fixes_and_our_columns(desk):
    given = workbook(fill)
    backed, misplaced, changed = desk.store_files({"register.xlsx": given.content, "law.md": LAW})
    assert desk.fix(misplaced)["status"] == "passed"
    desk.fix(changed, text='=HYPERLINK("x") <b> _x0041_ \x07')
    desk.review(backed, "reject")
    folder, [report] = desk.corrected()
    [path] = folder.glob("*/register.xlsx")
    lines = CalamineWorkbook.from_path(path).get_sheet_by_name("Register").to_python(skip_empty_area=False)
    assert lines[0][1] == "Our obligations" and lines[2] == ["", *HEADER, *OURS]
    assert lines[3] == ["", *ROWS[0][:-1], date(2027, 3, 31), "Backed", "", "", "Rejected."]
    assert lines[4][1:3] == ["008", "Article 3"] and lines[4][-2:] == ["Article 3", "Fixed.\nWas: Art. 9"]
    assert lines[5][3] == '=HYPERLINK("x") <b> _x0041_ \x07'
    with zipfile.ZipFile(path) as new, zipfile.ZipFile(given.opener()) as old:
        assert [name for name in old.namelist() if old.read(name) != new.read(name)] == [
            "xl/worksheets/sheet2.xml"
        ]
        assert b"<f>" not in new.read("xl/worksheets/sheet2.xml")
    assert report.items[1].status == "passed"


def test_a_csv_keeps_its_lines_and_is_not_widened_twice(desk):
    given = table([["Part 1"], *ROWS, ["R-10", "Art. 3", "", "", "=1+1", ""]]).content
    for desk.run in ("first", "second"):
        folder = desk.folder / desk.run
        folder.mkdir()
        (folder / "register.csv").write_bytes(given)
        (folder / "law.md").write_text(LAW)
        desk.store(*(one.data for one in read_all(walk_paths([folder]), Hints()) if isinstance(one, Input)))
        [path] = desk.export("corrected").path.glob("*/register.csv")
        given = path.read_bytes()
        header, caption, *lines = csv.reader(given.decode("utf-8-sig").splitlines())
        assert (header, caption) == ([*HEADER, *OURS], ["Part 1"])
        assert [line[6] for line in lines] == ["Backed", "Flagged", "Flagged", "Not read"]
        assert lines[3][4] == "\t=1+1"


def test_our_columns_join_an_excel_table_and_take_the_format_of_the_obligation(desk):
    def as_table(book):
        sheet = book.add_worksheet()
        columns = [{"header": name} for name in HEADER]
        sheet.add_table(1, 0, 4, 5, {"columns": columns, "data": ROWS})
        sheet.write(2, 2, NOTIFY, book.add_format({"text_wrap": True}))

    desk.store_files({"register.xlsx": workbook(as_table).content, "law.md": LAW})
    [path] = desk.export("corrected").path.glob("*/register.xlsx")
    with zipfile.ZipFile(path) as book:
        listed, sheet = (
            book.read(f"xl/{name}1.xml").decode() for name in ("tables/table", "worksheets/sheet")
        )
    assert re.findall(r' ref="(.*?)"', listed) == ["A2:J5", "A2:J5"] and 'count="10"' in listed
    names = re.findall(r'<tableColumn id="(\d+)" name="(.*?)"', listed)
    assert names == [(str(number), name) for number, name in enumerate([*HEADER, *OURS], 1)]
    assert re.findall(r'r="([A-Z])3" s="1"', sheet) == list("CGHIJ")


def test_an_exported_register_is_read_with_its_mapping_and_without_our_columns(desk):
    said = {"key": "requirement_id", "where": "source_location", "what": "rule_description"}
    given = table([["K-1", "9(9)", PILOT]], ["Key", "Where", "What"]).content
    for desk.run in ("first", "second"):
        (folder := desk.folder / desk.run).mkdir()
        (folder / "register.csv").write_bytes(given)
        (folder / "law.md").write_text(LAW)
        [found] = read_all(Mappings([said]).applied(walk_paths([folder])), Hints())
        [item] = desk.store(found.data)
        assert (item.id, item.details["cells"], item.details.get("kept")) == (
            "K-1",
            {"reference": "9(9)"},
            None,
        )
        [path] = desk.export("corrected").path.glob("*/register.csv")
        given = path.read_bytes()


@pytest.mark.parametrize(
    "header", [["Requirement", "Quote", "Place"], ["Obligation", "Legal text", "Article"]]
)
def test_a_verdict_from_the_first_release_carries_and_outlasts_new_bookkeeping(desk, header):
    cells = [LOG.replace("5", "9"), LOG.replace("must", "shall"), "Art. 1(2)"]
    # As JSON, every further field is an attribute, as every further column was in that release.
    names = ["rule_description", "grounded_in", "source_location" if "Article" in header else "Place"]
    then = dict(zip(names, cells, strict=True)) | {"Owner": "Legal", "Applies to": "Carrier"}
    desk.review(desk.store({"requirements": [then], "source_text": LAW})[0], "reject")
    for desk.run in ("Legal", "Fleet"):
        given = table([[*cells, desk.run, "Carrier"]], [*header, "Owner", "Applies to"])
        item = desk.store_files({"register.csv": given.content, "law.md": LAW})[0]
        assert (item.state, item.details["attributes"]) == ("rejected", {})
