import json

from playwright.sync_api import expect

from tests.browser.steps import upload
from tests.browser.test_pages import as_file
from tests.invented import decision
from tests.model_server import ModelServer
from tests.serving import Server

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
