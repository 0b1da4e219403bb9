import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.steps import showing, visit
from tests.invented import decision, rule
from tests.serving import cli


def stored_fix(server, run):
    [review] = server.items(run=run, state="rejected")[0]["reviews"]
    return review["correction"]


@pytest.fixture
def item(page, server, run):
    server.store(decision(run, wrong=1, right=7), run=run)
    [found] = server.items(run=run)
    visit(page, server, "review", run=run)
    showing(page, found)
    return found


def test_one_key_takes_the_suggestion_and_the_original_stays(page, server, run, item):
    page.keyboard.press("g")
    expect(page.get_by_text("All done.")).to_be_visible()
    correction = stored_fix(server, run)
    assert [quote["text"] for quote in correction["fix"]["quotes"]] == [rule(0, run)]
    assert correction["checked"]["status"] == "passed"
    assert server.items(run=run, state="rejected")[0]["details"] == item["details"]


def test_blocks_are_cited_by_click_and_quoted_by_selection(page, server, run, item):
    blocks, checked = page.locator("#paper .block .body"), page.locator(".checked")
    page.keyboard.press("e")
    expect(checked).to_contain_text("still flagged")
    blocks.nth(3).click()
    expect(page.locator("#paper .block.cited")).to_have_count(2)
    blocks.nth(3).click()
    expect(page.locator("#paper .block.cited")).to_have_count(1)
    box = blocks.first.bounding_box()
    page.mouse.move(box["x"] + 1, box["y"] + 10)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] - 2, box["y"] + box["height"] - 10, steps=4)
    page.mouse.up()
    expect(checked).to_contain_text("not flagged")
    page.get_by_role("button", name="Save the fix").click()
    expect(page.get_by_text("All done.")).to_be_visible()
    assert [quote["text"] for quote in stored_fix(server, run)["fix"]["quotes"]] == [rule(0, run)]


def test_a_fix_by_keyboard_alone_with_no_serious_axe_finding(page, server, run, item):
    def serious():
        results = Axe().run(page, context=".st-key-desk").response
        assert results["passes"]
        found = [v for v in results["violations"] if v["impact"] in ("serious", "critical")]
        return [(violation["id"], violation["nodes"][0]["html"]) for violation in found]

    assert serious() == []
    for key, shown in [("?", "#help"), ("x", ".rejecting"), ("e", ".checked p")]:
        page.keyboard.press(key)
        expect(page.locator(shown)).to_be_visible()
        page.emulate_media(color_scheme="light" if key == "x" else "dark")
        assert serious() == []
        page.keyboard.press("Escape")
        expect(page.locator(shown)).to_be_hidden()

    page.keyboard.press("e")
    page.keyboard.press("Control+End")
    page.keyboard.type(" Il est motivé.")
    for _ in range(12):
        if page.get_by_label("Cite block").evaluate("(field) => field.matches(':focus')"):
            break
        page.keyboard.press("Tab")
    page.keyboard.type("2\n")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_text("All done.")).to_be_visible()
    fix = stored_fix(server, run)["fix"]
    assert (fix["text"], [q["block"][-3:] for q in fix["quotes"]]) == (
        f"{item['text']} Il est motivé.",
        ["001", "002"],
    )


def test_the_real_runs_corrected_here_and_exported_evaluate_clean(page, server, corpus, run, tmp_path):
    folders = [next((corpus / "citations" / "runs").glob(f"*{court}*")) for court in ("AHANT", "CASS")]
    assert cli("evaluate", *folders, "--db", server.db, "--run", run).returncode == 0
    damaged = {"run": run, "check": "snippet_altered", "severity": "low", "order": "subject"}
    items = server.items(**damaged)
    assert items
    visit(page, server, "review", **damaged)
    for item in items:
        showing(page, item)
        page.keyboard.press("g")
        expect(page.locator("#message")).to_contain_text(f"Fixed: {item['id']}")
    assert cli("export", run, "--db", server.db, "--output", tmp_path / "out").returncode == 0

    again = cli("evaluate", tmp_path / "out", "--json", "--no-store")
    reports = [json.loads(line) for line in again.stdout.splitlines()]
    assert (again.returncode, [len(report["items"]) for report in reports]) == (0, [4, 3])
    assert [report["metrics"]["block_accuracy"] for report in reports] == [1, 1]
    assert [report["native"]["validationStatsCheck"]["status"] for report in reports] == ["PASS", "PASS"]
