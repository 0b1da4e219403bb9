import io

import docx
from playwright.sync_api import expect

from tests.browser.steps import showing, visit
from tests.export.test_word import BACKED, SOURCE, commented

# It names its source, which could otherwise be the one that can't be read.
MISCITED = "The landlord repairs the roof within 30 days (Invented lease, Article 1)."


def dropped(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content.encode()}


def test_a_pasted_text_outlasts_a_refusal_is_reviewed_and_comes_back_as_a_word_file(page, server):
    visit(page, server, "upload")
    page.get_by_text("Paste a text and drop its sources").click()
    box, check = page.get_by_label("The AI's text"), page.get_by_role("button", name="Check", exact=True)
    box.fill(text := f"# Note on the lease\n\n{BACKED}")
    page.get_by_text("A summary of one document").click()
    sources = page.locator(".st-key-pasted_sources input[type=file]")
    sources.set_input_files([dropped("lease.md", SOURCE), dropped("annex.pdf", "not a PDF")])
    expect(page.get_by_role("button", name="Remove annex.pdf")).to_be_visible()
    check.click()
    expect(page.get_by_role("alert").filter(has_text="Refused")).to_contain_text("annex.pdf")
    expect(box).to_have_value(text)

    page.get_by_text("An answer or a memo", exact=True).click()
    box.fill(f"{text} {MISCITED}")
    check.dblclick()
    expect(page.get_by_text("What may cite it was not checked")).to_contain_text("annex.pdf", timeout=120_000)
    page.get_by_role("button", name="Go on to the result").click()
    expect(page.locator("#subject")).to_have_text("Note on the lease")
    [report] = server.http.get("/api/reports", params={"subject": "Note on the lease"}).json()["reports"]
    assert report["run"].startswith("Pasted texts") and report["item_count"] == 2
    # The unread source queues the report as a whole too, but a statement comes first.
    statement, whole = server.items(report=report["id"], order="position")
    showing(page, statement)
    page.keyboard.press("g")
    showing(page, whole)
    page.keyboard.press("s")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download as Word, with comments").click()
    assert download.value.suggested_filename == "Note on the lease (checked).docx"
    comments = commented(docx.Document(io.BytesIO(download.value.path().read_bytes())))
    assert f"Fixed to: {MISCITED.replace('Article 1', 'Article 2')}" in comments[MISCITED]
