"""POST /api/evaluate on the real server, with a scripted model behind it."""

import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from evaluators.norms.formats.pack import usable_pack
from secondread.intake import norm_files
from tests.model_server import ModelServer
from tests.norms.building import CASE, answering, asked, events, norm, request, says, shared, statuses, write
from tests.serving import Server, cli, until


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stream")
    with ModelServer() as model:
        (folder / "config.yaml").write_text(json.dumps(model.settings(retries=0)))
        with Server(folder / "db.duckdb", env={"SECONDREAD_CONFIG": str(folder / "config.yaml")}) as server:
            yield server, model


@pytest.fixture
def server(pair):
    return pair[0]


@pytest.fixture
def model(pair):
    pair[1].requests.clear()
    pair[1].respond = answering()
    return pair[1]


@pytest.fixture
def gate(model):
    """The model answers "a" and "b" at once, and all else when this is set."""
    opened = threading.Event()
    model.respond = lambda call: says(call.data["question"] in ("a?", "b?") or opened.wait(60))
    yield opened
    opened.set()


def stream(server, body):
    return server.http.stream("POST", "/api/evaluate", json=body)


def whole(server, body):
    with stream(server, body) as response:
        return list(events(response.raise_for_status()))


def stored(server, id):
    return server.http.get(f"/api/evaluations/{id}").raise_for_status().json()


def until_two_are_answered(arriving):
    return next(event for event in arriving if event["answered"] == 2)


def test_a_client_sees_progress_before_the_end(server, gate):
    with stream(server, request(("allOf", "a", "b", "c"))) as response:
        assert response.headers["content-type"].startswith("text/event-stream")
        arriving = events(response)
        halfway = until_two_are_answered(arriving)
        gate.set()
        *_, progress, last = arriving
    assert statuses(halfway["states"]) == {
        "n0": "evaluating",
        "a": "completed",
        "b": "completed",
        "c": "evaluating",
    }
    assert (last["type"], last["result"]["outcome"], last["result"]["compliant"]) == (
        "complete",
        "applies",
        True,
    )
    assert progress["states"] == last["result"]["states"]


def test_the_evaluation_goes_on_when_the_client_leaves(server, gate, run):
    with stream(server, request(("allOf", "a", "b", "c"), evaluationId=run)) as response:
        until_two_are_answered(events(response))
    gate.set()
    until(lambda: stored(server, run)["evaluation"]["status"] != "running")
    record = stored(server, run)["evaluation"]
    assert (record["status"], record["answered"], record["total"]) == ("completed", 3, 3)


def test_two_simultaneous_requests_store_one_row_per_primitive_of_a_real_norm(server, model, corpus, run):
    pack = usable_pack(norm_files(str(corpus / "norms" / "pack")))
    body = pack.request("PN-04", CASE) | {"evaluationId": run}
    model.respond = lambda call: time.sleep(0.3) or says(True)
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(lambda _: whole(server, body)[-1], range(2))
    assert first == second and first["type"] == "complete"
    leaves = pack.trees["PN-04"].leaves
    assert sorted(row["node_id"] for row in stored(server, run)["model_answers"]) == sorted(leaves)
    assert len(model.requests) == len(leaves)


def test_a_known_id_takes_new_answers_and_refuses_another_norm_or_case(server, model, run):
    body = request(("allOf", "a", "b"), evaluationId=run)
    assert whole(server, body)[-1]["result"]["outcome"] == "applies"
    assert whole(server, body | {"answers": {"b": False}})[-1]["result"]["outcome"] == "does_not_apply"
    assert whole(server, body)[-1]["result"]["outcome"] == "does_not_apply"
    assert len(model.requests) == 2
    others = {
        "another use case": body | {"caseInput": "Other"},
        "another norm": request("a", evaluationId=run),
    }
    for words, other in (others | {"exactly one child": request(("not", "a", "b"))}).items():
        refusal = server.http.post("/api/evaluate", json=other)
        assert refusal.status_code == 422 and words in refusal.json()["detail"]


def test_an_outcome_that_hangs_on_a_failed_call_ends_in_an_error_event(server, model, run):
    model.respond, body = answering(b="fail"), request(("allOf", "a", "b"), evaluationId=run)
    last = whole(server, body)[-1]
    assert (last["type"], last["result"]["compliant"]) == ("error", None) and "400" in last["error"]
    model.respond = answering()
    assert (whole(server, body)[-1]["type"], asked(model)[2:]) == ("complete", ["b"])


def test_verdicts_recompute_reports_from_the_command_and_from_the_reports_route(server, model, tmp_path, run):
    pack = write(tmp_path / "pack", norm("@x", "A"), norm(("not", "@x"), "B"), shared("x", "s"))
    (tmp_path / "case.txt").write_text(CASE, encoding="utf-8")
    assert (
        cli("evaluate", tmp_path / "case.txt", "--norms", pack, "--run", run, "--db", server.db).returncode
        == 0
    )
    server.review(server.items(run=run)[0], "reject", correction="yes").raise_for_status()
    model.respond = answering(None)
    server.store(request("z"), run=run)
    [item] = server.items(run=run, search="z?")
    server.review(item, "reject", correction="no").raise_for_status()
    reports = server.http.get("/api/reports", params={"run": run}).json()["reports"]
    outcomes = {report["tags"]["norm"]: report["tags"]["outcome"] for report in reports}
    assert outcomes == {"A": "applies", "B": "does_not_apply", "N": "does_not_apply"}
    assert asked(model) == ["z"]


def test_after_the_server_is_killed_only_the_unanswered_questions_are_asked(server, model, gate, run):
    body = request(("allOf", "a", "b", "c", "d"), evaluationId=run)
    with stream(server, body) as response:
        until_two_are_answered(events(response))
        server.kill()
    gate.set()
    server.start()
    model.requests.clear()
    assert whole(server, body)[-1]["result"]["outcome"] == "applies"
    assert sorted(asked(model)) == ["c", "d"]
