import re

from playwright.sync_api import expect

from tests.browser.steps import call_oneself, choose, filter_by, showing, verdicts, visit
from tests.invented import decision
from tests.serving import Server


def test_two_people_on_one_queue_get_different_items(page, browser, server, run):
    server.store(decision(run), run=run)
    first, second, third = server.items(run=run)
    visit(page, server, "review", run=run)
    showing(page, first)
    with browser.new_page() as colleague:
        call_oneself(colleague, server, "colleague")
        visit(colleague, server, "review", run=run)
        showing(colleague, second)
        page.locator(".st-key-identity button").first.click()
        page.get_by_label("Your name").fill("*me*")
        page.keyboard.press("Enter")
        expect(page.locator(".st-key-identity button").first).to_contain_text("*me*")
        page.keyboard.press("Escape")
        page.get_by_role("button", name="Approve").click()
        showing(page, third)
    [review] = server.items(run=run, state="approved")[0]["reviews"]
    assert (review["reviewer"], review["verified"]) == ("*me*", False)
    page.reload()
    expect(page.locator(".st-key-identity button").first).to_contain_text("*me*")
    for name, cookie in [("other", "other"), ("*me*", "%2Ame%2A")]:  # And back to the name it opened with.
        if not page.get_by_label("Your name").is_visible():
            page.locator(".st-key-identity button").first.click()
        page.get_by_label("Your name").fill(name)
        page.keyboard.press("Enter")
        page.wait_for_function("(value) => document.cookie.includes(`_name=${value}`)", arg=cookie)


def test_assigning_and_a_bulk_verdict_that_shows_its_count_and_is_undone(page, server, run):
    server.store(decision(run, wrong=5), run=run)
    server.review(server.items(run=run)[0], "reject")
    call_oneself(page, server, "first")
    visit(page, server, "queue", run=run, search="mandat")
    page.get_by_role("button", name="Assign…").click()
    choose(page, "To", "first")
    page.get_by_role("button", name="Assign 1 item").click()
    expect(page.get_by_text("1 item assigned to first.")).to_be_visible()
    visit(page, server, "queue", run=run, state="all")
    filter_by(page, "Assigned to", "Me")
    expect(page.locator(".sr-table tbody tr")).to_have_count(1)
    choose(page, "Assigned to", "Anyone")
    expect(page.locator(".sr-table tbody tr")).to_have_count(5)

    page.get_by_role("button", name="One verdict for all…").click()
    page.get_by_role("button", name="Approve 5 items").click()
    expect(page.get_by_text("4 items approved in bulk, 1 skipped.")).to_be_visible()
    expect(page.get_by_text(f"T-{run}-0: already rejected")).to_be_visible()
    page.get_by_role("link", name="Team", exact=True).click()  # Which lists the same action again.
    page.get_by_role("tab", name="Bulk verdicts").click()
    expect(page.get_by_role("button", name="Undo", exact=True).first).to_be_visible()
    visit(page, server, "queue", run=run)
    expect(page.get_by_text("You approved 4 items in bulk")).to_be_visible()
    page.get_by_role("button", name="Undo the bulk verdict").click()
    expect(page.get_by_text("4 items reopened.")).to_be_visible()
    assert verdicts(server, run) == [["reject"], *[["approve", "reopen"]] * 4]


def test_a_blind_second_opinion_a_ruling_and_a_changed_item(page, tmp_path):
    (tmp_path / "config.yaml").write_text("review: {second_opinions: 1}")
    with Server(tmp_path / "team.duckdb", env={"SECONDREAD_CONFIG": str(tmp_path / "config.yaml")}) as server:
        data = decision(wrong=1)
        server.store(data, run="one")
        [item] = server.items()
        server.review(item, "reject", note="A secret note")
        call_oneself(page, server, "second")
        visit(page, server, "team")
        page.get_by_role("tab", name="Audit trail").click()
        expect(page.get_by_text("verdict hidden until the second opinion")).to_be_visible()
        visit(page, server, "review")
        showing(page, item)
        expect(page.get_by_text("A second opinion")).to_be_visible()
        assert "secret" not in page.locator("#item").inner_text() + str(server.items(state="all"))
        page.keyboard.press("a")
        expect(page.get_by_text("Still open: 1 item disputed")).to_be_visible()

        call_oneself(page, server, "lead")
        visit(page, server, "queue")
        expect(page.get_by_text("Still open: 1 item disputed")).to_be_visible()
        page.get_by_role("button", name="Settle 1 disagreement").click()
        showing(page, item)
        expect(page.get_by_text("A secret note")).to_be_visible()
        page.keyboard.press("a")
        expect(page.get_by_text("All done.")).to_be_visible()
        visit(page, server, "team", tab="Audit trail")
        choose(page, "Action", "Ruling")
        rows = page.get_by_role("tabpanel", name="Audit trail").locator("tbody tr")
        expect(rows).to_have_text([re.compile(f"lead.*Ruling{item['id']} of .*approved")])

        data["legalTeachings"][0]["text"] += " Il est motivé."
        server.store(data, run="two")
        visit(page, server, "review")
        expect(page.locator("#card .earlier")).to_contain_text("Approved by lead")
        expect(page.locator("#card .earlier ins")).to_contain_text("Il est motivé.")
