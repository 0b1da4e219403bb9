import json

from playwright.sync_api import expect

from tests.browser.steps import choose, fill, upload, visit
from tests.browser.test_pages import as_file
from tests.firm.making import KEEP, RESTORE, TEST, extraction
from tests.invented import decision
from tests.serving import Server, cli

REGISTER = extraction(
    (RESTORE.replace("recovery time objective", "RTO"), RESTORE), (TEST.replace("12", "24"), TEST)
)


def press(page, name):
    button = page.get_by_role("button", name=name, exact=True)
    expect(button).to_have_count(1)
    button.click()


def row(page, text):
    return page.get_by_role("row").filter(has_text=text).first


def outcomes(report):
    return {item["text"]: item["status"] for item in report["items"]}


def test_a_lead_turns_a_check_off_adds_a_term_and_evaluates_again(page, tmp_path):
    said, changed = (one["rule_description"] for one in REGISTER["requirements"])
    expected = {said: "passed", changed: "flagged"}
    with Server(tmp_path / "db.duckdb") as server:
        upload(page, server, [as_file("register.json", REGISTER)])
        press(page, "Evaluate 1 input")
        page.get_by_role("button", name="See the results").wait_for()
        first = server.http.get("/api/reports/1").json()
        assert outcomes(first) == {said: "unassessed", changed: "flagged", KEEP: "flagged"}
        server.review(server.items(check="number_changed")[0], "reject").raise_for_status()

        visit(page, server, "settings")
        page.get_by_role("tab", name="Checks", exact=True).click()
        choose(page, "Check", "Requirements: Obligation possibly missed")
        page.get_by_text("Off", exact=True).click()
        press(page, "Save the check")
        expect(row(page, "Obligation possibly missed")).to_contain_text("Off")
        page.get_by_role("tab", name="Glossary").click()
        fill(page, "Term", "RTO")
        fill(page, "Stands for", "recovery time objective")
        press(page, "Save the term")
        expect(row(page, "RTO")).to_contain_text("this page")
        page.get_by_role("tab", name="Own questions").click()
        fill(page, "Question", "Is it <b>*clear*</b>?")
        press(page, "Save the question")
        expect(row(page, "Is it <b>*clear*</b>?")).to_contain_text("Each item")
        page.get_by_role("tab", name="Spot checks and second opinions").click()
        fill(page, "Spot checks, in percent of unflagged items", "100")
        press(page, "Save the shares")
        expect(page.get_by_role("button", name="Use the configuration's again")).to_be_visible()

        visit(page, server, "report", id=1)
        page.get_by_role("button", name="Evaluate it again…").click()
        press(page, "Evaluate again")
        page.get_by_role("button", name="See the results").wait_for()
        visit(page, server, "report", id=2)
        expect(page.get_by_text("The check “Obligation possibly missed” was turned off.")).to_be_visible()
        expect(page.get_by_text("It was not checked: only the llm judge can.")).to_be_visible()
        assert outcomes(server.http.get("/api/reports/2").json()) == expected
        assert [item["state"] for item in server.items(report=2, state="all")] == ["rejected", "pending"]
        (tmp_path / "a.json").write_text(json.dumps(REGISTER))
        assert (
            outcomes(json.loads(cli("evaluate", tmp_path / "a.json", "--json", "--db", server.db).stdout))
            == expected
        )

    with Server(tmp_path / "db.duckdb") as server:
        assert outcomes(server.store(REGISTER)) == expected


def test_a_check_that_reviewers_keep_overruling_leads_to_its_setting(page, tmp_path):
    with Server(tmp_path / "db.duckdb") as server:
        server.store(decision(wrong=6))
        for item in server.items():
            server.review(item, "approve").raise_for_status()
        visit(page, server, "flags")
        row(page, "Quote altered").get_by_role("link", name="Turn it off or lower it").click()
        page.get_by_text("Low", exact=True).click()
        press(page, "Save the check")
        expect(row(page, "Citations: Quote altered")).to_contain_text("Low")
        visit(page, server, "flags")
        expect(row(page, "Quote altered")).to_contain_text("It is low now.")
