from playwright.sync_api import expect
from python_calamine import CalamineWorkbook

from tests.browser.steps import choose, upload, visit
from tests.intake.uploads import workbook
from tests.requirements.registers import LAW, NOTIFY, PILOT
from tests.serving import Server

HEADER = ["Key", "Where", "What to do", "Who", "Owner"]
ROWS = [["K-1", "1(1)", NOTIFY, "Carrier", "Legal"], ["K-2", "9(9)", PILOT, "Carrier", "Fleet"]]


def test_a_register_is_mapped_once_and_comes_back_as_its_own_workbook(page, tmp_path):
    def fill(book):
        sheet = book.add_worksheet("Ours")
        for line, cells in enumerate([HEADER, *ROWS]):
            sheet.write_row(line, 0, cells)

    files = [tmp_path / "register.xlsx", tmp_path / "law.md"]
    files[0].write_bytes(workbook(fill).content)
    files[1].write_text(LAW)
    with Server(tmp_path / "db") as server:
        upload(page, server, files)
        fields = {
            "Id": "Key",
            "Place in the source": "Where",
            "Applies to": "Who",
            "Requirement": "What to do",
        }
        for field, column in fields.items():
            choose(page, field, column)
        page.get_by_role("button", name="Use these columns").click()
        expect(page.get_by_text("with law.md")).to_be_visible()
        page.goto("about:blank")

    with Server(tmp_path / "db") as server:
        upload(page, server, files)
        expect(page.get_by_text("is read with the mapping that is known")).to_be_visible()
        page.get_by_role("button", name="Evaluate 1 input").click()
        expect(page.get_by_text("1 report: 1 flagged")).to_be_visible()
        visit(page, server, "report", id=server.items()[0]["report_id"])
        expect(page.get_by_role("row", name="Article 1(2) carrier No row")).to_be_visible()

        visit(page, server, "settings", check="requirements.chunk_uncovered")
        page.get_by_text("Off", exact=True).click()
        page.get_by_role("button", name="Save the check").click()
        expect(page.get_by_role("row", name="Obligation possibly missed")).to_contain_text("Off")
        visit(page, server, "report", id=1)
        page.get_by_role("button", name="Evaluate it again…").click()
        page.get_by_role("button", name="Evaluate again", exact=True).click()
        page.get_by_role("button", name="See the results").wait_for()
        visit(page, server, "report", id=2)
        uncovered = page.get_by_role("row", name="Article 1(2) carrier No row")
        expect(uncovered).to_be_visible()
        expect(uncovered.get_by_role("link")).to_have_count(0)
        page.get_by_text("Export", exact=True).click()
        page.get_by_role("button", name="Prepare the file").click()
        with page.expect_download() as download:
            page.get_by_role("button", name="Only the workbook").click()
        download.value.save_as(path := tmp_path / "back.xlsx")
        page.goto("about:blank")
    lines = CalamineWorkbook.from_path(path).get_sheet_by_name("Ours").to_python()
    assert [line[:5] for line in lines] == [HEADER, *ROWS]
    assert [(line[5], line[7]) for line in lines[1:]] == [("Backed", ""), ("Flagged", "Article 3")]
