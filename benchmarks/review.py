"""Key press to next item, commit included, beside a plain Streamlit page on the same database.

A million items are stored, and the decision on screen has 5,901 blocks. Needs SECONDREAD_CORPUS and Chromium.
"""

import json
import os
import shutil
import statistics
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.filling import fill
from benchmarks.large_decision import large_decision
from evaluators import evaluate
from secondread.store.database import Database
from secondread.store.reports.runs import RunName
from secondread.store.reports.writer import Batch, Entry, save
from secondread.store.reviews.queue import ItemFilter, count_items
from tests.serving import Server, launch_chromium

ITEMS, PRESSES, LEAST = 1_000_000, 40, 10

# From the key's own time stamp until the frame with another item has been painted.
_STOPWATCH = """(desk) => {
    const root = desk.getRootNode(), shown = () => root.querySelector("#desk")?.dataset.item;
    const before = shown();
    window.elapsed = new Promise((done) => addEventListener("keydown", ({ timeStamp }) => {
        const watcher = new MutationObserver(() => {
            if (!shown() || shown() === before) return;
            watcher.disconnect();
            requestAnimationFrame(() => setTimeout(() => done(performance.now() - timeStamp)));
        });
        watcher.observe(root, { subtree: true, childList: true, attributes: true });
    }, { once: true, capture: true }));
}"""


def prepare(path: Path) -> None:
    """The large decision comes first in the queue, in several copies so that the document changes too."""
    template = json.dumps(large_decision(Path(os.environ["SECONDREAD_CORPUS"])))
    with closing(Database(path)) as db:
        fill(db, ITEMS)
        entries: list[Entry] = []
        while sum(len(entry.report.items) for entry in entries) <= PRESSES + 1:
            data = json.loads(template.replace("ARR.053", f"ARR.{len(entries):03}"))
            report = evaluate(data)
            report.items = [
                item.model_copy(update={"status": "flagged", "risk": 1.0}) for item in report.items
            ]
            entries.append(Entry.of(report, data))
        save(db, Batch(run=RunName(label="Large"), entries=entries))
        print(
            f"{count_items(db, ItemFilter(state='all')):,} items, {count_items(db, ItemFilter()):,} waiting"
        )


def press(page: Page) -> float:
    page.locator("#desk[data-item]").evaluate(_STOPWATCH)
    page.wait_for_timeout(1000)  # A very quick reader.
    page.keyboard.press("a", delay=100)  # As long as a finger takes; Playwright is idle meanwhile.
    return float(page.evaluate("window.elapsed"))


def main() -> int:
    plain = [sys.executable, "-m", "streamlit", "run", Path(__file__).with_name("review_baseline.py")]
    plain += ["--server.port={port}", "--server.address=127.0.0.1", "--browser.gatherUsageStats=false"]
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        ours, theirs = Path(folder, "ours.duckdb"), Path(folder, "plain.duckdb")
        prepare(ours)
        shutil.copy(ours, theirs)
        os.sync()  # Or the first commits wait for the copy to reach the disk.
        browser, pages = launch_chromium(playwright), []
        with Server(theirs, plain) as baseline, Server(ours) as product:
            for address in (baseline.url, f"{product.url}/review"):
                pages.append(page := browser.new_page(viewport={"width": 1366, "height": 768}))
                page.set_default_timeout(120_000)
                page.goto(address)
            # Taking turns, so that a change in the machine's speed falls on both.
            rounds = [[press(page) for page in pages] for _ in range(PRESSES)]
    medians = []
    for name, times in zip(("Plain page", "Review"), zip(*rounds, strict=True), strict=True):
        medians.append(statistics.median(times))
        print(f"{name}: median {medians[-1]:.0f} ms, p95 {statistics.quantiles(times, n=20)[-1]:.0f} ms")
    ratio = medians[0] / medians[1]
    print(f"{ratio:.1f} times faster at the median (at least {LEAST})")
    return int(ratio < LEAST)


if __name__ == "__main__":
    sys.exit(main())
