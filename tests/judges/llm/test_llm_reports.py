"""What a judge's failure does to a report, and what a second run asks."""

import pytest

from evaluators import evaluate
from evaluators.requirements import eval_quality
from tests.judges.llm.texts import decision
from tests.model_server import MODEL, Drop, Hang, Reply, Status, literally

FAULTS = {
    "refused the key (401)": Status(401),
    "rate limit or quota (429)": Status(429, headers={"Retry-After": "1"}),
    "failed (500)": Status(500),
    "did not answer within 0.5 seconds": Hang(),
    "dropped the connection": Drop(),
    "not JSON": Reply("Sorry, I can't assess this."),
    "ran out of tokens": Reply("", "length"),
    "exactly one answer": Reply({}),
    "only 2,048 tokens": Reply({}, prompt_tokens=2048),
}


def checks(report):
    return {item.id: {finding.check for finding in item.findings} for item in report.items}


@pytest.mark.parametrize(("cause", "fault"), FAULTS.items(), ids=FAULTS)
def test_a_fault_leaves_an_incomplete_report_that_a_rerun_finishes(server, tmp_path, cause, fault):
    def run():
        return evaluate(decision(), settings=server.settings(tmp_path, retries=0, timeout=0.5))

    server.respond = fault
    broken = run()
    assert (broken.status, broken.score) == ("incomplete", None)
    assert [cause in failure for failure in broken.failures] == [True]
    assert "snippet_wrong_block" in checks(broken)["TEACH-2"]
    assert {item.id: item.status for item in broken.items} == {"TEACH-1": "unassessed", "TEACH-2": "flagged"}

    server.respond = literally
    finished = run()
    assert finished.status != "incomplete"
    assert finished.failures == []
    assert (finished.judge, finished.usage.model, finished.usage.requests) == ("llm", MODEL, 1)


def test_a_rerun_asks_only_what_failed_and_a_repeat_nothing(server, tmp_path):
    def run():
        server.requests.clear()
        report = evaluate(decision(), settings=server.settings(tmp_path, retries=0, claims_per_request=1))
        return report, [request.claims for request in server.requests]

    server.script(literally, Status(500))
    broken, asked = run()
    assert broken.status == "incomplete"
    assert len(asked) > 2

    finished, asked_again = run()
    assert asked_again == [asked[1]]
    assert finished.failures == []

    repeated, asked_last = run()
    assert (asked_last, repeated.usage.requests) == ([], 0)
    assert repeated.model_dump(exclude={"usage"}) == finished.model_dump(exclude={"usage"})


def test_a_pipeline_is_not_told_to_pass_what_the_judge_could_not_read(server):
    rule = "The operator shall keep each temperature record for five years."
    requirement = {
        "requirement_id": "R-1",
        "rule_type": "control_requirement",
        "rule_description": "Each temperature record must be retained by the operator for five years.",
        "grounded_in": rule,
        "confidence": 0.95,
    }
    state = {"requirements": [requirement], "source_text": rule}
    assert eval_quality(state)["eval_report"]["router_decision"] == "pass"
    server.respond = Status(401)
    routed = eval_quality(state, settings=server.settings())["eval_report"]
    assert (routed["router_decision"], "(401)" in routed["judge_failures"][0]) == ("fail", True)
