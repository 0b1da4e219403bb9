"""A server that takes only so many requests a second."""

import json
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate

import pytest

from evaluators.judges import Claim
from evaluators.judges.llm import pace
from tests.invented import decision
from tests.judges.llm.texts import CLAIMS, RULING, labels
from tests.model_server import RateLimit, Status
from tests.serving import cli


@pytest.fixture(autouse=True)
def own_paces(monkeypatch):
    """A later test's server may get the port of one that was given up on."""
    monkeypatch.setattr(pace, "_paces", {})


def test_300_reports_all_complete_at_five_requests_a_second(server, tmp_path):
    # Each report needs one request, so the limit itself makes this take a minute.
    server.respond = limit = RateLimit(5, {"Retry-After": "1"})
    inputs, config = tmp_path / "decisions.jsonl", tmp_path / "config.yaml"
    inputs.write_text("\n".join(json.dumps(decision(str(n), wrong=0, right=1)) for n in range(300)))
    config.write_text(json.dumps(server.settings()))
    result = cli("evaluate", inputs, "--config", config, "--no-store", "--json")
    reports = [json.loads(line) for line in result.stdout.splitlines()]
    assert (result.returncode, [report["failures"] for report in reports]) == (0, [[]] * 300)
    assert len(server.requests) - limit.refused == 300
    # Threads that each retried by themselves would be refused several times for every answer.
    assert 0 < limit.refused < 150


def test_judges_slow_down_together_for_a_server_that_names_no_wait(server, llm):
    server.respond = limit = RateLimit(10)
    judges = [llm(retries=1) for _ in range(30)]
    with ThreadPoolExecutor(30) as pool:
        results = pool.map(lambda judge: judge.judge([Claim(f"Claim {id(judge)}", RULING)])[0], judges)
    assert labels(results) == ["not_stated"] * 30
    assert limit.refused < 60


def test_a_limit_that_never_lifts_is_a_failure_for_every_judge(server, llm, monkeypatch):
    monkeypatch.setattr(pace, "PATIENCE_SECONDS", 0.2)
    server.respond = Status(429, "Slow down", {"retry-after-ms": "50"})
    assert "(429): Slow down" in llm(retries=2).judge(CLAIMS)[0].reason
    server.requests.clear()
    assert "rate limit" in llm(retries=2).judge(CLAIMS)[0].reason
    assert server.requests == []


@pytest.mark.parametrize(
    "step",
    [
        Status(429, headers={"Retry-After": "3600"}),
        Status(429, headers={"Retry-After": formatdate(4_000_000_000, usegmt=True)}),
        Status(429, body={"error": {"code": "insufficient_quota", "message": "Check your plan."}}),
    ],
)
def test_a_spent_quota_is_not_waited_for(server, llm, step):
    server.respond = step
    assert "(429)" in llm(retries=2).judge(CLAIMS)[0].reason
    assert len(server.requests) == 1


@pytest.mark.parametrize("wait", ["soon", "-1", "nan", formatdate(0, usegmt=True)])
def test_a_wait_that_makes_no_sense_is_replaced(server, llm, wait):
    server.script(Status(429, headers={"Retry-After": wait}))
    assert labels(llm(retries=1).judge(CLAIMS[:1])) == ["supported"]


def test_the_pace_recovers_once_the_refusals_end(monkeypatch):
    class Clock:
        now = 0.0

        def monotonic(self):
            return self.now

        def sleep(self, seconds):
            self.now += seconds + 1e-9

    monkeypatch.setattr(pace, "time", clock := Clock())
    paced = pace.Pace()
    for _ in range(20):
        paced.refused(paced.wait(), 1)
        paced.accepted()
    slowed = -paced.wait() + paced.wait()
    clock.now += 600
    assert (slowed > 1, -paced.wait() + paced.wait() < 0.001) == (True, True)
