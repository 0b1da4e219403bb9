import pypdfium2
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser

from tests.browser.steps import fill, showing, upload, visit

TRUE_OF_THE_ACT = (
    "Providers and deployers of AI systems must take measures to ensure, to their best extent, a sufficient "
    "level of AI literacy of their staff and other persons dealing with the operation and use of AI systems "
    "on their behalf, taking into account their technical knowledge, experience, education and training and "
    "the context the AI systems are to be used in, and considering the persons or groups of persons on whom "
    "the AI systems are to be used."
)
CHANGED = (
    "The Commission shall provide guidelines on the practical implementation no later than 2 February 2029."
)


def evaluated(page, server, run, name, document, summary):
    files = {name: document, "summary.txt": summary.encode()}
    upload(
        page,
        server,
        [{"name": n, "mimeType": "application/octet-stream", "buffer": b} for n, b in files.items()],
    )
    expect(page.locator(".sr-table .sr-badge")).to_have_text(["Summaries"], timeout=120_000)
    fill(page, "Run name", run)
    page.get_by_role("button", name="Evaluate 1 input").click()
    expect(page.get_by_role("button", name="See the results")).to_be_visible()
    return server.http.get("/api/reports", params={"run": run}).json()["reports"][0]


def downloaded_certificate(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the certificate").click()
    opened = page.context.new_page()
    opened.set_content(download.value.path().read_text(encoding="utf-8"))
    with pypdfium2.PdfDocument(opened.pdf(format="A4")) as printed:
        [sheet] = printed
        return " ".join(sheet.get_textpage().get_text_bounded().replace("\x02", "-").split())


def test_a_printed_act_goes_from_upload_to_a_rejection_on_its_certificate(page, server, corpus, run):
    act = LexborHTMLParser((corpus / "norms" / "ai-act.html").read_text(encoding="utf-8"))
    page.set_content("".join(act.css_first(f"#art_{number}").html for number in (4, 5, 6)))
    printed = page.pdf(format="A4")
    report = evaluated(page, server, run, "act.pdf", printed, f"{TRUE_OF_THE_ACT} {CHANGED}")

    first, second = server.items(report=report["id"], state="all", order="position")[:2]
    assert (first["status"], first["details"]["passages"][0]["page"]) == ("passed", 1)
    number = second["details"]["passages"][0]["page"]
    assert number > 2
    visit(page, server, "review", item=second["key"])
    showing(page, second)
    expect(
        page.locator("#card").get_by_text("Says 2 February 2029, the source says 2 February 2026.")
    ).to_be_visible()
    expect(page.locator("#card").get_by_text(f"Page {number}").first).to_be_visible()
    expect(page.locator("#paper mark.mismatch")).to_be_in_viewport()
    page.keyboard.press("x")
    page.keyboard.press("Enter")
    expect(page.locator("#message")).to_contain_text("Rejected")

    visit(page, server, "report", id=report["id"])
    expect(page.get_by_text("Not to be shown. A reviewer rejected sentence S2")).to_be_visible()
    text = downloaded_certificate(page)
    assert "Not approved" in text and "1 backed, 1 flagged" in text and CHANGED in text and "act.pdf" in text


def test_a_word_file_goes_from_upload_to_a_signed_certificate(page, server, corpus, run):
    document = (corpus / "requirements" / "regulation" / "policy-library.docx").read_bytes()
    summary = "The library has 10 policies, 8 risks and 25 controls. Penguins audit the vault every winter."
    report = evaluated(page, server, run, "policies.docx", document, summary)

    [item] = [item for item in server.items(report=report["id"]) if item["id"] == "S2"]
    visit(page, server, "review", item=item["key"])
    showing(page, item)
    page.keyboard.press("a")
    expect(page.locator("#message")).to_contain_text("Approved")
    for other in server.items(report=report["id"]):
        server.review(other, "approve").raise_for_status()
    visit(page, server, "report", id=report["id"])
    expect(page.get_by_text("Not to be shown")).to_be_visible()
    page.get_by_role("button", name="Sign off…").click()
    page.get_by_test_id("stForm").get_by_label("Your name").fill("*the* <b>signer")
    page.get_by_role("button", name="Sign off", exact=True).click()
    expect(page.get_by_text("May be shown. Signed off by *the* <b>signer")).to_be_visible()
    assert "Signed off by *the* <b>signer" in downloaded_certificate(page)
    assert server.http.get(f"/api/summaries/{report['id']}/approval").json()["approved_by"] == "person"
