from html import escape

import duckdb
import pytest
from playwright.sync_api import expect

import secondread
from tests.browser.steps import showing, verdicts, visit
from tests.invented import decision, rule
from tests.serving import Server, until


@pytest.fixture
def items(server, run, page):
    """Three flagged teachings, the first of them on screen."""
    server.store(decision(run), run=run)
    found = server.items(run=run)
    visit(page, server, "review", run=run)
    showing(page, found[0])
    return found


def open_one(page, server, run, data):
    server.store(data, run=run)
    item = server.items(run=run, state="all")[0]
    visit(page, server, "review", item=item["key"])
    showing(page, item)


def test_a_queue_is_cleared_by_key(page, server, run, items):
    for part in (".claim", ".finding", "mark.mismatch", "button.approve", "#undo"):
        expect(page.locator(part).first).to_be_in_viewport(ratio=1)
    page.keyboard.press("a")
    showing(page, items[1])
    page.keyboard.press("x")
    page.keyboard.type("4r c a d")
    page.keyboard.press("Enter")
    showing(page, items[2])
    page.keyboard.press("d")
    expect(page.get_by_text("All done.")).to_be_visible()
    assert verdicts(server, run) == [["approve"], ["reject"], ["defer"]]
    [rejection] = server.items(run=run, state="rejected")[0]["reviews"]
    assert (rejection["reason"], rejection["note"]) == ("party_argument", "r c a d")


def test_the_item_drawn_ahead_stays_out_of_sight_until_the_verdict_is_stored(page, server, run):
    server.store(decision(run, wrong=20), run=run)
    first, second = server.items(run=run)[:2]
    visit(page, server, "review", run=run)
    ahead, held = page.locator(".card.behind"), []
    expect(ahead).to_contain_text(second["text"])
    showing(page, first)
    page.route("**/api/reviews", lambda route: held.append(route))
    with page.expect_request("**/api/reviews"):
        page.keyboard.press("a")
    showing(page, first)
    expect(ahead).to_have_css("opacity", "0")
    expect(ahead).to_have_attribute("inert", "")
    held[0].continue_()
    expect(page.locator("#card")).to_contain_text(second["text"])
    expect(page.locator("#card")).to_have_css("opacity", "1")
    expect(page.locator("#paper")).not_to_have_attribute("inert", "")
    expect(page.locator("#paper .block.cited")).to_contain_text(rule(1, run))


def test_back_change_and_undo_by_button(page, server, run, items):
    def click(name, then):
        page.get_by_role("button", name=name, exact=True).click()
        showing(page, then)

    click("Approve", items[1])
    click("Back", items[0])
    page.keyboard.press("d")  # A standing verdict takes no key until it is unlocked.
    click("Change verdict", items[0])
    click("Reject", items[0])
    click("Reject", items[1])
    click("Undo", items[0])
    expect(page.locator(".standing")).to_contain_text("Approved by")
    assert verdicts(server, run) == [["approve", "reject", "approve"], [], []]
    click("Undo", items[0])
    expect(page.locator("#message")).to_have_text("Your verdict is undone.")
    assert server.items(run=run)[0]["key"] == items[0]["key"]
    click("Skip", items[1])


@pytest.mark.parametrize("delay", [0, 100, 250])
def test_a_double_press_decides_one_item(page, server, run, items, delay):
    # Timed in the page, where a busy machine can't stretch the gap between the presses.
    page.evaluate(
        """(delay) => {
            const press = () => document.dispatchEvent(new KeyboardEvent("keydown", { key: "a" }));
            return new Promise((done) => { setTimeout(() => done(press()), delay); press(); });
        }""",
        delay,
    )
    showing(page, items[1])
    assert verdicts(server, run) == [["approve"], [], []]


def test_a_held_key_and_a_double_click_decide_one_item_each(page, server, run, items):
    page.keyboard.down("a")
    showing(page, items[1])
    for _ in range(5):
        page.keyboard.down("a")
    page.keyboard.up("a")
    page.get_by_role("button", name="Defer").dblclick()
    showing(page, items[2])
    assert verdicts(server, run) == [["approve"], ["defer"], []]


def test_a_second_tab_is_told_and_overwrites_nothing(page, context, server, run, items):
    second = context.new_page()
    visit(second, server, "review", item=items[0]["key"])
    showing(second, items[0])
    showing(page, items[0])
    page.keyboard.press("x")
    page.keyboard.press("Enter")
    showing(page, items[1])
    for _ in range(2):
        showing(second, items[0])
        second.keyboard.press("a")
        expect(second.locator("#message")).to_contain_text("was recorded, and stands: Rejected")
    assert verdicts(server, run) == [["reject"], [], []]


def test_a_verdict_that_was_not_stored_stays_on_its_item(page, server, run, items):
    page.route("**/api/reviews", lambda route: route.abort())
    # The browser starts to intercept a moment after it says so.
    until(lambda: page.evaluate("fetch('/api/reviews').then(() => false, () => true)"))
    page.keyboard.press("a")
    expect(page.locator("#message")).to_contain_text("not confirmed")
    showing(page, items[0])


def test_a_failed_query_is_an_error_and_never_all_done(page, tmp_path):
    db = tmp_path / "broken.duckdb"
    secondread.evaluate(decision(), db=db)
    with duckdb.connect(db) as connection:
        connection.execute("ALTER TABLE items DROP COLUMN report_risk")
    with Server(db) as server:
        visit(page, server, "review")
        expect(page.get_by_text("The queue couldn't be loaded.")).to_be_visible()
        visit(page, server, "queue")
        expect(page.get_by_role("alert")).to_contain_text("The database failed")


def test_eight_tabs_each_get_their_own_item(context, server, run):
    server.store(decision(run, wrong=8), run=run)
    tabs = [(context.new_page(), item) for item in server.items(run=run)]
    for tab, item in tabs:
        tab.goto(f"{server.url}/review?item={item['key']}", wait_until="commit")
    assert len(tabs) == 8
    for tab, item in tabs:
        expect(tab.locator("#card .claim")).to_have_text(item["text"], timeout=120_000)


def test_an_unflagged_teaching_opens_by_link_with_exactly_its_quote_marked(page, server, run):
    data = decision(wrong=0, rules=["📌 Le pourvoi est rejeté."])
    data["relatedCitationsLegalTeachings"][0]["citations"][0]["relevantSnippet"] = "pourvoi"
    open_one(page, server, run, data)
    expect(page.locator("#paper mark")).to_have_text(["pourvoi"])
    expect(page.locator("#card").get_by_text("No check flagged this.")).to_be_visible()


def test_a_long_decision_opens_at_the_evidence_and_can_be_searched(page, server, run):
    data = decision(wrong=1)
    filler = [f"<p>Considérant numéro {n}, sans autre portée.</p>" for n in range(3000)]
    suggested = f'<p data-id="{data["decision_id"]}:block-002">{escape(rule(1))}</p>'
    data["full_html"] = "".join([*filler[:2000], data["full_html"], *filler[2000:], suggested])
    citations = data["relatedCitationsLegalTeachings"][0]["citations"]
    citations.append({"blockId": f"{data['decision_id']}:block-002", "relevantSnippet": rule(1)})
    open_one(page, server, run, data)
    expect(page.locator("#paper mark.mismatch")).to_be_in_viewport()
    page.keyboard.press("n")
    expect(page.locator("#paper .block").last).to_be_in_viewport()
    page.keyboard.press("f")
    page.keyboard.type("NUMERO 77,")
    expect(page.locator("mark.current")).to_have_text("numéro 77,")
    expect(page.locator("mark.current")).to_be_in_viewport()
    assert verdicts(server, run) == [[]]


def test_scripts_styles_and_images_in_a_decision_do_nothing(page, server, run):
    trap = f"{server.url}/trap"
    html = f"""<script>window.ran = 1</script><style>* {{ display: none }}</style>
        <link rel="stylesheet" href="{trap}"><iframe src="{trap}"></iframe>
        <p style="position: fixed; background: url({trap})" onclick="window.ran = 1">Last words
        <img src="{trap}" onerror="window.ran = 1"><a href="javascript:window.ran = 1">here</a></p>"""
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    open_one(page, server, run, decision(wrong=1, html=html))
    page.get_by_text("Last words").click()
    assert page.evaluate("window.ran") is None
    assert page.locator("#paper :is(script, style, link, iframe, img, a, [onclick])").count() == 0
    assert requested
    assert [url for url in requested if "trap" in url or not url.startswith((server.url, "blob:"))] == []
