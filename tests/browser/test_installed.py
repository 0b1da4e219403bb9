"""An editable install hides packaging faults, so these install the project as its users do."""

import os
import site
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from tests.serving import ROOT, Server

PIP = [sys.executable, "-m", "pip", "--quiet"]
PAGES = {
    "": "Latest runs",
    "upload": "Drop your pipeline's output",
    "queue": "One verdict for all",
    "review": "Why it was flagged",
    "report": "Items flagged",
    "report?id=1": "From 100 to the score",
    "api/docs": "Evaluate And Store",
}


def built_wheel(folder):
    subprocess.run([*PIP, "wheel", "--no-deps", "--no-build-isolation", "-w", folder, ROOT], check=True)
    [wheel] = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = {name.split("/")[0] for name in archive.namelist() if ".dist-info/" not in name}
    assert names == {"evaluators", "secondread"}
    return wheel


def git_url(folder):
    if not (ROOT / ".git").exists():
        pytest.skip("this copy of the project is no git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [built_wheel, git_url])
def test_the_demo_serves_every_page(page, tmp_path, source):
    target = tmp_path / "installed"
    install = [*PIP, "install", "--no-deps", "--no-build-isolation", "--target", target, source(tmp_path)]
    subprocess.run(install, check=True)
    # Dependencies come from this environment. -S leaves out its link to the checkout.
    env = {"PYTHONPATH": os.pathsep.join([str(target), *site.getsitepackages()])}
    command = [
        sys.executable,
        "-S",
        target / "bin" / "secondread",
        "demo",
        "--port={port}",
        "--db",
        "demo.duckdb",
    ]
    with Server(tmp_path / "demo.duckdb", command, env, cwd=tmp_path) as server:
        for path, words in PAGES.items():
            page.goto(f"{server.url}/{path}")
            expect(page.get_by_text(words).first).to_be_visible()
    assert "Traceback" not in server.log.read_text()
