import json
from typing import Any, TypedDict

from langgraph.graph import END, START, StateGraph
from playwright.sync_api import expect

import secondread
from secondread.samples.requirements import runs
from tests.browser.steps import fill, filter_by, showing, upload, visit
from tests.serving import ROOT, cli

SAMPLES = {version: inputs[0] for version, inputs in runs(ROOT / "data" / "requirements")}
KNOWN = {"nested-run.json": (178, 95, 109, 145, 175, 3), "flat-run.json": (189, 102, 21, 8, 153, 0)}


def known_values(report):
    native = report["native"]
    lists = ("testability_issues", "grounding_issues", "hallucination_flags", "potential_duplicates")
    return native["total_requirements"], native["chunks_processed"], *(len(native[name]) for name in lists)


def test_the_real_runs_give_their_known_values_from_the_page_and_the_cli(page, server, corpus, run):
    files = [corpus / "requirements" / name for name in KNOWN]
    upload(page, server, files)
    fill(page, "Run name", run)
    page.get_by_role("button", name="Evaluate 2 inputs").click()
    page.get_by_role("button", name="See the results").click()
    page.get_by_role("link", name="nested-run.json").click()
    expect(page.get_by_text("Severity critical, on pass")).to_be_visible()
    expect(page.get_by_text("Upload the extraction again together with the regulation")).to_be_visible()
    listed = server.http.get("/api/reports", params={"run": run}).json()["reports"]
    stored = [server.http.get(f"/api/reports/{report['id']}").json() for report in listed]
    printed = map(json.loads, cli("evaluate", *files, "--json", "--no-store").stdout.splitlines())
    for reports in (stored, printed):
        assert {report["subject"]: known_values(report) for report in reports} == KNOWN


def test_the_storing_nodes_results_appear_in_the_dashboard(page, server, run):
    fields = dict.fromkeys([*SAMPLES["v1"], "eval_report"], Any)
    graph = StateGraph(TypedDict("State", fields, total=False))
    graph.add_node("check", lambda state: secondread.eval_quality(state, run=run, db=server.db))
    graph.add_edge(START, "check").add_edge("check", END)
    assert graph.compile().invoke(SAMPLES["v1"])["eval_report"]["router_decision"] == "retry"

    visit(page, server, "report", run=run)
    page.get_by_role("link", name="Cold Storage").click()
    page.locator("a .sr-tile").first.click()
    expect(page.get_by_role("button", name="An obligation was missed")).to_be_visible()
    expect(page.locator("#paper mark").first).to_be_in_viewport()


def test_a_duplicate_pair_is_side_by_side_and_its_answer_is_stored(page, server, run):
    server.store(SAMPLES["v1-retry"], run=run)
    [item] = server.items(run=run, check="duplicate")
    visit(page, server, "queue", run=run)
    filter_by(page, "Check", "Duplicate or conflict")
    page.get_by_role("button", name="Review 1 item").click()
    showing(page, item)
    left, right = (claim.bounding_box() for claim in page.locator("#card .claim").all())
    assert left["x"] + left["width"] < right["x"]
    page.keyboard.press("a")  # A question has no plain "approve".
    page.keyboard.press("3")
    expect(page.get_by_text("All done.")).to_be_visible()
    [answered] = server.items(run=run, check="duplicate", state="approved")
    assert [review["correction"] for review in answered["reviews"]] == ["keep_both"]


def test_a_run_is_evaluated_again_with_another_threshold(page, server, run):
    server.store(SAMPLES["v1"], run=run, pipeline_version="v1")
    visit(page, server, "report", run=run)
    page.get_by_text("The settings that this run used").click()
    expect(page.get_by_role("row", name="eval.thresholds.coverage.min_ratio")).to_contain_text("0.6")
    page.get_by_text("Evaluate again, with another").click()
    fill(page, "Coverage › Min ratio", "0.5")
    page.get_by_role("button", name="Evaluate again", exact=True).click()
    expect(page.get_by_role("button", name="See the results")).to_be_visible()
    [listed] = server.http.get("/api/reports", params={"run": f"{run} (2)"}).json()["reports"]
    report = server.http.get(f"/api/reports/{listed['id']}").json()
    assert (report["native"]["router_decision"], report["pipeline_version"]) == ("pass", "v1")
