import json
import multiprocessing
import random
import signal
import subprocess
import time

import psutil
import pytest

from evaluators import evaluate
from tests.batch.corpora import as_folder, as_lines, batch, evaluate_storing_often, many, rows
from tests.serving import SECONDREAD

PARTIAL = """SELECT id FROM reports
             WHERE item_count <> (SELECT count(position) FROM items WHERE report_id = reports.id)
                OR (status <> 'passed' AND id NOT IN (SELECT report_id FROM findings))
                OR NOT list_has_all((SELECT list(hash) FROM blobs), [input_hash] || document_hashes)
             UNION ALL SELECT report_id FROM items WHERE report_id NOT IN (SELECT id FROM reports)"""


def test_twenty_kills_leave_no_partial_report_and_no_duplicate(tmp_path):
    inputs, chance, db = list(many(300)), random.Random(9), tmp_path / "db"
    arguments = [as_lines(tmp_path / "all.jsonl", inputs), "--db", db, "--run=run", "--json", "--workers=1"]
    forking = multiprocessing.get_context("forkserver")  # Spares twenty times the imports.
    forking.set_forkserver_preload(["secondread.batch.runner", "secondread.cli.output", "pandas", "pyarrow"])

    def start():
        (output := tmp_path / "output").write_text("")
        process = forking.Process(
            target=evaluate_storing_often, args=(output, *arguments, "--fail-on=flagged")
        )
        process.start()
        return process, lambda: output.read_text().split("\n")[:-1]

    counts = set()
    for printed_first in [0, 0, *sorted(chance.sample(range(150), 18))]:
        process, printed = start()
        while len(printed()) < printed_first and process.is_alive():
            time.sleep(0.005)
        time.sleep(chance.uniform(0, 0.08))
        process.kill()
        process.join()
        assert process.exitcode == -signal.SIGKILL
        [(count, partial)] = rows(db, f"SELECT count(*), (SELECT count(*) FROM ({PARTIAL})) FROM reports")
        assert partial == 0
        assert count >= len(printed())
        counts.add(count)
    assert len(counts) > 5

    process, printed = start()
    process.join()
    assert process.exitcode == 1
    expected = [evaluate(data).model_dump(mode="json", exclude={"documents"}) for data in inputs]
    assert list(map(json.loads, printed())) == expected
    assert rows(db, "SELECT subject FROM reports ORDER BY id") == [(r["subject"],) for r in expected]
    assert rows(db, PARTIAL) == []


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT], ids=["kill", "Ctrl-C"])
def test_no_worker_outlives_the_command(tmp_path, ending):
    path, db = as_lines(tmp_path / "all.jsonl", many(6000)), tmp_path / "db"
    command = [*SECONDREAD, "evaluate", path, "--db", db, "--run=a run", "--json", "--workers=2"]
    with psutil.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, bufsize=1
    ) as process:
        process.stdout.readline()
        workers = process.children(recursive=True)
        assert len(workers) >= 2
        process.send_signal(ending)
        printed, said = 1 + len(process.stdout.readlines()), process.stderr.read()
    # They share its pipes, so reading those to the end has waited for them. Only reaping may be left.
    assert all(worker.status() == "zombie" for worker in psutil.wait_procs(workers, timeout=0.5)[1])
    if ending == signal.SIGINT:
        assert (process.returncode, "again with --run 'a run'" in said) == (130, True)
        assert rows(db, "SELECT count(*) FROM reports") == [(printed,)] != [(6000,)]


def test_a_worker_that_is_killed_costs_nothing(tmp_path):
    inputs, before = list(many(600)), set(psutil.Process().children())
    results = batch(as_folder(tmp_path / "in", inputs), processes=2)
    first = next(results)
    started = set(psutil.Process().children()) - before
    next(child for child in started if "LokyProcess" in " ".join(child.cmdline())).kill()
    assert [outcome.report.subject for outcome in [first, *results]] == [d["decision_id"] for d in inputs]
