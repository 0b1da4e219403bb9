"""Every route and page: signed out, as a stranger, as a reviewer and as a lead."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

import secondread
from app import PAGES
from secondread.api.app import build_api
from tests.browser.steps import showing
from tests.invented import decision
from tests.serving import cli, free_port
from tests.signing_in import LEAD, REVIEWER, STRANGER, nginx, provider, server_with_sign_in

LEADS_ROUTES = {("POST", "/api/reports")}
ASKED_TO_SIGN_IN = "Sign in to see this page."


def every_route():
    api = build_api()
    found = {("GET", path) for path in ("/metrics", "/api/docs", "/api/openapi.json", "/api/static/desk.js")}
    for route in api.routes:
        for inner in getattr(getattr(route, "original_router", None), "routes", [route]):
            path = "/api" + re.sub(r"\{[^}]*\}", "1", getattr(inner, "path", ""))
            found |= {(method, path) for method in getattr(inner, "methods", None) or () if method != "HEAD"}
    assert {("POST", "/api/reviews"), ("GET", "/api/desk/documents/1")} <= found
    return sorted(route for route in found if "/internal/" not in route[1])


@pytest.fixture(scope="module")
def discovery():
    with provider() as address:
        yield address


@pytest.fixture(scope="module")
def guarded(tmp_path_factory, discovery):
    folder = tmp_path_factory.mktemp("guarded")
    secondread.evaluate(decision("confidential"), db=folder / "db.duckdb", run="run")
    with server_with_sign_in(folder, discovery) as server:
        yield server


def to_the_provider(page, url):
    # The provider's page links a remote stylesheet.
    page.route(re.compile(r"https://(?!127\.0\.0\.1:)"), lambda route: route.abort())
    page.goto(f"{url}/queue?run=run")
    page.get_by_role("link", name="Sign in").click()


def sign_in(page, url, address):
    to_the_provider(page, url)
    page.get_by_role("button", name=address).click()
    page.wait_for_url(f"{url}/oauth2callback?**" if address == STRANGER else f"{url}/queue?run=run")
    expect(page.get_by_text(address).first).to_be_visible()


def sign_out(page, address):
    page.get_by_role("button", name=address).click()
    page.get_by_role("button", name="Sign out").click()
    page.get_by_role("button", name="End session").click()
    expect(page.get_by_text(ASKED_TO_SIGN_IN)).to_be_visible()


def cookies_of(page):
    return {"Cookie": "; ".join(f"{one['name']}={one['value']}" for one in page.context.cookies())}


def socket_status(server, headers, origin=None):
    address = f"ws://127.0.0.1:{server.port}/_stcore/stream"
    try:
        with connect(address, origin=origin or server.url, additional_headers=headers, proxy=None) as opened:
            return opened.response.status_code
    except InvalidStatus as refusal:
        return refusal.response.status_code


def statuses(page, server):
    return {
        (method, path): page.request.fetch(
            server.url + path, method=method, data={} if method == "POST" else None
        ).status
        for method, path in every_route()
    }


@pytest.mark.parametrize("address", [None, STRANGER])
def test_nobody_else_is_let_in(page, guarded, address):
    if address:
        sign_in(page, guarded.url, address)
        expect(page.get_by_text("has no access here")).to_be_visible()
    assert set(statuses(page, guarded).values()) == {401}
    assert page.request.get(f"{guarded.url}/media/any.json").status == 401
    assert socket_status(guarded, cookies_of(page)) == 403
    for entry in PAGES:
        page.goto(f"{guarded.url}/{'' if entry is PAGES[0] else entry.name}?item=1&id=1")
        expect(page.get_by_text(ASKED_TO_SIGN_IN)).to_be_visible()


@pytest.mark.parametrize("address", [REVIEWER, LEAD])
def test_each_role_gets_its_pages_and_routes(page, guarded, address):
    sign_in(page, guarded.url, address)
    answers = statuses(page, guarded)
    assert answers and not {status for status in answers.values() if status == 401 or status >= 500}
    refused = {route for route, status in answers.items() if status == 403}
    refused.discard(("POST", "/api/reviews/1/undo"))  # That depends on whose verdict it is, not on the role.
    assert refused == (LEADS_ROUTES if address == REVIEWER else set())
    for entry in PAGES:
        page.goto(f"{guarded.url}/{'' if entry is PAGES[0] else entry.name}")
        if entry.leads_only and address == REVIEWER:
            expect(page.get_by_role("alert")).to_have_text("Only a lead can open this page.")
        else:
            expect(page.locator("h1, #desk[data-item]").first).to_be_visible()
            expect(page.get_by_text("Only a lead can")).to_have_count(0)

    item = page.request.get(f"{guarded.url}/api/items").json()["items"][0]
    page.goto(f"{guarded.url}/review?item={item['key']}")
    showing(page, item)
    page.keyboard.press("a")
    expect(page.locator("#message")).to_contain_text("Approved")
    forged = {"item": item["key"], "verdict": "reopen", "reviewer": "someone else"}
    review = page.request.post(f"{guarded.url}/api/reviews", data=forged).json()
    assert (review["reviewer"], review["verified"]) == (address, True)


def test_a_token_works_until_it_is_revoked_and_is_stored_as_a_hash(guarded):
    token = cli("tokens", "create", "pipeline", "--role", "lead", "--db", guarded.db).stdout.strip()

    def post(secret):
        headers = {"Authorization": f"Bearer {secret}"}
        return guarded.http.post("/api/reports", json=decision("token"), headers=headers).status_code

    assert (post(token), post(token[:-1])) == (201, 401)
    assert socket_status(guarded, {"Authorization": f"Bearer {token}"}) == 403  # The pages are for people.
    assert not any(
        token.encode() in file.read_bytes() for file in guarded.db.parent.iterdir() if file.is_file()
    )
    assert cli("tokens", "revoke", "pipeline", "--db", guarded.db).returncode == 0
    assert post(token) == 401


def test_signing_out_ends_the_session_in_every_tab_and_across_a_restart(page, guarded):
    sign_in(page, guarded.url, LEAD)
    old, other = cookies_of(page), page.context.new_page()
    assert (guarded.http.get("/api/items", headers=old).status_code, socket_status(guarded, old)) == (
        200,
        101,
    )
    other.route("**/auth/who", lambda route: route.abort())  # This tab doesn't notice by itself.
    with other.expect_websocket() as opened:
        other.goto(f"{guarded.url}/team")
    other.get_by_role("tab", name="API tokens").click()
    other.get_by_label("What the token is for").fill("too late")

    sign_out(page, LEAD)
    other.get_by_role("button", name="Make a token").click()
    if not opened.value.is_closed():
        opened.value.wait_for_event("close")
    assert "too late" not in cli("tokens", "list", "--db", guarded.db).stdout
    other.unroute("**/auth/who")
    expect(other.get_by_text(ASKED_TO_SIGN_IN)).to_be_visible()
    assert (guarded.http.get("/api/items", headers=old).status_code, socket_status(guarded, old)) == (
        401,
        403,
    )

    sign_in(page, guarded.url, LEAD)
    guarded.kill()
    guarded.start()
    answers = [guarded.http.get("/api/items", headers=sent).status_code for sent in (old, cookies_of(page))]
    assert answers == [401, 200]


def test_a_sign_in_that_is_cancelled_says_so_and_can_be_tried_again(page, guarded):
    to_the_provider(page, guarded.url)
    page.get_by_role("button", name="Deny").click()
    expect(page.get_by_text("The sign-in was cancelled")).to_be_visible()
    page.get_by_role("link", name="Sign in").click()
    page.get_by_role("button", name=REVIEWER).click()
    page.wait_for_url(f"{guarded.url}/queue?run=run")


def test_with_the_provider_down_sign_in_says_so_and_sign_out_still_works(page, tmp_path):
    with ExitStack() as servers, ExitStack() as up:
        server = servers.enter_context(server_with_sign_in(tmp_path, up.enter_context(provider())))
        sign_in(page, server.url, LEAD)
        old = cookies_of(page)
        up.close()
        page.get_by_role("button", name=LEAD).click()
        page.get_by_role("button", name="Sign out").click()
        page.get_by_role("link", name="Sign in").click()
        expect(page.get_by_text("sign-in service can't be reached")).to_be_visible()
        assert server.http.get("/api/items", headers=old).status_code == 401
        assert "Warning: sign-in trusts the claim `email`" in server.log.read_text()


def test_behind_nginx_with_tls_a_lead_signs_in_stores_reviews_and_signs_out(browser, discovery, tmp_path):
    public = f"https://127.0.0.1:{(port := free_port())}"
    with (
        server_with_sign_in(tmp_path, discovery, public) as server,
        nginx(tmp_path, port, server),
        browser.new_context(ignore_https_errors=True) as context,
    ):
        context.set_default_timeout(60_000)
        sign_in(page := context.new_page(), public, LEAD)
        ours = [cookie for cookie in context.cookies() if re.match("secondread|_streamlit", cookie["name"])]
        assert {cookie["secure"] for cookie in ours} == {True}
        large = decision(wrong=1) | {"padding": "x" * 2_000_000}  # By itself, nginx stops at 1 MB.
        assert page.request.post(f"{public}/api/reports", data=large).status == 201
        item = page.request.get(f"{public}/api/items").json()["items"][0]
        page.goto(f"{public}/review?item={item['key']}")
        showing(page, item)
        page.keyboard.press("a")
        expect(page.locator("#message")).to_contain_text("Approved")
        old = cookies_of(page)
        assert socket_status(server, old, origin=public) == 101  # Also where a proxy changes the Host.
        sign_out(page, LEAD)
        assert server.http.get("/api/items", headers=old).status_code == 401
