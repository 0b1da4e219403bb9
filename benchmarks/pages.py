"""Each page with a million items, beside the same page with ten thousand. Needs Chromium.

The time runs from opening a page's address until its last chart is drawn. The two sizes take turns.
"""

import statistics
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.filling import RUNS, fill
from secondread.store.database import Database
from tests.serving import Server, launch_chromium

SIZES, ROUNDS, TARGET = (10_000, 1_000_000), 5, 2

# Each address, with words that are drawn last there.
PAGES = {
    "": "Latest runs",
    "queue": "Next 50",
    "review": "Why it was flagged",
    "report": "Next 50",
    "report?id=1": "From 100 to the score",
    "team": "Benchmark",
    "trends": "figures as a table",
    f"trends?pick={RUNS}": "figures as a table",
    "trends?measure=rejected&by=day&split=language": "figures as a table",
    "compare": "In one run only",
    "errors": "What it rests on",
    "flags": "Seconds each",
}

_DRAWN = """() => document.querySelector('[data-test-script-state="notRunning"]')
    && !document.querySelector('[data-testid="stSkeleton"]')
    && [...document.querySelectorAll('[data-testid="stPlotlyChart"]')].every((c) => c.querySelector("svg"))"""


def seconds_to_draw(page: Page, address: str, words: str) -> float:
    page.goto("about:blank")
    started = time.perf_counter()
    page.goto(address, wait_until="commit")
    # Playwright's own waiting slows to steps of half a second, which is too coarse here.
    while not page.get_by_text(words).count():
        if time.perf_counter() - started > 180:
            raise TimeoutError(f"{address} never showed {words!r}")
        page.wait_for_timeout(25)
    page.wait_for_function(_DRAWN, polling=20)
    return time.perf_counter() - started


def filled(folder: Path, items: int) -> Path:
    if not (path := folder / f"{items}.duckdb").exists():
        with closing(Database(path)) as db:
            fill(db, items, reviewed=True)
    return path


def main() -> None:
    """A folder given as the argument keeps the databases for the next time."""
    with ExitStack() as stack:
        folder = Path(sys.argv[1] if sys.argv[1:] else stack.enter_context(tempfile.TemporaryDirectory()))
        servers = [stack.enter_context(Server(filled(folder, items))) for items in SIZES]
        browser = launch_chromium(stack.enter_context(sync_playwright()))
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.set_default_timeout(180_000)
        for server in servers:  # Imports, and the browser's cache of scripts.
            seconds_to_draw(page, server.url, PAGES[""])
        ratios = []
        for path, words in PAGES.items():
            rounds = [
                [seconds_to_draw(page, f"{s.url}/{path}", words) for s in servers] for _ in range(ROUNDS)
            ]
            small, large = (statistics.median(times) for times in zip(*rounds, strict=True))
            ratios.append(large / small)
            print(f"/{path:<46} {small:5.2f} s {large:5.2f} s {ratios[-1]:5.2f} times", flush=True)
    print(f"At worst {max(ratios):.2f} times as long with {SIZES[1]:,} items (the target is {TARGET})")
    sys.exit(max(ratios) > TARGET)


if __name__ == "__main__":
    main()
