import json
import re
import threading

from playwright.sync_api import expect

from tests.browser.steps import fill, showing, visit
from tests.model_server import Hang, ModelServer
from tests.norms.building import answering, events, norm, request, says, shared
from tests.serving import Server, cli, until

AS_TYPED = "Fines run from $500 to $2,000. *a* :red[x] ![i](x) <b>"


def as_file(name, content):
    text = content if isinstance(content, str) else json.dumps(content)
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def own_norms(page, *definitions):
    page.get_by_text("My own", exact=True).click()
    expect(page.locator("input[type=file]")).to_have_count(2)
    page.locator("input[type=file]").last.set_input_files([as_file("norms.json", definitions)])
    expect(page.get_by_role("button", name="Assess", exact=True)).to_be_enabled()


def answer(page, prompt, label):
    expect(page.locator(".prompt")).to_have_text(prompt)
    page.wait_for_timeout(350)
    page.locator(".answers").get_by_role("button", name=label, exact=True).dblclick()


def headings(page):
    return page.locator("#results h2")


def test_an_assessment_is_completed_with_no_model_and_an_override_changes_an_outcome(page, server):
    page.context.add_cookies(
        [{"name": "secondread_name", "value": "%3Cu%3Efirst%3C%2Fu%3E", "url": server.url}]
    )
    visit(page, server, "assess")
    expect(page.get_by_text("no lawyer has reviewed it")).to_be_visible()
    page.locator("input[type=file]").set_input_files(as_file("case.txt", f"<i>Kites</i>\n\n{AS_TYPED}"))
    expect(page.get_by_label("Use case", exact=True)).to_have_value(AS_TYPED)
    ban = norm(("allOf", "@x", "b", ("not", "c")), "Ban", "prohibition")
    own_norms(page, norm(("allOf", "@x", ("anyOf", "a", "never")), "Duty"), ban, shared("x", "s"))
    page.get_by_role("button", name="Assess", exact=True).click()
    for prompt, label in [("s?", "Yes"), ("a?", "Yes"), ("b?", "Yes"), ("c?", "The facts don't say")]:
        answer(page, prompt, label)
    expect(headings(page)).to_have_text(["Duties that apply (1)", "Undetermined (1)", "The use case"])

    page.locator("#results").get_by_role("button", name="c?").click()
    answer(page, "c?", "Yes")
    expect(headings(page).nth(1)).to_have_text("Norms that do not apply (1)")
    page.get_by_label("Your reason").fill(AS_TYPED)
    answer(page, "c?", "No")
    expect(headings(page).first).to_have_text("Prohibitions that apply (1)")

    page.get_by_role("link", name="All assessments").click()
    page.get_by_role("link", name="<i>Kites</i>").click()
    expect(page.locator(".prompt")).to_have_text("Every norm is settled.")
    page.get_by_role("link", name="Memo to print").click()
    expect(page.locator(".questions tr").filter(has_text="c?")).to_contain_text(AS_TYPED)
    expect(page.get_by_text("Author: <u>first</u>")).to_be_visible()


def test_the_tree_fills_in_live_and_a_verdict_overrules_the_model(page, tmp_path):
    gate = threading.Event()

    def respond(call):
        if call.data["question"] == "a?":
            return says(True)
        return says(gate.wait(60), 0.4, ["ranks applicants"])

    with ModelServer(respond) as model:
        (tmp_path / "config.yaml").write_text(json.dumps(model.settings()))
        with Server(
            tmp_path / "db.duckdb", env={"SECONDREAD_CONFIG": str(tmp_path / "config.yaml")}
        ) as server:
            visit(page, server, "assess")
            fill(page, "Use case", "📌 The firm ranks applicants.")
            own_norms(page, norm(("allOf", "a", "b")))
            page.get_by_role("button", name="Assess", exact=True).click()
            expect(page.locator("#progress")).to_contain_text("The model has answered 1 of 2")
            expect(page.locator("button.line")).to_contain_text(["Yes", "asking"])
            gate.set()
            expect(page.locator("#outcome")).to_have_text("Applies")
            assessment, [item] = page.url, until(lambda: server.items(check="low_confidence"))

            visit(page, server, "review", item=item["key"])
            showing(page, item)
            expect(page.locator("#paper mark.snippet")).to_have_text("ranks applicants")
            expect(page.locator("#card")).to_contain_text("This answer decides the outcome")
            page.keyboard.press("2")
            expect(page.locator("#message")).not_to_be_empty()
            page.goto(assessment)
            expect(page.locator("#outcome")).to_have_text("Does not apply")
            page.locator("button.line").last.click()
            expect(page.locator("#question")).to_contain_text("The model answered: Yes")


def test_a_tree_of_a_thousand_primitives_can_be_read_and_answered(page, server, run):
    groups = [("allOf", *(f"q{group}.{n}" for n in range(25))) for group in range(40)]
    with server.http.stream(
        "POST", "/api/evaluate", json=request(("allOf", *groups), evaluationId=run)
    ) as sent:
        assert list(events(sent))[-1]["type"] == "complete"
    visit(page, server, "assess", id=run)
    expect(page.locator("button.line")).to_have_count(1000)
    page.locator("button.line").last.click()
    answer(page, "q39.24?", "No")
    expect(page.locator("#outcome")).to_have_text("Does not apply")
    assert page.locator("#tree .scrolls").evaluate("tree => tree.scrollTop") > 10_000


def opened(page, server, id, shape):
    body = request(shape, case=f"{id}\n\nThe firm ranks applicants.", evaluationId=id)
    server.http.post("/api/evaluate", json=body).raise_for_status()
    visit(page, server, "assess", id=id)


def press(page, name):
    page.wait_for_timeout(350)  # The board ignores what may be the second half of a double click.
    page.get_by_role("button", name=name, exact=True).click()


def test_a_reason_is_kept_and_a_withdrawn_answer_leaves_none_in_a_narrow_window(page, server, run):
    page.set_viewport_size({"width": 800, "height": 720})
    opened(page, server, run, ("allOf", "a", "b"))
    reason, card = page.get_by_label("Your reason"), page.locator("#question")
    reason.fill("First.")
    reason.press("Enter")
    expect(page.get_by_text("Now choose an answer")).to_be_visible()
    top = card.bounding_box()["y"]
    answer(page, "a?", "Yes")
    expect(page.locator(".prompt")).to_have_text("b?")
    assert card.bounding_box()["y"] == top < page.locator("#results").bounding_box()["y"]

    page.get_by_text("Your answers (1)").click()
    page.locator("#answers").get_by_role("button", name="a?").click()
    expect(reason).to_have_value("First.")
    reason.fill(AS_TYPED)
    reason.press("Enter")
    expect(card).to_contain_text(f"answered: Yes. {AS_TYPED}")
    answer(page, "a?", "No")
    expect(card).to_contain_text(f"answered: No. {AS_TYPED}")
    press(page, "Withdraw")
    expect(card).not_to_contain_text("answered:")
    expect(page.locator("#outcome")).to_have_text("Undetermined")
    expect(reason).to_have_value("")


def test_double_clicks_make_correct_copy_and_delete_once_and_the_top_bar_leads_back(page, server):
    visit(page, server, "assess")
    fill(page, "Title", "Tpyo")
    fill(page, "Use case", "The firm ranks applicants.")
    own_norms(page, norm("a", type="prohibition"))
    page.get_by_role("button", name="Assess", exact=True).dblclick(delay=40)
    answer(page, "a?", "Yes")
    expect(page.locator("#outcome")).to_have_text("Applies")
    page.get_by_role("link", name="Correct", exact=True).click()
    expect(page.get_by_label("Use case", exact=True)).to_be_visible()
    fill(page, "Title", "Typo")
    page.get_by_role("button", name="Save", exact=True).dblclick(delay=40)
    expect(page.locator("#outcome")).to_have_text("Applies")
    page.get_by_role("link", name="Copy", exact=True).click()
    expect(page.get_by_role("checkbox")).to_be_checked()  # Fields that load late would move the button.
    fill(page, "Use case", "The firm ranks applicants.")
    expect(page.get_by_label("Title", exact=True)).to_have_value("Typo (copy)")
    page.get_by_role("button", name="Make the copy").dblclick(delay=40)
    expect(page.locator("h1")).to_have_text(["Typo (copy)"])

    page.get_by_role("link", name="Assess", exact=True).click()
    rows = page.get_by_role("row").filter(has_text=re.compile("Typo|Tpyo"))
    expect(rows).to_contain_text(["1 prohibition applies"] * 2)
    expect(rows).to_have_count(2)
    page.get_by_role("link", name="Typo", exact=True).click()
    page.get_by_role("link", name="Delete", exact=True).click()
    page.get_by_role("button", name="Delete for good").dblclick(delay=40)
    expect(rows.get_by_role("link")).to_have_text(["Typo (copy)"])
    assert cli("verify", "--db", server.db).returncode == 0


def test_a_hanging_model_is_answered_for_and_stopped(page, tmp_path):
    with ModelServer(answering(Hang())) as model:
        (config := tmp_path / "config.yaml").write_text(json.dumps(model.settings()))
        with Server(tmp_path / "db.duckdb", env={"SECONDREAD_CONFIG": str(config)}) as server:
            visit(page, server, "assess")
            fill(page, "Use case", "The firm ranks applicants.")
            own_norms(page, norm(("allOf", "a", "b")))
            page.get_by_role("button", name="Assess", exact=True).click()
            page.locator("#question").get_by_role("button", name="a?").click()
            page.get_by_label("Your reason").press_sequentially("Typed between refreshes.", delay=60)
            answer(page, "a?", "Yes")
            expect(page.locator("#answers")).to_contain_text("Typed between refreshes.")
            press(page, "Stop the model")
            expect(page.get_by_role("alert")).to_contain_text("stopped the model")
            answer(page, "b?", "Yes")
            expect(page.locator("#outcome")).to_have_text("Applies")


def screen(page, title, *lines, button="Continue"):
    expect(page.locator(".prompt")).to_contain_text(title)
    for line in lines:
        page.locator(".choice > label:first-child").filter(has_text=line).click()
    press(page, button)


def test_a_chatbot_is_assessed_in_screens_with_a_step_back_and_ends_in_a_conclusion(page, server):
    visit(page, server, "assess")
    fill(page, "Title", "Shop assistant")
    fill(page, "Use case", "A shop built a chat assistant for its customers.")
    page.get_by_role("button", name="Assess", exact=True).click()
    screen(page, "What is being assessed?", re.compile(r"^\s*An AI system"))
    screen(page, "What does the system do?", "It talks")
    screen(page, "What does the organisation do", button="Back")
    expect(page.get_by_role("checkbox", name=re.compile("^It talks"))).to_be_checked()
    screen(page, "What does the system do?", "It generates", button="Save")
    screen(page, "What does the organisation do", "It built", "It uses the system")
    screen(page, "Where", "established or located in the EU", "on the EU market, or put")
    screen(page, "bans or exclusions")
    page.get_by_label("The day").fill("2026-09-01")
    screen(page, "When was")
    screen(page, "circumstances")
    expect(page.locator("#progress")).to_contain_text("Screen 8 of 8.")
    screen(page, "How large", button="Don't know")
    expect(page.locator("#conclusion .final h2")).to_be_in_viewport()
    expect(page.locator("#conclusion")).to_contain_text("has transparency rules (Article 50)")
    with page.expect_download() as download:
        page.get_by_role("link", name="Memo for Word").click()
    assert download.value.suggested_filename == "Shop assistant (memo).docx"
