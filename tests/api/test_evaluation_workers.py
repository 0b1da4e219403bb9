"""Slow inputs are evaluated outside the server, only so many wait, and they go with their clients."""

import json
import select
from http.client import HTTPConnection

import psutil
import pytest

from secondread.server.evaluation_workers import MOST_WAITING
from tests.invented import decision
from tests.serving import Server, until
from tests.slow_judge import starting_with

# An input with the key `endless` keeps its interpreter to itself, as a runaway regular expression does.
_SITE = """
import ctypes, os
from evaluators import registry

def evaluator_for(data, kind=None, real=registry.evaluator_for):
    if isinstance(data, dict) and "endless" in data:
        open(os.path.join({folder!r}, f"{{os.getpid()}}.busy"), "w").close()
        ctypes.PyDLL(None).sleep(600)
    return real(data, kind)

registry.evaluator_for = evaluator_for
"""


@pytest.fixture
def server(tmp_path):
    env = starting_with(tmp_path, _SITE.format(folder=str(tmp_path))) | {"LOKY_MAX_CPU_COUNT": "2"}
    with Server(tmp_path / "db", env=env) as running:
        try:
            yield running
        finally:
            for process in psutil.Process(running.process.pid).children():
                process.kill()


def send_endless(server):
    client = HTTPConnection("127.0.0.1", server.port)
    client.request("POST", "/api/reports", json.dumps({"endless": 1}), {"Content-Type": "application/json"})
    return client


def test_endless_inputs_hold_up_no_verdict_and_go_with_their_clients(server, tmp_path):
    def busy():
        return [int(path.stem) for path in tmp_path.glob("*.busy")]

    def answered(clients):
        return [client for client in clients if select.select([client.sock], [], [], 0)[0]]

    server.store(decision(wrong=1))
    clients = [send_endless(server) for _ in range(2 + MOST_WAITING + 1)]
    [refused] = until(lambda: answered(clients))
    response = refused.getresponse()
    assert (response.status, response.headers["Retry-After"]) == (429, "5")
    until(lambda: len(busy()) == 2)
    assert server.review(server.items()[0], "reject").status_code == 201

    clients.remove(refused)
    psutil.Process(busy()[0]).kill()
    [bereft] = until(lambda: answered(clients))
    assert bereft.getresponse().status == 503
    for client in clients:
        client.close()
    # Had those that waited not left the line, this would never have its turn.
    assert server.store(decision("next"))["status"] == "failed"
    until(lambda: not any(map(psutil.pid_exists, busy())))
    assert "Traceback" not in server.log.read_text()
