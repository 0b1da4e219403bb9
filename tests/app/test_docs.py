import re

import pytest
import yaml

from secondread.config import load_config
from tests.serving import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(language):
    found = []
    for page in PAGES:
        blocks = re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)
        found += [pytest.param(block, id=f"{page.stem} {n}") for n, block in enumerate(blocks, 1)]
    return found


@pytest.mark.parametrize("code", examples("python"))
def test_python_examples_run(code, tmp_path, monkeypatch):
    monkeypatch.setenv("SECONDREAD_DB", str(tmp_path / "example.duckdb"))
    monkeypatch.chdir(ROOT)
    exec(code, {"__name__": "example"})


@pytest.mark.parametrize("text", examples("yaml"))
def test_configuration_examples_load(text, tmp_path):
    if "scrape_configs" in text:  # Prometheus's own.
        assert yaml.safe_load(text)["scrape_configs"]
        return
    (tmp_path / "config.yaml").write_text(text, encoding="utf-8")
    assert load_config(tmp_path / "config.yaml")


def test_the_readmes_windows_commands_are_the_steps_of_its_first_command():
    readme = PAGES[0].read_text(encoding="utf-8")
    [first, *_], [windows] = (
        re.findall(rf"```{shell}\n(.*?)\n```", readme, re.S) for shell in ("sh", "powershell")
    )
    steps = first.replace("python3", "py").replace(".venv/bin/", ".venv\\Scripts\\").split(" && ")
    assert windows.splitlines() == steps


def test_links_lead_somewhere_and_every_page_is_in_the_readme():
    linked = {
        (page, (page.parent / target).resolve())
        for page in PAGES
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    }
    assert [(page.name, target.name) for page, target in linked if not target.exists()] == []
    assert set(PAGES[1:]) <= {target for page, target in linked if page == PAGES[0]}
