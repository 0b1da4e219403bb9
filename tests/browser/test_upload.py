import codecs

from playwright.sync_api import expect

from tests.browser.steps import choose, fill, visit
from tests.intake.uploads import text

HEADER = "Nr;Soort;Wat;**Bron**;Zekerheid;Artikel;threshold_value;threshold_unit"


def test_a_template_is_downloaded_and_columns_of_other_names_are_mapped(page, server, run, tmp_path):
    visit(page, server, "upload")
    with page.expect_download() as download:
        page.get_by_role("button", name="Its regulation").click()
    download.value.save_as(regulation := tmp_path / download.value.suggested_filename)
    with page.expect_download() as download:
        page.get_by_role("button", name="A table").first.click()
    assert download.value.path().read_bytes() == codecs.BOM_UTF8 + text("requirements.csv").encode()

    rows = text("requirements.csv").replace(",", ";").replace("0.", "0,").splitlines()[1:]
    rows[0] = rows[0].replace("24", "48", 1)
    (table := tmp_path / "eisen.csv").write_text("\n".join(["Export mei", HEADER, *rows]), "cp1252")
    page.locator("input[type=file]").set_input_files([table, regulation])
    expect(page.get_by_text("columns weren't recognised: Nr, Soort, Wat, **Bron**")).to_be_visible()
    expect(page.get_by_role("button", name="Use these columns")).to_be_disabled()
    for field, column in {"Quote": "**Bron**", "Requirement": "Wat"}.items():
        choose(page, field, column)
    page.get_by_role("button", name="Use these columns").click()
    expect(page.get_by_text("with regulation.md")).to_be_visible()
    fill(page, "Run name", run)
    page.get_by_role("button", name="Evaluate 1 input").click()

    expect(page.get_by_text("1 report: 1 flagged")).to_be_visible()
    (item,) = server.items(run=run)
    assert item["id"] == "R-1" and "number_changed" in [finding["check"] for finding in item["findings"]]
