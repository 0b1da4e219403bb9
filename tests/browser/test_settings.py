import json

from playwright.sync_api import expect

from tests.browser.steps import fill, upload, visit
from tests.browser.test_pages import as_file
from tests.invented import decision
from tests.model_server import ModelServer, Status
from tests.serving import Server

KEY = "sk-invented-for-this-test"
MODEL = "<b>*firm*</b>"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def set_address(page, address):
    fill(page, "Address", address)
    expect(page.get_by_text(f"are sent to {address}. That is this machine.")).to_be_visible()


def choose_llm(page, server):
    upload(page, server, [as_file("a.json", decision(wrong=0, right=1))])
    page.get_by_text("llm", exact=True).click()


def test_a_lead_sets_up_and_tests_a_server_that_upload_uses_after_a_restart(page, tmp_path):
    (tmp_path / "config.yaml").write_text(json.dumps({"judge": {"cache": False}}))
    env = {
        "SECONDREAD_CONFIG": str(tmp_path / "config.yaml"),
        "SECONDREAD_KEY": KEY,
        "DB_PASSWORD": "private",
    }
    with ModelServer() as model, Server(tmp_path / "db.duckdb", env=env) as server:
        choose_llm(page, server)
        expect(page.get_by_role("button", name="Evaluate 1 input")).to_be_disabled()
        page.get_by_role("link", name="Set one up under Settings.").click()
        page.get_by_text("Ollama", exact=True).click()
        expect(page.get_by_label("Address", exact=True).first).to_have_value("http://127.0.0.1:11434/v1")
        set_address(page, model.url)
        fill(page, "Model", MODEL)
        fill(page, "Variable that holds the key", "DB_PASSWORD")
        press(page, "Test")
        expect(page.get_by_role("alert")).to_contain_text("can't be sent to this address")
        assert model.requests == []

        fill(page, "Variable that holds the key", "SECONDREAD_KEY")
        model.script(Status(401))
        press(page, "Test")
        expect(page.get_by_role("alert")).to_contain_text("refused the key (401). Check SECONDREAD_KEY")
        press(page, "Test")
        # The scripted model finds none of them word for word, which is right for the four faulty ones.
        expect(page.get_by_text("4 of 8 statements were judged rightly. It took")).to_be_visible()
        expect(page.get_by_text("The cost is not known, because no prices are set.")).to_be_visible()
        page.get_by_text("Prices and limits").click()
        for way in ("sent", "received"):
            fill(page, f"Price of a million tokens {way}", "2.5")
        expect(page.get_by_text("Test sends 8 invented statements")).to_be_visible()
        press(page, "Test")
        expect(page.get_by_text("It cost 0.00")).to_be_visible()
        press(page, "Save")
        expect(page.get_by_text(f"asks {MODEL} at {model.url}. Saved by")).to_be_visible()
        assert KEY not in page.content()

        server.kill()
        server.start()
        model.requests.clear()
        choose_llm(page, server)
        expect(page.get_by_text(f"will be sent to {model.url}, for the model {MODEL}.")).to_be_visible()

        # The address changes in another tab. The next press must not send text where the page never said.
        other = page.context.new_page()
        visit(other, server, "settings")
        set_address(other, f"{model.url}/moved")
        press(other, "Save")
        expect(other.get_by_text(f"at {model.url}/moved. Saved by")).to_be_visible()
        page.bring_to_front()
        press(page, "Evaluate 1 input")
        expect(page.get_by_text(f"will be sent to {model.url}/moved")).to_be_visible()
        assert model.requests == []
        press(page, "The server has changed: use this one")
        press(page, "Evaluate 1 input")
        expect(page.get_by_text("1 report: 1 passed")).to_be_visible()
        sent = {(r.path, r.body["model"], r.headers["authorization"]) for r in model.requests}
        assert sent == {("/v1/moved/chat/completions", MODEL, f"Bearer {KEY}")}

        visit(page, server, "team")
        page.get_by_role("tab", name="Audit trail").click()
        expect(page.get_by_role("row").filter(has_text="change settings").first).to_contain_text("/moved")
        visit(page, server, "settings")
        press(page, "Remove this set-up")
        expect(page.get_by_text("None is set up yet.")).to_be_visible()
    assert not any(KEY.encode() in file.read_bytes() for file in tmp_path.iterdir() if file.is_file())
