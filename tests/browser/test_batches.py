import json
import re
import zipfile
from contextlib import closing
from datetime import date

import psutil
from playwright.sync_api import expect

from secondread.store.database import Database
from secondread.store.reports.runs import list_runs
from tests.batch.corpora import many
from tests.browser.steps import fill, upload, visit
from tests.model_server import Hang, ModelServer, literally
from tests.serving import Server


def test_an_upload_outlasts_its_page_stops_and_goes_on_and_a_run_is_deleted(page, tmp_path):
    archive = tmp_path / "many.zip"
    with zipfile.ZipFile(archive, "w") as zipped:
        for number, data in enumerate(many(110)):
            zipped.writestr(f"{number:03}.json", json.dumps(data))
    with ModelServer() as model:
        model.respond = lambda request: literally(request) if len(model.requests) <= 40 else Hang()
        (tmp_path / "config.yaml").write_text(json.dumps(model.settings(concurrency=4)))
        with Server(tmp_path / "db", env={"SECONDREAD_CONFIG": str(tmp_path / "config.yaml")}) as server:

            def start():
                upload(page, server, archive)
                expect(page.get_by_text("These are the first 100")).to_be_visible()
                fill(page, "Run name", "March")
                page.get_by_role("spinbutton").first.click()
                page.keyboard.type("20250304")
                page.get_by_role("heading", name="Upload").click()
                page.get_by_role("button", name="Evaluate all").click()

            start()
            expect(page.get_by_text(re.compile(r"Evaluated [1-9]\d of 110"))).to_be_visible(timeout=120_000)
            children = psutil.Process(server.process.pid).children()
            assert max(child.nice() for child in children) >= 10

            visit(page, server, "upload")
            page.get_by_role("link", name="March").click()
            page.get_by_role("button", name="Stop").click()
            expect(page.get_by_text("Stopped after")).to_be_visible()

            model.respond = literally
            start()
            expect(page.get_by_text("110 reports")).to_be_visible(timeout=120_000)
            reports = server.http.get("/api/reports", params={"limit": 200}).json()["reports"]

            server.store(next(many(1)), run="Mistake")
            visit(page, server, "report", run="Mistake")
            page.get_by_text("Delete this run").click()
            for typed, answer in [("March", "Nothing was deleted"), ("Mistake", "The run was deleted")]:
                page.get_by_label("Type the run's name to confirm").fill(typed)
                page.get_by_role("button", name="Delete for good").click()
                expect(page.get_by_text(answer)).to_be_visible()
    assert len({report["subject"] for report in reports}) == len(reports) == 110
    with closing(Database(tmp_path / "db")) as db:
        assert [run.created_at.date() for run in list_runs(db)] == [date(2025, 3, 4)]
