"""A lead mends what went wrong in an upload."""

import json
import re

from playwright.sync_api import expect

from tests.browser.steps import fill, upload, visit
from tests.browser.test_pages import as_file
from tests.intake.test_intake import zipped
from tests.invented import decision
from tests.model_server import ModelServer, Status, literally
from tests.serving import Server

TEXT = "The tenant must pay the rent within {} days. The landlord repairs the roof."


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def see(page, text):
    expect(page.get_by_text(text).first).to_be_visible()


def test_refusals_outlast_a_restart_and_a_report_and_an_upload_are_deleted(page, tmp_path):
    entries = {"a.json": json.dumps(decision("a")), "b.json": json.dumps(decision("b")), "c/d.pdf": "%PDF-"}
    with Server(tmp_path / "db") as server:
        server.store(decision("kept"), run="May", pipeline_version="v1")
        upload(page, server, [file("in.zip", zipped(entries))])
        fill(page, "Run name", "May")
        see(page, "These files will be added to it.")
        fill(page, "Pipeline version", "v2")
        see(page, "There is a run 'May' of pipeline version v1.")
        expect(page.get_by_role("button", name="Evaluate 2 inputs")).to_be_disabled()
        fill(page, "Pipeline version", "v1")
        press(page, "Evaluate 2 inputs")
        see(page, "Refused: in.zip/c/d.pdf: can't be opened as a PDF")
        page.get_by_role("button", name="Upload other files").click()
        see(page, "Recent evaluations")
        expect(page.get_by_test_id("stFileUploader")).not_to_contain_text("in.zip")

    with Server(tmp_path / "db") as server:
        visit(page, server, "report", run="May")
        see(page, "Refused: in.zip/c/d.pdf")
        page.get_by_role("link", name="ARR.a").click()
        press(page, "Delete this report…")
        press(page, "Delete the report for good")
        see(page, "The report was deleted.")
        visit(page, server, "upload")
        see(page, "1 report · 1 refused")
        page.get_by_role("link", name="May").click()
        press(page, "Delete this upload…")
        press(page, "Delete the upload for good")
        see(page, "The upload was deleted.")
        [left] = server.http.get("/api/reports").json()["reports"]
        assert left["subject"].endswith("kept")


def test_two_documents_are_paired_by_hand_and_their_deleted_run_is_called_so(page, server, run):
    texts = {"brief.txt": TEXT.format(60), "lease.txt": TEXT.format(30)}
    upload(page, server, [file(name, text.encode()) for name, text in texts.items()])
    page.get_by_role("combobox", name="The AI's text").click()
    page.get_by_role("option", name="brief.txt").click()
    press(page, "Pair these files")
    see(page, "with lease.txt")
    fill(page, "Run name", run)
    press(page, "Evaluate 1 input")
    press(page, "See the results")
    assert "60 days" in server.items(run=run)[0]["text"]
    page.get_by_text("Delete this run").click()
    page.get_by_label("Type the run's name to confirm").fill(run)
    press(page, "Delete for good")
    see(page, "The run was deleted.")
    visit(page, server, "upload")
    expect(page.get_by_role("row").filter(has_text=run)).to_have_text(re.compile(r"deleted$"))


def test_an_incomplete_report_is_tried_again_by_its_own_judge_in_its_own_run(page, tmp_path):
    with ModelServer(lambda request: Status(400)) as model:
        (tmp_path / "config.yaml").write_text(json.dumps(model.settings(name="rules")))
        with Server(tmp_path / "db", env={"SECONDREAD_CONFIG": str(tmp_path / "config.yaml")}) as server:
            late = "Un recours tardif est irrecevable."
            upload(page, server, [as_file(f"{n}.json", decision(n, teaching=late)) for n in "ab"])
            page.get_by_text("llm", exact=True).click()
            see(page, "will be sent to")
            press(page, "Evaluate 2 inputs")
            see(page, "2 reports: 2 incomplete")
            model.respond = literally

            visit(page, server, "report", id=1)
            press(page, "Try again…")
            press(page, "Evaluate again")
            press(page, "See the results")
            press(page, "Try 1 incomplete report again…")
            press(page, "Try again")
            see(page, "1 report: 1 ")
            reports = server.http.get("/api/reports").json()["reports"]
    assert [(r["run_id"], r["judge"], r["status"]) for r in reports] == [(1, "llm", "failed")] * 2
