"""A server that refuses, stalls or goes away."""

import logging

import pytest

from evaluators.judges import Claim, make_judge
from evaluators.judges.llm import connection
from evaluators.judges.llm.server import Server
from tests.judges.llm.texts import CLAIMS, RULING, labels
from tests.model_server import Drop, Hang, ModelServer, Reply, Status, answer

KEY = "sk-invented-0a1b2c3d4e5f6g7h8i9j"
MANY = [Claim(f"Claim {n}", RULING) for n in range(40)]


def test_retry_after_is_waited_for(server, llm):
    # The package's own first wait is at most half a second.
    server.script(Status(429, headers={"Retry-After": "1"}))
    judge = llm(retries=2)
    assert labels(judge.judge(CLAIMS)) == ["supported"] * 4
    assert server.requests[1].at - server.requests[0].at >= 1
    assert judge.take_usage().requests == 2


@pytest.mark.parametrize("fault", [Status(500), Drop(), Drop(halfway=True), Hang(trickle=True)], ids=repr)
def test_a_passing_fault_is_retried(server, llm, fault):
    server.script(fault)
    assert labels(llm(retries=1, timeout=0.7).judge(CLAIMS)) == ["supported"] * 4


def test_a_server_that_is_not_running_is_named():
    server = ModelServer()
    with server:
        judge = make_judge(None, server.settings(retries=0))
    assert f"{server.url} could not be reached" in judge.judge(CLAIMS)[0].reason


@pytest.mark.parametrize(("code", "asked"), [(401, 1), (403, 1), (404, 1), (500, 5), (429, 5), (400, 41)])
def test_the_rest_of_a_batch_is_not_sent_to_a_server_that_will_refuse_it(server, llm, code, asked):
    server.respond = Status(code)
    judge = llm(concurrency=1, claims_per_request=1)
    results = judge.judge(MANY) + judge.judge(CLAIMS[:1])
    assert [f"({code})" in result.reason for result in results] == [True] * (len(MANY) + 1)
    assert len(server.requests) == asked


def test_the_server_is_tried_again_after_the_pause(server, llm, monkeypatch):
    monkeypatch.setattr(connection, "PAUSE_SECONDS", 0)
    server.script(Status(401))
    judge = llm()
    assert labels(judge.judge(CLAIMS[:1]) + judge.judge(CLAIMS[:1])) == ["failure", "supported"]


def test_an_unknown_embedding_model_does_not_stop_judging(server, llm):
    server.script(Status(404, "no such model"))
    judge = llm(embedding_model="missing")
    assert "no such model" in judge.embed(["rent"]).reason
    assert labels(judge.judge(CLAIMS[:1])) == ["supported"]


def test_text_goes_neither_through_a_redirect_nor_a_proxy(server, llm, monkeypatch):
    with ModelServer() as elsewhere:
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("http_proxy", elsewhere.url.removesuffix("/v1"))
        server.script(Status(307, headers={"Location": f"{elsewhere.url}/chat/completions"}))
        assert "redirects" in llm().judge(CLAIMS)[0].reason
        assert elsewhere.requests == []


@pytest.mark.parametrize(
    "step",
    [
        Status(401, f"Incorrect API key provided: {KEY[:8]}***{KEY[-4:]}"),
        Status(400, f"Bad header 'Bearer {KEY}', or {KEY[:14]}..., or sk-***{KEY[-4:]}"),
        Status(502, body=f"<pre>{'x ' * 140}{KEY}</pre>"),
        Reply(f"Your key is {KEY}"),
        Reply({"c1": answer("not_stated", reason=f"Sent with {KEY}")}),
    ],
)
def test_the_key_is_sent_and_never_shown_logged_or_stored(server, llm, monkeypatch, caplog, tmp_path, step):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    caplog.set_level(logging.DEBUG)
    server.script(step)
    judge = llm()
    seen = [judge.judge(CLAIMS[:1]), judge.settings, vars(judge.client), judge.take_usage(), caplog.text]
    seen += [path.read_text() for path in tmp_path.rglob("*") if path.is_file()]
    assert server.requests[0].headers["authorization"] == f"Bearer {KEY}"
    assert KEY[:8] not in str(seen)
    assert KEY[-4:] not in str(seen)


def test_credentials_in_the_address_are_used_and_never_shown(server, llm, caplog):
    caplog.set_level(logging.DEBUG)
    server.script(
        lambda request: Status(400, f"No route {request.path} for {request.headers['authorization']}")
    )
    judge = llm(base_url=server.url.replace("//", "//ann:open-sesame@") + "/?code=hush-hush")
    seen = str([judge.judge(CLAIMS), judge.settings, vars(judge.client), caplog.text])
    assert judge.destination == server.url
    assert server.requests[0].path == "/v1/chat/completions?code=hush-hush"
    assert server.requests[0].headers["authorization"] == "Basic YW5uOm9wZW4tc2VzYW1l"
    assert "No route" in seen
    assert not [secret for secret in ("sesame", "hush", "YW5uOm9w") if secret in seen]


@pytest.mark.parametrize(
    ("name", "value"), [("ALL_PROXY", "socks://a:secret@127.0.0.1:1"), ("SSL_CERT_FILE", "gone")]
)
def test_an_unusable_proxy_or_certificate_is_a_failure(llm, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    monkeypatch.setattr(Server, "on_this_machine", False)
    (failure,) = llm().judge(CLAIMS[:1])
    assert (name in failure.reason, "secret" in failure.reason) == (True, False)
