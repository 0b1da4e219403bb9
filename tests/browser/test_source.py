from playwright.sync_api import expect

from evaluators.document import Block, Document
from tests.browser.steps import showing, visit

TEXT = "The tenant 🏠 must give notice within 20 days of any damage."
SOURCE = Document(
    id="lease.pdf",
    unread_pages=[4, 5, 6, 9],
    skipped=["1 <b>picture</b> was not read."],
    blocks=[
        Block(id="block-1", kind="h2", marker="Article 3", text="Damage", label="Art. 33(1)(a)"),
        Block(
            id="block-2",
            text=TEXT,
            page=1,
            page_breaks=((23, 2),),
            asides=(("struck", 36, "60"), ("note", 44, "1")),
            recognised=True,
        ),
        Block(id="block-3", text="", asides=(("struck", 0, "No pets."),)),
        Block(id="block-4", kind="footnote", marker="1", text="Working days."),
    ],
)


def test_what_is_not_wording_is_shown_and_moves_no_highlight_or_selection(page, server, run):
    summary = "The tenant must give notice within 45 days of any damage."
    data = {"id": run, "summary": summary, "secondread": {"document": SOURCE.model_dump(mode="json")}}
    server.http.post("/api/reports", params={"run": run, "kind": "summaries"}, json=data).raise_for_status()
    [item] = [item for item in server.items(run=run) if item["id"] == "S1"]
    visit(page, server, "review", item=item["key"])
    showing(page, item)

    paper = page.locator("#paper")
    expect(paper.locator("del")).to_have_text(["60", "No pets."])
    expect(paper.locator("sup.aside")).to_have_text("1")
    expect(paper.locator(".page-break")).to_have_text("Page 2")
    expect(paper.locator(".marker")).to_have_text(["Article 3", "1"])
    expect(paper.locator(".caveats")).to_be_in_viewport()
    expect(paper.locator(".caveats")).to_contain_text("Pages 4–6, 9 are scans and were not read.")
    expect(paper.locator(".caveats")).to_contain_text(SOURCE.skipped[0])
    assert "".join(paper.locator("mark.mismatch").all_inner_texts()) == "20 days"
    assert paper.locator(".number").first.evaluate("label => label.scrollWidth <= label.clientWidth")

    body = paper.locator(".recognised .body")
    assert body.evaluate("body => getComputedStyle(body, '::before').content") == '"Recognised"'
    select = "body => (getSelection().selectAllChildren(body), body.getRootNode().getSelection().toString())"
    assert body.evaluate(select).strip() == TEXT
