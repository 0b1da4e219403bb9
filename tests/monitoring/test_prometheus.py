import json
import math
import re
import shutil
import subprocess
from contextlib import closing, contextmanager, suppress

import httpx2
import pytest
import yaml
from prometheus_client import generate_latest

from evaluators.report import Usage
from secondread.monitoring.exposition import StoreCollector
from secondread.server.access import call
from secondread.store.database import Database
from secondread.store.reports.writer import save
from tests.analytics.making import batch, item, keep, report, scored
from tests.monitoring.test_alerts import until
from tests.serving import ROOT, free_port

DEPLOY = ROOT / "deploy"
needs_prometheus = pytest.mark.skipif(not shutil.which("promtool"), reason="install Prometheus")


def exported(db):
    return generate_latest(StoreCollector(db)).decode()


def test_figures_are_there_right_after_a_restart(tmp_path):
    usage = Usage(requests=1, prompt_tokens=70)
    with closing(Database(tmp_path / "db")) as db:
        keep(db, "now", scored([100, 50, None], metrics={"coverage": 0.5}))
        keep(db, "past", [report("s", None, judge="llm", status="incomplete", usage=usage)], day="2020-01-01")
    with closing(Database(tmp_path / "db")) as db:
        lines = set(exported(db).splitlines())
    assert lines >= {
        'secondread_latest_run_score{kind="citations"} 75.0',
        'secondread_latest_run_metric{kind="citations",metric="coverage"} 0.5',
        'secondread_reports{kind="citations",status="passed"} 3.0',
        'secondread_judge_failures_total{judge="llm"} 1.0',
        'secondread_judge_prompt_tokens_total{judge="llm"} 70.0',
        'secondread_evaluation_seconds_bucket{judge="rules",le="0.25"} 0.0',
        'secondread_evaluation_seconds_bucket{judge="rules",le="1.0"} 3.0',
    }


def test_no_input_adds_a_label_value_and_no_score_is_made_up(db):
    def store(n):
        word = f"private{n}"
        one = report(word, None, [item(word, word)], judge=word, tags={"court": word})
        keep(db, word, [one, one.model_copy(update={"kind": word})], version=word)
        return exported(db)

    first, second = store(1), store(2)
    assert "private" not in second
    assert len(first.splitlines()) == len(second.splitlines())
    assert "secondread_latest_run_score{" not in second


@needs_prometheus
@pytest.mark.parametrize("arguments", ["check config prometheus.yml", "test rules alerts.test.yml"])
def test_promtool_passes(arguments):
    subprocess.run(["promtool", *arguments.split()], cwd=DEPLOY, check=True)


@contextmanager
def prometheus(folder, port):
    """With the shipped configuration, but for the port and the pace. Gives a function that queries it."""
    config = yaml.safe_load((DEPLOY / "prometheus.yml").read_text())
    config["scrape_configs"][0]["static_configs"] = [{"targets": [f"127.0.0.1:{port}"]}]
    config |= {"global": {"scrape_interval": "2s"}, "rule_files": [str(DEPLOY / "alerts.yml")]}
    (folder / "prometheus.yml").write_text(yaml.safe_dump(config))
    address = f"127.0.0.1:{free_port()}"
    options = [f"--config.file={folder}/prometheus.yml", f"--storage.tsdb.path={folder}/data"]

    def query(expression):
        with suppress(httpx2.TransportError):
            reply = http.get("/api/v1/query", params={"query": expression})
            if reply.status_code != 503:  # It is starting.
                return [float(one["value"][1]) for one in reply.raise_for_status().json()["data"]["result"]]
        return []

    with (
        httpx2.Client(base_url=f"http://{address}", trust_env=False) as http,
        subprocess.Popen(["prometheus", *options, f"--web.listen-address={address}"]) as process,
    ):
        try:
            yield query
        finally:
            process.kill()


@needs_prometheus
def test_prometheus_scrapes_the_server_and_every_query_of_the_dashboard_has_data(server, run, tmp_path):
    def store(prefix):
        reports = scored([80], prefix, items=[item(prefix, "snippet_altered")], metrics={"completeness": 1})
        call(server.db, save, batch(run, reports))

    with prometheus(tmp_path, server.port) as query:
        store(f"{run} first")
        subprocess.run(
            ["promtool", "check", "metrics"], input=server.http.get("/metrics").content, check=True
        )
        until(lambda: query("secondread_latest_run_reports{kind='citations'}") == [1])
        store(f"{run} second")
        until(lambda: query("secondread_latest_run_reports{kind='citations'}") == [2])
        assert query("secondread_latest_run_score{kind='citations'}") == [80]
        panels = json.loads((DEPLOY / "grafana-dashboard.json").read_text())["panels"]
        expressions = [target["expr"] for panel in panels for target in panel["targets"]]
        assert expressions and [one for one in expressions if not any(map(math.isfinite, query(one)))] == []
        rules = yaml.safe_load((DEPLOY / "alerts.yml").read_text())["groups"][0]["rules"]
        names = {name for rule in rules for name in re.findall(r"secondread_\w+", rule["expr"])}
        assert names and [name for name in names if not query(name)] == []
