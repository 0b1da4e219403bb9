"""What a run keeps of each batch: its refusals, and what to delete or replace with it."""

import csv
import json
import zipfile

import pytest

from evaluators.evaluator import Hints
from evaluators.files import File
from evaluators.judges import make_judge
from secondread.batch.report_buffer import Destination
from secondread.batch.runner import run_batch
from secondread.export import export
from secondread.intake import Input, parcels, walk_files
from secondread.server.access import own
from secondread.store.audit.trail import latest_entries
from secondread.store.audit.verification import verify
from secondread.store.reports.deletion import delete_report, delete_upload
from secondread.store.reports.exports import Scope
from secondread.store.reports.originals import original_inputs
from secondread.store.reports.reader import ReportFilter, list_reports
from secondread.store.reports.refusals import dismiss_refusals, find_refusals, open_by_run
from secondread.store.reports.runs import RunName, list_runs
from secondread.store.reports.uploads import find_upload
from secondread.store.reviews.history import NewReview
from secondread.store.reviews.submission import add_review
from tests.intake.uploads import text
from tests.invented import decision
from tests.keeping.filled import LEAD, column, contents, store
from tests.model_server import ModelServer, Status, literally
from tests.serving import cli

TABLE = text("requirements.csv")
BAD_ROW = TABLE.replace("0.", "#DIV/0.", 1)


@pytest.fixture
def db(tmp_path):
    with own(tmp_path / "db", "http://127.0.0.1:1") as (database, _):
        yield database


def upload(db, files, config=None):
    to = Destination(db.path, RunName(label="run"))
    given = [
        File.holding(name, (c if isinstance(c, str) else json.dumps(c)).encode()) for name, c in files.items()
    ]
    list(run_batch(parcels(walk_files(given), Hints()), make_judge(settings=config), config or {}, to))
    return to.upload_id


def again(db, config, **which):
    to = Destination(db.path, RunName(label="run"), again=True)
    inputs = [
        Input(subject, kind, data, subject) for kind, subject, data in original_inputs(db, 1, **which)[1]
    ]
    list(run_batch(inputs, make_judge(settings=config), config, to))
    return to.upload_id


def standing(db, **which):
    return [(one.name, one.standing) for one in find_refusals(db, 1, **which)]


def subjects(db):
    return sorted(report.subject.rpartition(".")[2] for report in list_reports(db, ReportFilter(), 9))


def test_the_command_stores_refusals_and_every_export_names_them(tmp_path):
    with zipfile.ZipFile(tmp_path / "in.zip", "w") as archive:
        for name, content in {
            "a/good.json": json.dumps(decision()),
            "a/cut.json": json.dumps(decision("2"))[:-9],
            "b/scan.pdf": "%PDF-1.7 and no more",
            "b/notes.log": "Ran on Monday",
            "c/rules.csv": BAD_ROW,
        }.items():
            archive.writestr(name, content)
    names = ["in.zip/a/cut.json", "in.zip/b/scan.pdf", "in.zip/c/rules.csv, line 2"]
    assert cli("evaluate", "in.zip", "--run=run", "--db=db", cwd=tmp_path).returncode == 2

    for what in ("findings", "verdicts"):
        done = export(tmp_path / "db", Scope(run="run"), what, "csv", tmp_path)
        rows = list(csv.DictReader(done.path.read_text("utf-8-sig").splitlines(keepends=True)))
        refused = [(row["subject"], row["verdict"]) for row in rows if row["item"] == "(refused)"]
        assert refused == [(name, "unassessed") for name in names]
        assert done.done.startswith(f"{len(rows) - 3} ") and done.warnings[0].endswith("not checked: 3.")
    notes = (export(tmp_path / "db", Scope(run="run"), output=tmp_path).path / "README.txt").read_text(
        "utf-8"
    )
    assert all(f"Refused: {name}: " in notes for name in names)


def test_a_refusal_stands_until_its_file_is_given_again_or_a_lead_dismisses_it(db):
    upload(db, {"a.json": "{", "b.json": "{", "rules.csv": BAD_ROW})
    upload(db, {"b.json": "{"})
    assert open_by_run(db) == {"run": 3}
    assert standing(db, report_id=1) == [("rules.csv, line 2", "open")]

    mended = upload(db, {"a.json": decision(), "rules.csv": TABLE})
    assert [name for name, state in standing(db) if state == "open"] == ["b.json"]
    delete_upload(db, LEAD, mended)
    assert open_by_run(db) == {"run": 3}
    delete_report(db, LEAD, 1)
    assert open_by_run(db) == {"run": 2}

    dismiss_refusals(db, LEAD, 1)
    assert open_by_run(db) == {} and latest_entries(db, 1)[0].action == "dismiss refusals"


def test_a_damaged_zip_is_mended_by_a_sound_one(db):
    upload(db, {"in.zip": "cut off"})
    upload(db, {"in.zip/a.json": decision()})
    assert standing(db) == [("in.zip", "given_again")]


def test_a_run_in_which_all_was_refused_says_so_and_is_not_compared(db, tmp_path):
    id = upload(db, {"caf\udce9.json": "{"})
    assert (list_runs(db), len(list_runs(db, without_reports=True))) == ([], 1)
    assert "caf?.json" in export(db, Scope(run="run"), format="jsonl", output=tmp_path).path.read_text()
    delete_upload(db, LEAD, id)
    assert list_runs(db, without_reports=True) == []


def test_deleting_an_upload_spares_what_came_in_another_way(db):
    store(db, "run", decision("api"))
    before = contents(db)
    first = upload(
        db, {f"{name}.json": decision(name) for name in ("api", "both", "wrong")} | {"x.json": "{"}
    )
    second = upload(db, {"both.json": decision("both")})
    for key in column(db, "SELECT min(key) FROM items WHERE report_id > 1 GROUP BY report_id"):
        add_review(db, NewReview(item=key, verdict="reject", reviewer="first"))
    assert (find_upload(db, first).statuses, find_upload(db, first).refused) == ({"failed": 3}, 1)

    gone = delete_upload(db, LEAD, first)
    assert (gone.reports, gone.reviews, subjects(db)) == (1, 1, ["api", "both"])
    assert (find_upload(db, first), standing(db), column(db, "SELECT count(*) FROM reviews")) == (
        None,
        [],
        [1],
    )
    assert latest_entries(db, 1)[0].action == "delete upload"
    delete_upload(db, LEAD, second)
    assert contents(db) | {"audit": []} == before
    assert verify(db, None).problem is None


def test_evaluating_again_replaces_reports_in_their_run_but_never_by_a_failure(db):
    def judged():
        return [(r.judge, r.status == "incomplete") for r in list_reports(db, ReportFilter(), 9)]

    first = upload(db, {"a.json": decision(wrong=1, right=1, teaching="Un recours tardif est irrecevable.")})
    add_review(db, NewReview(item=1, verdict="reject", reviewer="first"))
    with ModelServer(lambda request: Status(400)) as model:
        again(db, model.settings())
        assert judged() == [("llm", True), ("rules", False)]
        model.respond = literally
        retried = again(db, model.settings(), only_incomplete=True)
    assert judged() == [("llm", False)] and len(list_runs(db)) == 1
    assert column(db, "SELECT count(*) FROM items WHERE report_id = 3 AND state = 'rejected'") == [1]
    assert original_inputs(db, 1, only_incomplete=True)[0] == 0

    assert delete_upload(db, LEAD, retried).reports == 0
    delete_upload(db, LEAD, first)
    assert column(db, "SELECT count(*) FROM reports UNION ALL SELECT count(*) FROM blobs") == [0, 0]
    assert verify(db, None).problem is None
