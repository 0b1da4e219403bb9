import json
import re
from importlib.util import find_spec

import pytest
from playwright.sync_api import expect

from tests.browser.steps import upload
from tests.browser.test_pages import as_file
from tests.invented import decision
from tests.model_server import ModelServer
from tests.serving import Server
from tests.slow_judge import WHAT, downloading_until, starting_with

KEY = "sk-invented-for-this-test"


def test_the_upload_page_says_where_text_goes_before_it_is_sent_and_the_run_shows_its_cost(page, tmp_path):
    with ModelServer() as model:
        config = model.settings(name="rules", prices={"prompt": 1000, "completion": 1000})
        (tmp_path / "config.yaml").write_text(json.dumps(config))
        env = {"SECONDREAD_CONFIG": str(tmp_path / "config.yaml"), "OPENAI_API_KEY": KEY}
        with Server(tmp_path / "db.duckdb", env=env) as server:
            upload(page, server, [as_file("a.json", decision(teaching="Un recours tardif est irrecevable."))])
            expect(page.get_by_text("No text leaves this machine.")).to_be_visible()
            page.get_by_text("llm", exact=True).click()
            expect(page.get_by_text(f"will be sent to {model.url}")).to_be_visible()
            assert model.requests == []

            page.get_by_role("button", name="Evaluate 1 input").click()
            page.get_by_role("button", name="See the results").click()
            page.get_by_text("The settings that this run used").click()
            expect(page.get_by_text(f"llm judge · {len(model.requests)} request")).to_contain_text("cost ")
            assert KEY not in page.content()
            page.get_by_role("link", name="ECLI").click()
            expect(page.get_by_text("its accuracy has not been measured")).to_be_visible()
    assert not any(KEY.encode() in file.read_bytes() for file in tmp_path.iterdir() if file.is_file())


@pytest.mark.skipif(not find_spec("torch"), reason="needs the local extra")
def test_local_comes_first_where_it_is_installed_and_the_configuration_names_no_judge(page, tmp_path):
    with Server(tmp_path / "db.duckdb", judge=None) as server:
        upload(page, server, [as_file("a.json", decision())])
        expect(page.get_by_role("radiogroup", name="Judge")).to_have_text(re.compile("^local.*rules.*llm"))
        expect(page.get_by_role("radio").first).to_be_checked()
        expect(page.get_by_text("No text leaves this machine.")).to_be_visible()
        assert server.store(decision())["judge"] == "rules"


def test_without_local_the_page_says_how_to_get_it(page, tmp_path):
    env = starting_with(tmp_path, "import sys; sys.modules['torch'] = None")
    with Server(tmp_path / "db.duckdb", env=env, judge=None) as server:
        upload(page, server, [as_file("a.json", decision())])
        expect(page.get_by_text("run pip install '.[local]'")).to_be_visible()
        expect(page.get_by_role("radiogroup", name="Judge")).to_have_text(re.compile("^rules.*llm"))
        expect(page.get_by_role("radio").first).to_be_checked()


def test_a_download_shows_its_progress(page, tmp_path):
    with Server(tmp_path / "db.duckdb", env=downloading_until(tmp_path / "gate")) as server:
        upload(page, server, [as_file("a.json", decision(wrong=0, right=1))])
        page.get_by_role("button", name="Evaluate 1 input").click()
        expect(page.get_by_text(f"{WHAT}: 25%")).to_be_visible()
        (tmp_path / "gate").touch()
        expect(page.get_by_role("button", name="See the results")).to_be_visible()
