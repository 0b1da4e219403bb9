from typing import Any, TypedDict

import pytest
import yaml
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pydantic import BaseModel

import evaluators
from evaluators.errors import InputError
from evaluators.judges import Judgment
from evaluators.judges.rules import RulesJudge
from evaluators.requirements import EVALUATOR, eval_quality
from tests.requirements.making import checks, distinct, report, requirement


def state(requirements, chunks=None, **fields):
    return {"requirements": requirements, "extraction_metadata": {"total_chunks_processed": chunks}} | fields


def routed(data, **thresholds):
    native = report(data, **thresholds).native
    assert native["is_retryable"] == (native["router_decision"] == "retry")
    return native["failure_type"], native["failure_severity"], native["router_decision"]


PASS = ("none", "low", "pass")


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (state(distinct(60), 100), PASS),
        (state(distinct(59), 100), ("coverage", "high", "retry")),
        (state(distinct(59), 100, extraction_iteration=2), ("coverage", "high", "fail")),
        (distinct(5, rule_type="unknown"), PASS),
        (distinct(6, rule_type="unknown"), ("testability", "high", "fail")),
        (distinct(3, confidence=0.69), PASS),
        (distinct(4, confidence=0.69), ("grounding", "medium", "fail")),
        (distinct(4, confidence=0.70), PASS),
        (distinct(4, grounded_in=""), ("grounding", "medium", "fail")),
        (distinct(3, grounded_in=None, confidence=0.5), PASS),
        (
            [requirement(f"Pay dues{n} in 9 days.", f"Pay dues{n} in 8 days.") for n in range(4)],
            ("grounding", "medium", "fail"),
        ),
        (distinct(7) + distinct(3), PASS),
        (distinct(69) + distinct(31), ("dedup", "medium", "retry")),
        (state(distinct(2) * 2, 10), ("multi", "high", "retry")),
        (state(distinct(6, rule_type="unknown"), 100), ("multi", "high", "fail")),
        (distinct(5, confidence=0.79), PASS),
        (distinct(6, confidence=0.79), ("grounding", "critical", "fail")),
        (distinct(6, confidence=0.80), PASS),
        (state(distinct(6, confidence=0.79), 100), ("coverage", "critical", "fail")),
        (state(distinct(1), gate_decision="human_review"), PASS),
        (state(distinct(1), gate_decision={"decision": "reject"}), ("none", "low", "fail")),
        (state(distinct(1), 10, gate_decision="Reject"), ("coverage", "high", "fail")),
        ([], ("coverage", "high", "retry")),
    ],
)
def test_each_boundary(data, expected):
    assert routed(data) == expected


@pytest.mark.parametrize(
    ("iteration", "confidence", "ungrounded", "risk"),
    [
        *[(1, 0.69, 1, "high"), (1, 0.70, 0, "medium"), (1, 0.79, 0, "medium"), (1, 0.80, 0, None)],
        *[(2, 0.74, 1, "critical"), (2, 0.75, 0, "high"), (2, 0.84, 0, "high"), (2, 0.85, 0, None)],
        *[(3, 0.79, 1, "critical"), (3, 0.80, 0, "high"), (7, 0.79, 1, "critical"), (3, 0.85, 0, None)],
    ],
)
def test_confidence_tiers_route_but_queue_nothing(iteration, confidence, ungrounded, risk):
    result = report(distinct(1, confidence=confidence, metadata={"extraction_iteration": iteration}))
    assert len(result.native["grounding_issues"]) == ungrounded
    assert [flag["risk"] for flag in result.native["hallucination_flags"]] == ([risk] if risk else [])
    assert result.status == "passed"


@pytest.mark.parametrize(("cited", "severity"), [(80, None), (79, "low"), (60, "low"), (59, "high")])
def test_coverage_is_fine_a_warning_or_a_failure(cited, severity):
    assert checks(report(state(distinct(cited), 100))).get("coverage_low") == severity


def test_no_requirements_and_no_chunks_give_nulls_where_nothing_is_known():
    empty, bare = report([]), report(distinct(2, confidence=None))
    assert (empty.native["dedup_ratio"], empty.score, empty.status) == (None, 0, "flagged")
    assert (bare.metrics["coverage"], bare.metrics["confidence"], bare.score) == (None, None, None)


def sourced(rows, chunks, **section):
    source = [{"id": f"c{n}", "text": f"Crew{n} shall clean deck{n}."} for n in range(chunks)]
    return evaluators.evaluate({"requirements": rows, "chunks": source}, settings={"eval": section})


def test_the_score_is_the_mean_of_five_shares():
    # Coverage 4/8, testability 3/4, grounding 1, confidence 3/4, uniqueness 1.
    assert sourced(distinct(3) + distinct(1, 3, rule_type="unknown", confidence=0.75), 8).score == 80


FREE = requirement(
    "Scrubbing the planks shall fall to the hands.", "Crew3 shall clean deck3.", source_chunk_id="c3"
)


def test_an_unchecked_requirement_earns_nothing_and_leaves_the_routers_decision_alone():
    before, after = sourced(distinct(3), 4), sourced([*distinct(3), FREE], 4)
    assert [item.status for item in after.items] == ["passed"] * 3 + ["unassessed"]
    assert (after.score, after.metrics["checked"], after.status) == (before.score, 0.75, "passed")
    assert after.native["router_decision"] == "pass"
    assert after.native["router_reasons"] == ["Not checked against a source: 1 of 4 requirements."]


NOT_BACKED = [
    FREE,
    requirement("Crew4 may clean deck4.", "Crew4 shall clean deck4.", source_chunk_id="c4"),
    requirement("Crew5 shall paint the mast.", source_chunk_id="c5"),
    requirement("Crew0 shall clean deck0.", source_chunk_id="c0"),
    requirement("Crew6 shall clean deck6.", None),
]


@given(st.lists(st.sampled_from(NOT_BACKED), max_size=4), st.sampled_from(NOT_BACKED))
@settings(deadline=None, derandomize=True, max_examples=40)
def test_adding_a_requirement_that_is_not_backed_never_raises_the_score(others, added):
    rows = [*distinct(2), *distinct(1, 2, confidence=0.5), *others]
    before, after = sourced(rows, 8), sourced([*rows, added], 8)
    assume(after.items[len(rows)].status != "passed")  # A third copy shares the second's question.
    assert None in (before.score, after.score) or after.score <= before.score


def test_a_setting_queues_unchecked_requirements():
    assert not sourced([*distinct(3), FREE], 4).items[3].needs_reading
    queued = sourced([*distinct(3), FREE], 4, queue_unchecked=True)
    assert (queued.items[3].needs_reading, queued.status) == (True, "flagged")


def test_a_requirement_that_the_judge_flags_lowers_the_score():
    class Doubting(RulesJudge):
        def judge(self, claims):
            return [Judgment("not_stated", 0.1, "It says nothing of planks.")] * len(claims)

    chunks = [{"id": f"c{n}", "text": f"Crew{n} shall clean deck{n}."} for n in range(4)]
    data = {"requirements": [*distinct(4), FREE], "chunks": chunks}
    result = evaluators.evaluate(data, judge=Doubting())
    assert (result.items[4].status, result.metrics["grounding"], result.score) == ("flagged", 0.8, 96)
    assert result.native["router_decision"] == "pass"


def test_all_checks_passed_is_said_only_when_it_is_so():
    chunks = [{"id": "c0", "text": "Crew0 shall clean deck0."}]
    advice = [
        report({"requirements": distinct(1, **fields), "chunks": chunks}).native["remediation_suggestions"]
        for fields in ({}, {"confidence": 0.75})
    ]
    assert advice[0] == ["All checks passed."]
    assert len(advice[1]) == 1 and "1 of 1" in advice[1][0]


def test_the_pipelines_yaml_loads_and_a_limit_may_be_a_share():
    settings = yaml.safe_load("""
    eval:
      thresholds:
        coverage: {min_ratio: 0.60, warning_ratio: 0.80}
        testability: {max_issues: 10%}
        grounding: {max_issues: 0.07}
        deduplication: {min_ratio: 0.70}
        hallucination:
          max_flags: 5
          confidence_tiers: {iter1_min: 0.70, iter2_min: 0.75, iter3_min: 0.80}
    """)
    for fields, limit in (({"rule_type": "unknown"}, 10), ({"grounded_in": None}, 7)):
        for faulty, decision in ((limit, "pass"), (limit + 1, "fail")):
            data = distinct(faulty, **fields) + distinct(100 - faulty, faulty)
            assert eval_quality(data, settings=settings)["eval_report"]["router_decision"] == decision
    stored = EVALUATOR.settings.model_validate(settings["eval"])
    assert EVALUATOR.settings.model_validate(stored.model_dump(mode="json")) == stored


def test_a_mistyped_setting_is_refused():
    with pytest.raises(InputError, match=r"eval\.thresholds\.grounding\.max_issue: is not known"):
        eval_quality([], settings={"eval": {"thresholds": {"grounding": {"max_issue": 1}}}})


def test_the_callers_own_objects_are_read_and_handed_back():
    class Rule(BaseModel):
        rule_type: str = "duty"
        rule_description: str = "Ships shall pay."
        grounded_in: str = "Ships may pay."

    class State(BaseModel):
        requirements: list[Rule]
        client: Any

    given = State(requirements=[Rule()], client=object())
    for result in (eval_quality(given), eval_quality(dict(given))):
        assert result["requirements"][0] is given.requirements[0] and result["client"] is given.client
        assert result["eval_report"]["source_issues"][0]["check"] == "modality_changed"


@pytest.mark.parametrize(
    ("passes", "path"),
    [
        ([distinct(10)], ["publish"]),
        ([distinct(3), distinct(9)], ["retry", "publish"]),
        ([distinct(3), distinct(4)], ["retry", "escalate"]),
        ([distinct(10, confidence=0.5)], ["escalate"]),
    ],
)
def test_a_langgraph_graph_routes_on_the_report(passes, path, monkeypatch):
    monkeypatch.setenv("LANGSMITH_TRACING", "false")
    from langgraph.graph import START, StateGraph

    class State(TypedDict, total=False):
        requirements: list
        extraction_metadata: dict
        extraction_iteration: int
        eval_report: dict
        path: list

    def extract(current):
        done = current.get("extraction_iteration", 0)
        return state(passes[done], 10, extraction_iteration=done + 1)

    graph = StateGraph(State).add_node("extract", extract).add_node("eval", eval_quality)
    steps = {"pass": "publish", "retry": "retry", "fail": "escalate"}
    for step in steps.values():
        graph.add_node(step, lambda current, step=step: {"path": [*current["path"], step]})
    graph.add_edge(START, "extract").add_edge("extract", "eval").add_edge("retry", "extract")
    graph.add_conditional_edges("eval", lambda current: current["eval_report"]["router_decision"], steps)
    assert graph.compile().invoke({"path": []})["path"] == path
