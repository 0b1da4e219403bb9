"""Coming back to an item: its fix, its draft, its undoing, and a reply that never came."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import showing, verdicts, visit
from tests.invented import decision, rule
from tests.requirements.making import requirement
from tests.serving import until


@pytest.fixture
def items(server, run, page):
    server.store(decision(run, wrong=2), run=run)
    found = server.items(run=run)
    visit(page, server, "review", run=run)
    showing(page, found[0])
    return found


def press(page, key, then):
    page.keyboard.press(key)
    showing(page, then)


def test_a_draft_outlasts_a_reload_and_the_saved_fix_outlasts_a_change_that_is_undone(
    page, server, run, items
):
    first, second = items
    page.keyboard.press("e")
    page.keyboard.press("Control+End")
    page.keyboard.type(" Il est motivé.")
    for number in (1, 0):
        page.locator("#paper .block .body").nth(number).click()
    page.keyboard.press("Escape")
    press(page, "s", second)
    visit(page, server, "review", run=run, item=first["key"])
    showing(page, first)
    page.get_by_role("button", name="Continue your fix").click()
    press(page, "Control+Enter", second)

    press(page, "b", first)
    expect(page.locator("#card .claim")).to_have_text(f"{first['text']} Il est motivé.")
    expect(page.locator("#card .fixed")).to_contain_text("Block 2 added")
    expect(page.locator("#paper .block.cited")).to_contain_text(rule(1, run))
    expect(page.locator("#paper .block.dropped:not(.cited)")).to_contain_text(rule(0, run))
    page.keyboard.press("e")
    press(page, "a", second)
    page.reload()
    showing(page, second)
    press(page, "u", first)
    expect(page.locator(".standing")).to_contain_text("Fixed by")

    visit(page, server, "queue", run=run, state="rejected")
    row = page.locator(".sr-table tbody tr")
    expect(row.get_by_role("link")).to_contain_text("Il est motivé.")
    expect(row).to_contain_text("1 citation added · 1 citation dropped")


def test_a_verdict_whose_reply_was_lost_counts_as_given(page, server, run, items):
    def lose_the_reply(route):
        if route.request.method == "POST":
            route.fetch()
        route.abort()

    page.route("**/api/desk/items/*", lambda route: route.abort())
    page.route("**/api/reviews", lose_the_reply)
    until(lambda: page.evaluate("fetch('/api/reviews').then(() => false, () => true)"))
    page.keyboard.press("a")
    expect(page.locator("#message")).to_contain_text("not confirmed")
    page.unroute_all()
    press(page, "a", items[1])
    expect(page.locator("#message")).to_have_text(f"Approved: {items[0]['id']}")
    assert verdicts(server, run) == [["approve"], []]


def test_a_pair_without_a_regulation_on_an_upright_tablet(page, server, run):
    text = "The keeper must lock the eastern gate of the basin every evening."
    server.store([requirement(text, id=name) for name in "AB"], run=run)
    [item] = server.items(run=run, check="duplicate")
    page.set_viewport_size({"width": 768, "height": 1024})
    visit(page, server, "review", run=run, check="duplicate")
    showing(page, item)
    expect(page.locator("#paper .caveats")).to_contain_text("This is not the source.")
    for part in ("#paper .caveats", "#paper mark", "#undo"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Keep the other (A)").click()
    expect(page.locator("#message")).to_have_text("Answered “Keep the other (A)”: B")
    expect(page.get_by_text("All done.")).to_be_visible()
    press(page, "b", item)
    expect(page.locator("#card .pair > :first-child")).to_contain_text("Dropped")
    expect(page.locator("#card .claim.dropped")).to_have_count(1)
