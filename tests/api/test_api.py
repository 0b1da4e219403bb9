import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.invented import decision


def test_a_report_is_stored_once_and_read_back(server, run):
    created, repeated = (server.http.post("/api/reports", json=decision(), params={"run": run}) for _ in "12")
    assert (created.status_code, repeated.status_code) == (201, 200)
    report = created.json()
    assert server.http.get(f"/api/reports/{report['id']}").json() == report
    assert (report["run"], len(report["items"]), "documents" in report) == (run, 3, False)
    listed = server.http.get("/api/reports", params={"run": run}).json()
    assert ([found["id"] for found in listed["reports"]], listed["next"]) == ([report["id"]], None)


def test_items_come_in_pages(server, run):
    server.store(decision(wrong=3, right=1), run=run)
    first = server.http.get("/api/items", params={"run": run, "limit": 2}).json()
    second = server.http.get("/api/items", params={"run": run, "limit": 2, "cursor": first["next"]}).json()
    assert [item["id"] for item in first["items"] + second["items"]] == ["T-1-0", "T-1-1", "T-1-2"]
    assert second["next"] is None


def test_the_second_verdict_gets_the_first(server, run):
    server.store(decision(run, wrong=1), run=run)
    [item] = server.items(run=run)
    first = server.review(item, "reject", reason="wrong_snippet", note="=1+1")
    second = server.review(item, "approve", reviewer="second")
    assert (first.status_code, second.status_code) == (201, 409)
    assert second.json()["review"] == first.json()
    assert [found["key"] for found in server.items(run=run, state="rejected")] == [item["key"]]


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("/api/reports", {"weather": "fine"}, 422),
        ("/api/reports?kind=poems", decision(), 422),
        ("/api/reports/999999", None, 404),
        (f"/api/reports/{10**30}", None, 422),
        ("/api/items?state=lost", None, 422),
        ("/api/items?run=never", None, 404),
        ("/api/reviews", {"item": 999999, "verdict": "approve", "reviewer": "x"}, 404),
        ("/api/reviews", {"item": 1, "verdict": "approve", "reviewer": " "}, 422),
        ("/api/internal/secondread.store.reports.writer/save", {}, 401),
    ],
)
def test_bad_requests_are_explained(server, path, body, status):
    response = server.http.request("GET" if body is None else "POST", path, json=body)
    assert (response.status_code, bool(response.json()["detail"])) == (status, True)


@pytest.mark.parametrize("path", ["/", "/api/items", "/api/desk/documents/1", "/_stcore/health"])
@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "127.0.0.1.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_other_hosts_and_origins_are_refused(server, path, headers):
    assert server.http.get(path, headers=headers).status_code == 403


def test_another_origin_gets_no_web_socket(server):
    address = f"ws://127.0.0.1:{server.port}/_stcore/stream"
    with connect(address, origin=server.url, proxy=None), pytest.raises(InvalidStatus):
        connect(address, origin="http://127.0.0.1:1", proxy=None)


def test_the_documentation_needs_no_other_host(server):
    assert {"/reports", "/items", "/reviews"} <= set(server.http.get("/api/openapi.json").json()["paths"])
    page = server.http.get("/api/docs").text
    assert "swagger-ui-bundle.js" in page
    assert "https://" not in page
