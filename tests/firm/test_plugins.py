"""Evaluators from installed packages, as real distribution folders on the path."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.app import headlines
from tests.serving import ROOT, Server, cli

_LIKE_HEADLINES = (
    "from dataclasses import replace\nfrom press import EVALUATOR as E\nEVALUATOR = replace(E, {})"
)
BROKEN = {
    "crashes": "import sys\nsys.exit('no licence')",
    "lacking": "import not_installed_anywhere",
    "plain": "EVALUATOR = 1",
    "summaries": _LIKE_HEADLINES.format("kind='summaries', section='own'"),
    "usurper": _LIKE_HEADLINES.format("kind='usurper', section='auth'"),
}
TOUCHY = _LIKE_HEADLINES.format("kind='a_touchy', section='a_touchy', recognises=lambda data: 1 / 0")


@pytest.fixture(scope="module")
def env(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    shutil.copy(headlines.__file__, site / "press.py")
    with (site / "press.py").open("a") as module:
        module.write("from evaluators import evaluate\n")  # Only a library that is fully imported has it.
    points = ["headlines = press:EVALUATOR"]
    for name, code in (BROKEN | {"a_touchy": TOUCHY}).items():
        (site / f"press_{name}.py").write_text(code)
        points.append(f"{name} = press_{name}:EVALUATOR")
    (info := site / "press-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: press\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("\n".join(["[secondread.evaluators]", *points]))
    return os.environ | {"PYTHONPATH": os.pathsep.join([str(site), str(ROOT)])}


def test_workers_evaluate_with_it_under_the_firms_rules_and_broken_ones_are_named(env, tmp_path):
    lines = (json.dumps({"paper": str(n), "headlines": "a" * n}) for n in range(1, 41))
    (tmp_path / "a.jsonl").write_text("\n".join(lines))
    config = "headlines: {longest: 30}\nlacking: {limit: 1}\nchecks: {too_long: critical, lacking.own: off}"
    (tmp_path / "config.yaml").write_text(config)
    options = ["--db", tmp_path / "db.duckdb", "--config", tmp_path / "config.yaml", "--workers", 2, "--json"]
    result = cli("evaluate", tmp_path / "a.jsonl", *options, env=env)
    assert result.returncode == 0, result.stderr
    risks = [json.loads(line)["items"][0]["risk"] for line in result.stdout.splitlines()]
    assert risks == [0] * 30 + [0.95] * 10
    for name in BROKEN:
        assert result.stderr.count(f"The evaluator “{name}” of the package press was not loaded") == 1
    assert "No module named 'not_installed_anywhere'" in result.stderr


def test_the_server_starts_and_takes_its_input(env, tmp_path):
    with Server(tmp_path / "db.duckdb", env=env) as server:
        assert server.store({"headlines": "Appeal fails"})["kind"] == "headlines"
        refused = server.http.post("/api/reports", json={}, params={"kind": "crashes"})
        assert (refused.status_code, "no licence" in refused.text) == (422, True)
        assert 'kind="headlines"' in server.http.get("/metrics").text
    assert "“crashes” of the package press was not loaded" in server.log.read_text(encoding="utf-8")


def test_help_loads_no_package(env):
    command = [sys.executable, "-X", "importtime", "-m", "secondread", "--help"]
    result = subprocess.run(command, env=env, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "typer" in imported and not imported & {"press", "evaluators"}
