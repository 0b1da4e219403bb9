import json
import os
import signal
import socket

import psutil
import pytest
from typer.testing import CliRunner

from secondread.batch import cluster as cluster_module
from secondread.batch import report_buffer
from secondread.cli import app
from tests.batch.corpora import as_folder, as_lines, batch, many, rows
from tests.model_server import ModelServer

distributed = pytest.importorskip("distributed", reason="install the cluster extra")


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    # A scheduler serves HTTP even without a dashboard, so that needs its address too.
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address=None,
        local_directory=str(tmp_path_factory.mktemp("dask")),
    ) as running:
        family = [psutil.Process(), *(psutil.Process(nanny.pid) for nanny in running.workers.values())]
        listening = {c.laddr.ip for p in family for c in p.net_connections() if c.status == "LISTEN"}
        assert listening == {"127.0.0.1"}
        yield running


def test_the_limit_on_requests_holds_for_all_workers_together(cluster, tmp_path):
    path = as_lines(tmp_path / "in.jsonl", many(24))
    with ModelServer(latency=0.1) as model:
        arguments = [path, "--no-store", "--json", "--cluster", cluster.scheduler_address]
        (tmp_path / "config").write_text(json.dumps(model.settings(concurrency=4)))
        result = CliRunner().invoke(
            app, ["evaluate", *map(str, arguments), f"--config={tmp_path / 'config'}"]
        )
    assert (result.exit_code, len(result.stdout.splitlines())) == (0, 24)
    assert f"documents are sent to the cluster at {cluster.scheduler_address}" in result.stderr
    assert 2 <= model.most_at_once <= 4


def test_the_reports_are_those_of_a_local_run_each_once_though_a_worker_is_killed(
    cluster, tmp_path, monkeypatch
):
    monkeypatch.setattr(report_buffer, "_MOST_WAITING", 200)
    path = as_folder(tmp_path / "in", many(600))
    local = [outcome.report for outcome in batch(path, processes=1)]
    [victim, *_] = cluster.workers.values()
    pid, remote = victim.pid, []
    for outcome in batch(path, tmp_path / "db", cluster=cluster.scheduler_address):
        remote.append(outcome.report)
        if len(remote) == 1:
            assert rows(tmp_path / "db", "SELECT count(*) FROM reports") <= [(300,)]
            os.kill(pid, signal.SIGKILL)
    assert victim.pid != pid
    assert remote == local
    assert rows(tmp_path / "db", "SELECT subject FROM reports ORDER BY id") == [(r.subject,) for r in local]


def test_a_cluster_that_is_not_there_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster_module, "_PATIENCE_SECONDS", 0.3)
    with socket.socket() as ours:  # Bound, so that it is nobody else's, but not listening.
        ours.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{ours.getsockname()[1]}"
        path = as_lines(tmp_path / "in.jsonl", many(2))
        result = CliRunner().invoke(app, ["evaluate", str(path), "--no-store", "--cluster", address])
    assert (result.exit_code, f"{address} can't be reached" in result.stderr) == (3, True)
