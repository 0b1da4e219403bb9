import json
import socket
import stat
import subprocess
import sys
from contextlib import closing

import pytest
from typer.testing import CliRunner

import secondread
from secondread.cli import app
from secondread.store.database import Database
from secondread.store.reports.reader import ReportFilter, list_reports
from secondread.store.reports.runs import list_runs
from tests.invented import decision
from tests.lease import BACKED, FLAGGED, UNCHECKED, summary
from tests.serving import SECONDREAD, Server, cli


def invoke(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def stored_subjects(path):
    with closing(Database(path)) as db:
        return sorted(report.subject[-1] for report in list_reports(db, ReportFilter(), 100))


@pytest.fixture
def write(tmp_path):
    def write(name, data):
        (tmp_path / name).write_text(json.dumps(data))
        return tmp_path / name

    return write


def test_json_is_one_report_per_line_in_input_order(write, tmp_path):
    files = [write("b.json", decision("b", wrong=0, right=1)), write("a.json", decision("a"))]
    result = cli("evaluate", *files, "--json", "--no-store", "--db", tmp_path / "db.duckdb")
    reports = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(r["subject"][-1], r["status"]) for r in reports] == [("b", "passed"), ("a", "failed")]
    assert "documents" not in reports[0]
    assert result.returncode == 0
    assert not (tmp_path / "db.duckdb").exists()


@pytest.mark.parametrize(
    ("wrong", "right", "gate", "status"),
    [
        (0, 1, "flagged", 0),
        (1, 7, "flagged", 1),
        (1, 7, "failed", 0),
        (3, 0, "failed", 1),
        (3, 0, "flagged", 1),
    ],
)
def test_gates(write, wrong, right, gate, status):
    file = write("a.json", decision(wrong=wrong, right=right))
    assert invoke("evaluate", file, "--no-store", "--fail-on", gate).exit_code == status


def test_a_refused_input_names_file_and_field_and_the_rest_is_stored(write, tmp_path):
    broken = decision("x")
    broken["legalTeachings"] = 7
    result = invoke(
        "evaluate", write("x.json", broken), write("a.json", decision("a")), "--db", tmp_path / "db"
    )
    assert result.exit_code == 2
    assert "x.json: legalTeachings" in result.stderr
    assert "ECLI:BE:TEST:2026:ARR.a" in result.stdout
    assert stored_subjects(tmp_path / "db") == ["a"]


def test_a_run_of_the_past_has_its_own_date(write, tmp_path):
    arguments = ["evaluate", write("a.json", decision()), "--db", tmp_path / "db", "--date"]
    assert invoke(*arguments, "2025-03-04").exit_code == 0
    assert "lies in the future" in invoke(*arguments, "2999-01-01").stderr
    with closing(Database(tmp_path / "db")) as db:
        [run] = list_runs(db)
    assert (run.label, run.created_at.date().isoformat()) == ("a.json 2025-03-04", "2025-03-04")


def test_a_store_that_fails_is_status_3(write):
    result = invoke("evaluate", write("a.json", decision()), "--db", write("not.duckdb", "x" * 20_000))
    assert (result.exit_code, "can't be opened" in result.stderr) == (3, True)


def test_a_misspelt_setting_is_named(write):
    config = write("config.yaml", {"citations": {"smapling": True}})
    result = invoke("evaluate", write("a.json", decision()), "--no-store", "--config", config)
    assert (result.exit_code, "citations.smapling: is not known" in result.stderr) == (2, True)


def test_help_imports_nothing_heavy():
    code = "import sys, secondread.cli; print({'streamlit', 'duckdb', 'pydantic'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_commands_at_once_share_a_database(write, tmp_path):
    db = tmp_path / "db.duckdb"
    commands = [
        [*SECONDREAD, "evaluate", write(f"{name}.json", decision(name)), "--db", db] for name in "abc"
    ]
    assert [process.wait() for process in list(map(subprocess.Popen, commands))] == [0, 0, 0]
    assert stored_subjects(db) == ["a", "b", "c"]


def test_storing_works_before_during_and_after_a_server(write, tmp_path):
    db = tmp_path / "db.duckdb"
    secondread.evaluate(decision("a"), db=db)
    with Server(db) as server:
        assert stat.S_IMODE((tmp_path / "db.duckdb.server").stat().st_mode) == 0o600
        secondread.evaluate(decision("b"), db=db, run="mine", pipeline_version="v1")
        assert invoke("evaluate", write("c.json", decision("c")), "--db", db).exit_code == 0
        assert len(server.http.get("/api/reports").json()["reports"]) == 3
        clash = invoke(
            "evaluate", tmp_path / "c.json", "--db", db, "--run", "mine", "--pipeline-version", "v2"
        )
        assert (clash.exit_code, "pipeline version v1" in clash.stderr) == (2, True)
        assert f"already being served at {server.url}" in invoke("serve", "--db", db).stderr
    secondread.evaluate(decision("d"), db=db)  # The killed server's note is still there.
    assert stored_subjects(db) == ["a", "b", "c", "d"]


def test_a_killed_servers_note_stops_no_new_server_while_a_command_writes(tmp_path):
    with Server(tmp_path / "db.duckdb") as server:
        server.kill()
        with closing(Database(server.db)):
            check = f"from secondread.server.access import *; refuse_if_served(Path({str(server.db)!r}))"
            assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_serve_refuses_an_address_beyond_loopback(tmp_path):
    result = invoke("serve", "--host", "0.0.0.0", "--db", tmp_path / "db.duckdb")
    assert (result.exit_code, "other machines" in result.stderr) == (2, True)


def test_the_real_runs_give_their_known_values(corpus):
    result = cli("evaluate", corpus / "citations" / "runs", "--json", "--no-store")
    reports = [json.loads(line) for line in result.stdout.splitlines()]
    assert [len(report["items"]) for report in reports] == [4, 3, 2, 1, 0]
    rates = [[r["metrics"][name] for r in reports] for name in ("block_accuracy_exact", "block_accuracy")]
    assert rates[0] == pytest.approx([31 / 38, 0, 1, 3 / 4, None], abs=1e-4)
    assert rates[1] == pytest.approx([33 / 38, 11 / 14, 1, 1, None], abs=1e-4)


def test_a_taken_port_is_refused_and_trips_no_gate(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = invoke("serve", "--port", taken.getsockname()[1], "--db", tmp_path / "db.duckdb")
    assert (result.exit_code, "can't be used" in result.stderr) == (2, True)


def test_it_says_how_many_were_not_checked_and_which_judge_would_read_them(write):
    path = write("lease.json", summary(*BACKED, FLAGGED, UNCHECKED))
    table, as_json = (invoke("evaluate", path, "--no-store", *more) for more in ([], ["--json"]))
    assert "Not checked" in table.stdout and table.stdout.split()[-4:] == ["1", "of", "5", "1"]
    assert json.loads(as_json.stdout)["metrics"]["checked"] == 0.8
    for result in (table, as_json):
        assert "was not checked" in result.stderr and "--judge local or --judge llm" in result.stderr
