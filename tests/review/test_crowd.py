import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx2

import secondread
from evaluators import Item, Report
from secondread.server.access import call
from secondread.store.audit.verification import verify
from secondread.store.database import Database
from secondread.store.reports.runs import RunName
from secondread.store.reports.writer import Batch, Entry, save
from tests.invented import decision
from tests.serving import Server

ITEMS, REVIEWERS = 2000, 20


def test_twenty_reviewers_clear_a_queue_beside_a_batch_and_lose_nothing_to_kill_9(tmp_path):
    path = tmp_path / "crowd.duckdb"
    items = [Item(id=str(n), text="x", status="flagged", risk=0.5, fingerprint=str(n)) for n in range(ITEMS)]
    report = Report(kind="test", subject="s", status="flagged", score=None, judge="rules", items=items)
    call(path, save, Batch(run=RunName(label="queue"), entries=[Entry.of(report, {})]))
    acknowledged, stored, cleared = [], [], threading.Event()

    def post(route, **body):
        for _ in range(600):
            try:
                return server.http.post(f"/api/{route}", json=body)
            except httpx2.TransportError:
                time.sleep(0.2)
        raise TimeoutError("the server never came back")

    def review(name):
        while leased := post("leases", reviewer=name, filter={"run": "queue"}, limit=10).json()["items"]:
            for item in leased:
                # A restart forgets the leases, and may swallow an answer, so a 409 can come.
                response = post("reviews", item=item["key"], verdict="approve", reviewer=name)
                assert response.status_code in (201, 409)
                if response.status_code == 201:
                    acknowledged.append((item["key"], name))

    def store_batch():
        while not cleared.wait(0.3):
            stored.append(secondread.evaluate(decision(f"batch{len(stored)}"), run="batch", db=path))

    with Server(path) as server, ThreadPoolExecutor(REVIEWERS + 1) as pool:
        batch = pool.submit(store_batch)
        reviewers = [pool.submit(review, f"reviewer {number}") for number in range(REVIEWERS)]
        try:
            while len(acknowledged) < ITEMS // 2 and not any(reviewer.done() for reviewer in reviewers):
                time.sleep(0.05)
            server.kill()
            server.start()
            for reviewer in reviewers:
                reviewer.result()
        finally:
            cleared.set()
        batch.result()

    with closing(Database(path)) as db:  # Killed once more, at the end of the block.
        with db.read() as session:
            verdicts = [(row["item_key"], row["reviewer"]) for row in session.rows("FROM reviews")]
            assert session.column("SELECT count(*) FROM reports") == [1 + len(stored)]
        assert sorted(key for key, _ in verdicts) == list(range(1, ITEMS + 1))
        assert set(acknowledged) <= set(verdicts)
        assert len(acknowledged) >= ITEMS - REVIEWERS
        assert verify(db, None).problem is None
    assert len(stored) > 5
