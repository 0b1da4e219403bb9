"""Every route and page: signed out, as a stranger, as a reviewer and as a lead."""

import json
import re

import pytest
from oidc_provider_mock import User, run_server_in_thread
from playwright.sync_api import expect
from websockets.sync.client import connect

import secondread
from app import PAGES
from secondread.api.app import build_api
from tests.browser.steps import showing
from tests.invented import decision
from tests.serving import Server, cli

LEAD, REVIEWER, STRANGER = (f"{name}@firm.example" for name in ("lead", "reviewer", "stranger"))
LEADS_ROUTES = {("POST", "/api/reports")}
SECRET = "ARR.confidential"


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
def guarded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guarded")
    secondread.evaluate(decision("confidential"), db=folder / "db.duckdb", run="run")
    users = [User(sub=address, claims={"email": address}) for address in (LEAD, REVIEWER, STRANGER)]
    secrets = {"SECONDREAD_CLIENT_SECRET": "for tests", "SECONDREAD_COOKIE_SECRET": "for tests " * 4}
    server = Server(folder / "db.duckdb", env={"SECONDREAD_CONFIG": str(folder / "config.yaml"), **secrets})
    with run_server_in_thread(user_claims=users) as provider:
        discovery = f"http://127.0.0.1:{provider.server_port}/.well-known/openid-configuration"
        auth = {"url": server.url, "provider": discovery, "client_id": "second-read"}
        roles = {"leads": [LEAD.upper()], "reviewers": [REVIEWER]}
        (folder / "config.yaml").write_text(json.dumps({"auth": auth | roles}))
        with server:
            yield server


def sign_in(page, server, address):
    page.route("https://**", lambda route: route.abort())  # The provider's page links a remote stylesheet.
    page.goto(f"{server.url}/queue?run=run")
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("button", name=address).click()
    page.wait_for_url(f"{server.url}/" if address == STRANGER else f"{server.url}/queue?run=run")
    expect(page.get_by_text(address).first).to_be_visible()


def statuses(page, server):
    return {
        (method, path): page.request.fetch(
            server.url + path, method=method, data={} if method == "POST" else None
        ).status
        for method, path in every_route()
    }


@pytest.mark.parametrize(
    ("address", "words"), [(None, "Sign in to see this page."), (STRANGER, "has no access here")]
)
def test_nobody_else_is_let_in(page, guarded, address, words):
    if address:
        sign_in(page, guarded, address)
    assert set(statuses(page, guarded).values()) == {401}
    assert page.request.get(f"{guarded.url}/media/any.json").status == 401
    received = []
    page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(bytes(frame)))
    )
    for entry in PAGES:
        page.goto(f"{guarded.url}/{'' if entry is PAGES[0] else entry.name}?item=1&id=1")
        expect(page.get_by_text(words)).to_be_visible()
    assert received
    assert not any(SECRET.encode() in frame for frame in received)


@pytest.mark.parametrize("address", [REVIEWER, LEAD])
def test_each_role_gets_its_pages_and_routes(page, guarded, address):
    sign_in(page, guarded, address)
    answers = statuses(page, guarded)
    assert answers and not {status for status in answers.values() if status == 401 or status >= 500}
    refused = {route for route, status in answers.items() if status == 403}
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
    assert not any(token.encode() in file.read_bytes() for file in guarded.db.parent.iterdir())
    assert cli("tokens", "revoke", "pipeline", "--db", guarded.db).returncode == 0
    assert post(token) == 401


def test_behind_a_proxy_with_tls_the_socket_opens_and_cookies_are_secure(tmp_path):
    public, secret = "https://review.firm.example", "for tests " * 4
    auth = {"url": public, "provider": "http://127.0.0.1:1/", "client_id": "second-read", "leads": [LEAD]}
    (config := tmp_path / "config.yaml").write_text(json.dumps({"auth": auth}))
    secrets = {"SECONDREAD_CLIENT_SECRET": secret, "SECONDREAD_COOKIE_SECRET": secret}
    with Server(tmp_path / "db.duckdb", env={"SECONDREAD_CONFIG": str(config), **secrets}) as server:
        with connect(f"ws://127.0.0.1:{server.port}/_stcore/stream", origin=public, proxy=None) as opened:
            assert opened.response.status_code == 101
        cookies = server.http.get("/auth/logout").headers.get_list("set-cookie")
    assert {cookie.endswith("; Secure") for cookie in cookies} == {True}
