"""The lead's pages, on the demo's history."""

import re
import shutil
from contextlib import closing

import pytest
from playwright.sync_api import expect

from secondread.samples import store_samples
from secondread.server.access import call
from secondread.store.alerts import open_alerts
from secondread.store.audit.verification import verify
from secondread.store.database import Database
from secondread.store.reports.writer import save
from secondread.store.stats.overview import run_figures
from tests.analytics.making import batch, item, scored
from tests.browser.steps import choose, visit
from tests.serving import Server


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    store_samples(path := tmp_path_factory.mktemp("demo") / "demo.duckdb")
    return path


@pytest.fixture(scope="module")
def demo(samples):
    with Server(shutil.copy(samples, samples.with_name("served.duckdb"))) as server:
        yield server
    assert "Traceback" not in server.log.read_text()


@pytest.fixture(scope="module")
def page(browser):
    """Shared, so that the browser loads Plotly once."""
    with closing(browser.new_page(viewport={"width": 1366, "height": 768})) as page:
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        page.set_default_timeout(60_000)
        yield page
    assert not errors


def click(page, mark):
    """Plotly takes clicks on a layer above its marks, at the place where it last saw the pointer."""
    mark.scroll_into_view_if_needed()
    box = mark.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
    page.wait_for_timeout(200)
    page.mouse.down()
    page.mouse.up()


def drawn(page, words):
    expect(page.get_by_text(words).first).to_be_attached()
    expect(page.locator('[data-test-script-state="notRunning"]')).to_be_attached()


def test_a_second_start_of_the_demo_adds_nothing(samples):
    def contents():
        with closing(Database(samples)) as db:
            return run_figures(db), open_alerts(db), verify(db, None)

    first = contents()
    store_samples(samples)
    assert contents() == first
    assert first[2].problem is None
    assert [a.run for a in first[1] if (a.type, a.kind) == ("drop", "citations")] == ["Sample citations v3"]


def test_the_regression_is_two_clicks_from_its_items(page, demo):
    visit(page, demo, "")
    alert = page.get_by_role("status").filter(has_text="Citations got worse")
    expect(alert).to_contain_text("pipeline v3")
    expect(alert).to_contain_text("“Sample citations v4” made up for it.")
    alert.get_by_role("link", name="See what changed").click()
    expect(page.get_by_role("alert")).to_contain_text("Citations: worse")
    page.get_by_role("tabpanel").get_by_role("link").first.click()
    expect(page.locator("#desk")).to_contain_text("The quote is in block 34, not 32")


def test_charts_lead_to_the_reports_behind_them(page, demo):
    visit(page, demo, "")
    drawn(page, "Latest runs")
    points = page.locator(".js-plotly-plot").first.locator(".scatterlayer .point")
    click(page, points.nth(7))
    expect(page.get_by_text("Sample citations v3 · 30 reports, the worst first")).to_be_in_viewport()
    drawn(page, "figures as a table")
    click(page, page.locator(".barlayer .point path").first)
    expect(page.get_by_text(re.compile("v3 · .* · 24 reports"))).to_be_visible()
    drawn(page, "figures as a table")
    page.get_by_role("button", name="Box Select").first.click()
    points.first.scroll_into_view_if_needed()
    first, third = points.nth(0).bounding_box(), points.nth(2).bounding_box()
    page.mouse.move(first["x"] - 20, first["y"] + 40)
    page.mouse.down()
    page.mouse.move(third["x"] + 30, first["y"] + 40, steps=5)
    page.mouse.up()
    expect(page.get_by_text("3 points · 90 reports")).to_be_visible()
    page.reload()
    page.get_by_role("link", name="ECLI").first.click()
    expect(page.get_by_text("From 100 to the score")).to_be_visible()


def test_sample_verdicts_are_labelled_and_the_lead_can_act_on_the_answers(page, demo):
    visit(page, demo, "errors", width=5)
    expect(page.get_by_text("made up for the demo")).to_be_visible()
    page.get_by_role("button", name=re.compile(r"Draw \d+ more spot checks")).click()
    expect(page.get_by_role("link", name=re.compile(r"Decide \d+ spot checks"))).to_be_visible()
    visit(page, demo, "flags", threshold=0)
    expect(page.get_by_text(re.compile(r"That saves 0% .* loses 0%"))).to_be_visible()
    expect(page.get_by_text("made up for the demo")).to_have_count(2)
    page.get_by_role("slider").press("End")
    expect(page.get_by_text(re.compile(r"That saves 100% .* loses 100%"))).to_be_visible()


def test_a_choice_that_rules_out_another_leaves_the_pickers_working(page, demo):
    visit(page, demo, "compare", baseline="Sample citations v3", candidate="Sample citations v4")
    for version, scores in [("v3", "to 55.4"), ("v4", "from 55.4")]:
        page.get_by_role("combobox", name="Candidate").click()
        page.get_by_role("option", name=f"Sample citations {version} ·").click()
        drawn(page, scores)
    assert "%C2%B7" not in page.url
    visit(page, demo, "trends", kind="citations", measure="metric.block_accuracy")
    for kind in ("Summaries", "Citations"):
        drawn(page, "figures as a table")
        choose(page, "Kind", kind)
        page.wait_for_url(lambda url, kind=kind: ("summaries" in url) == (kind == "Summaries"))
    drawn(page, "A dotted line marks")
    assert "measure" not in page.url


def test_a_label_is_shown_as_typed(page, demo):
    label = "$5 to $9 *a* :red[x] <b>"
    for name, score in {"before": 90, label: 40}.items():
        reports = scored([score] * 12, kind="summaries", items=[item(label, "c" if name == label else None)])
        call(demo.db, save, batch(name, reports, version=name))
    visit(page, demo, "trends", kind="summaries", split="version")
    expect(page.get_by_role("alert")).to_contain_text(f"40 in “{label}”")
    expect(page.locator(".annotation-text").last).to_have_text(label[:20])
    page.get_by_role("alert").get_by_role("link").click()
    # As a summary's statement, the same text is Markdown, of which only the signs of emphasis go.
    expect(page.get_by_role("link", name=label.replace("*", "")).first).to_be_visible()
