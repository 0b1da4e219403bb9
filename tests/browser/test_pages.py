import json
import re
import shutil
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.steps import choose, fill, showing, upload, visit
from tests.invented import decision
from tests.serving import ROOT, Server, cli

AS_TYPED = "Fines run from $500 to $2,000. *a* :red[x] ![i](x) <b>"


def as_file(name, data):
    return {"name": name, "mimeType": "application/json", "buffer": json.dumps(data).encode()}


def test_the_real_runs_go_from_a_zip_to_a_verdict_that_outlasts_a_restart(page, corpus, tmp_path):
    archive = shutil.make_archive(tmp_path / "runs", "zip", corpus / "citations" / "runs")
    with Server(tmp_path / "real.duckdb") as server:
        upload(page, server, archive)
        expect(page.locator(".sr-table .sr-badge")).to_have_text(["Citations"] * 5)
        fill(page, "Run name", "January")
        fill(page, "Pipeline version", "v1")
        page.get_by_role("button", name="Evaluate 5 inputs").click()
        page.get_by_role("button", name="See the results").click()
        page.get_by_role("link", name="ECLI:BE:CASS").click()
        expect(page.get_by_text("11 of 14 citations quote the block")).to_be_visible()
        reports = server.http.get("/api/reports", params={"run": "January"}).json()["reports"][::-1]
        assert [(r["item_count"], r["pipeline_version"]) for r in reports] == [
            (n, "v1") for n in (4, 3, 2, 1, 0)
        ]
        folded = [report["metrics"]["block_accuracy"] for report in reports]
        assert folded == pytest.approx([33 / 38, 11 / 14, 1, 1, None], abs=1e-4)

        [item] = server.items(search="AHANT", check="snippet_altered", severity="medium", limit=1)
        visit(page, server, "review", item=item["key"])
        showing(page, item)
        page.keyboard.press("x")
        page.keyboard.press("Enter")
        expect(page.locator("#message")).to_contain_text("Rejected")
        server.kill()
        server.start()
        visit(page, server, "review", item=item["key"])
        expect(page.locator(".standing")).to_contain_text("Rejected by")


def test_streamlit_run_serves_the_same_and_empty_pages_say_what_to_do(page, tmp_path):
    command = [sys.executable, "-m", "streamlit", "run", ROOT / "app.py", "--server.port={port}"]
    with Server(tmp_path / "empty.duckdb", command, cwd=tmp_path) as server:
        for path in ("queue", "report", ""):
            visit(page, server, path)
            expect(page.get_by_text("Nothing has been evaluated yet")).to_be_visible()
        (tmp_path / "a.json").write_text(json.dumps(decision()))
        assert (
            cli("evaluate", tmp_path / "a.json", "--db", server.db, "--run", "From the CLI").returncode == 0
        )
        page.reload()
        expect(page.get_by_role("link", name="From the CLI")).to_be_visible()
        expect(page.get_by_text("0 of 1 report passed")).to_be_visible()


def test_a_trial_stores_nothing_and_its_report_downloads(page, server):
    upload(page, server, [as_file("good.json", decision("trial")), as_file("bad.json", {"weather": "fine"})])
    expect(page.get_by_role("row", name="bad.json")).to_contain_text("not recognised")
    page.get_by_text("Only try it").click()
    page.get_by_role("button", name="Evaluate 1 input").click()
    page.get_by_role("link", name="ARR.trial").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download JSON").click()
    assert json.loads(download.value.path().read_text())["native"]["verdict"] == "FAIL"
    assert server.items(search="ARR.trial") == []


def test_the_queues_filters_live_in_the_url_and_go_on_into_the_review(page, server, run):
    server.store(decision(run), run=run)
    first, second, _ = server.items(run=run)
    server.review(second, "defer")
    visit(page, server, "queue", run=run)
    rows = page.locator(".sr-table tbody tr")
    expect(rows).to_have_count(2)
    fill(page, "Search", "BAIL")
    expect(rows).to_have_text([re.compile(first["text"])])
    fill(page, "Search", "")
    expect(rows).to_have_count(2)
    choose(page, "State", "Deferred")
    expect(page).to_have_url(re.compile("state=deferred"))
    page.reload()
    expect(rows).to_have_text([re.compile(second["text"])])
    page.get_by_role("button", name="Review 1 item").click()
    showing(page, second)
    page.keyboard.press("a")
    expect(page.get_by_text("All done.")).to_be_visible()


def test_users_text_is_shown_as_typed(page, server):
    upload(page, server, [as_file(f"{AS_TYPED}.json", decision(AS_TYPED, wrong=1, teaching=AS_TYPED))])
    expect(page.get_by_role("cell", name=f"{AS_TYPED}.json", exact=True)).to_be_visible()
    fill(page, "Run name", AS_TYPED)
    page.get_by_role("button", name="Evaluate 1 input").click()
    expect(page.locator(".sr-notice")).to_contain_text(AS_TYPED)
    [item] = server.items(run=AS_TYPED)
    visit(page, server, "queue", run=AS_TYPED)
    expect(page.get_by_role("link", name=AS_TYPED, exact=True)).to_be_visible()
    visit(page, server, "")
    expect(page.get_by_role("link", name=AS_TYPED, exact=True)).to_be_visible()
    # A chart names runs of the same day by the last 15 characters of their labels.
    for label in ("plain", "$5 $6 *a* <b>"):
        server.store(decision(label, wrong=1), run=label, pipeline_version="as typed")
    visit(page, server, "trends", kind="citations", version="as typed")
    expect(page.locator(".xtick", has_text="$5 $6 *a* <b>")).to_have_count(1)
    visit(page, server, "report", id=item["report_id"])
    expect(page.get_by_role("heading", level=1)).to_contain_text(AS_TYPED)
    server.review(item, "reject", reviewer=AS_TYPED, note=AS_TYPED)
    visit(page, server, "review", item=item["key"])
    expect(page.locator("#card .claim")).to_have_text(AS_TYPED)
    expect(page.locator("#card details", has_text="History")).to_contain_text(f"Rejected by {AS_TYPED}")
    assert page.locator("#card .row").last.inner_text().endswith(AS_TYPED)
