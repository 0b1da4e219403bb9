import re

from playwright.sync_api import expect

from tests.browser.steps import filter_by, showing, visit
from tests.keeping.test_earlier_approvals import UNSIGNED, released
from tests.lease import BACKED, FLAGGED, SOURCE, UNCHECKED, summary
from tests.serving import Server

FILLER = "\n\n".join(
    f"Schedule {n} lists the fittings of room {n}, which stay in place." for n in range(1, 80)
)
MARKDOWN = f"""## The <img src=x> lease

- **Rent:** {BACKED[0]}
- {FLAGGED}

| Topic | Rule |
|---|---|
| Animals | {UNCHECKED} |

We recommend a second look."""


def test_a_reviewer_lands_on_the_passage_of_a_statement_that_was_not_checked(page, server, run):
    server.store({"id": "lease", "summary": MARKDOWN, "source": f"{FILLER}\n\n{SOURCE}\n\n{FILLER}"}, run=run)
    [item] = server.items(run=run, why="unchecked")
    visit(page, server, "queue", run=run)
    filter_by(page, "Queued as", "Not checked")
    expect(page.get_by_role("button", name="Review 1 item")).to_be_visible()
    page.get_by_role("link", name=f"Animals · {UNCHECKED}").click()
    showing(page, item)

    card, claim = page.locator("#card"), page.locator("#card .claim")
    expect(card.locator(".outcome")).to_contain_text(f"Not checked {item['details']['why_unchecked']}")
    for part in (card.locator("button.row"), page.locator("#paper .block.suggested")):
        expect(part.filter(has_text="No dog or cat")).to_be_in_viewport(ratio=1)
    expect(page.locator("#legend")).to_have_text("Likeliest passages")
    expect(claim.locator("td [aria-current]").first).to_be_in_viewport()
    expect(claim.get_by_role("heading")).to_have_text("The <img src=x> lease")
    expect(claim.locator("strong")).to_have_text("Rent:")
    expect(claim).not_to_contain_text(re.compile(r"\*\*|\||#"))
    expect(claim.locator(".sentence", has_text="We recommend")).to_have_count(0)
    signs = claim.locator("[data-sign]").evaluate_all("all => all.map((one) => one.dataset.sign + one.title)")
    assert signs == ["✓Backed", "!Flagged", "?Not checked"]
    page.keyboard.press("a")
    expect(page.locator("#message")).to_contain_text("Approved")


def test_the_pages_say_how_many_were_not_checked_and_what_would_read_them(page, server, run):
    report = server.store(summary(*BACKED, UNCHECKED), run=run)
    for query in ({"id": report["id"]}, {"run": run}):
        visit(page, server, "report", **query)
        expect(
            page.get_by_text(re.compile("1 .* was not checked.*the local or the llm judge"))
        ).to_be_visible()
        expect(page.locator(".sr-badge", has_text="1 not checked")).to_be_visible()
    visit(page, server, "errors", run=run)
    expect(page.get_by_role("link", name="Decide 1 unchecked item")).to_be_visible()


def test_a_summary_that_an_earlier_release_approved_is_evaluated_again(page, tmp_path):
    with Server(released(tmp_path / "old.duckdb", UNSIGNED)) as server:
        [old] = server.http.get("/api/reports", params={"kind": "summaries"}).json()["reports"]
        server.review(server.items(report=old["id"], state="all")[0], "approve").raise_for_status()
        for report in server.http.get("/api/reports").json()["reports"]:
            visit(page, server, "report", id=report["id"])
            expect(page.get_by_role("columnheader", name="State", exact=True)).to_be_visible()
            expect(page.get_by_test_id("stException")).to_have_count(0)
        visit(page, server, "report", id=old["id"])
        expect(page.get_by_text("May be shown. Earlier, weaker checks approved it")).to_be_visible()
        page.get_by_role("button", name="Evaluate it again…").click()
        page.get_by_role("button", name="Evaluate again", exact=True).click()
        expect(page.get_by_role("button", name="See the results")).to_be_visible(timeout=120_000)

        new = server.http.get("/api/summaries/approval", params={"subject": "lease"}).json()
        assert new["report"] != old["id"] and not new["earlier_checks"]
        [carried] = server.items(report=new["report"], state="approved")
        assert carried["reviews"][0]["carried_from"]
        assert server.http.get(f"/api/reports/{old['id']}").json()["superseded"]
