from playwright.sync_api import expect

from tests.answers.demo import MEMO, saying
from tests.browser.steps import showing, visit


def test_a_memo_opens_at_the_cited_place_and_one_key_mends_a_footnote(page, server, run):
    report = server.store(MEMO, run=run)
    items = server.items(run=run)
    card, paper, sources = page.locator("#card"), page.locator("#paper"), page.locator("#sources")

    item = saying(items, "is void")
    visit(page, server, "review", item=item["key"])
    showing(page, item)
    expect(sources.locator("option:checked")).to_contain_text("larkfield.md")
    expect(paper.locator(".here")).to_be_in_viewport()
    page.keyboard.press("j")
    expect(paper).to_contain_text("A carrier shall notify the recipient")
    sources.select_option(label=sources.locator("option", has_text="terms.md").text_content())
    expect(paper).to_contain_text("neither cash nor live animals")
    card.locator("button.row").first.click()
    expect(paper.locator(".here")).to_contain_text("The locker was forced open")
    expect(page.locator("#source-number")).to_have_text("1 of 4")
    expect(card).to_contain_text("in footnote 2, change “para. 2” to “para. 5”")
    page.keyboard.press("g")
    expect(page.locator("#message")).to_contain_text("Fixed")

    visit(page, server, "report", id=report["id"])
    expect(page.get_by_text(f"Not to be shown. A reviewer rejected statement {item['id']}")).to_be_visible()
    absent = page.get_by_role("row").filter(has_text="Marrowby Seeds").first
    expect(absent.get_by_role("cell")).to_contain_text(["Marrowby Seeds", "no", "1", "0", "1", "0"])
