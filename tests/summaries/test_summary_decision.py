import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluators import InputError
from evaluators.summaries.grade import decide
from evaluators.summaries.model import Metric
from evaluators.summaries.settings import Settings
from tests.summaries.texts import FAULTY, evaluate

WEIGHED = list(Settings().weights.model_dump())


def decided(default=1.0, settings=None, **values):
    values = dict.fromkeys(WEIGHED, default) | {"checked": 1, "backed": 1} | values
    metrics = {name: v if isinstance(v, Metric) else Metric(v) for name, v in values.items()}
    return decide(metrics, Settings.model_validate(settings or {}))


def gates(decision):
    return [issue.gate for issue in decision.issues]


def test_the_overall_score_is_the_weighted_mean():
    # 0.23 + 0.132 + 0.1275 + 0.09 + 0.19 + 0.117
    decision = decided(**dict(zip(WEIGHED, [0.92, 0.88, 0.85, 0.90, 0.95, 0.78], strict=True)))
    assert (decision.overall, decision.grade, decision.status) == (0.8865, "B", "passed")


def test_a_metric_that_does_not_apply_is_left_out_and_the_weights_are_scaled_up():
    assert decided(coverage=None, context_recall=0).overall == pytest.approx(0.70 / 0.85)


def test_a_failed_metric_gives_no_score():
    decision = decided(context_recall=Metric.unanswered())
    assert (decision.status, decision.overall, decision.grade) == ("incomplete", None, None)


@pytest.mark.parametrize(
    ("least", "grade", "below"), [(0.9, *"AB"), (0.8, *"BC"), (0.7, *"CD"), (0.6, *"DF")]
)
def test_each_grade_starts_at_its_boundary(least, grade, below):
    assert (decided(least).grade, decided(least - 0.0001).grade) == (grade, below)


@pytest.mark.parametrize(
    ("gate", "least"),
    [
        ("faithfulness", 0.8),
        ("grounding", 0.8),
        ("coverage", 0.7),
        ("table_accuracy", 1),
        ("image_accuracy", 1),
    ],
)
def test_each_gate_is_met_at_its_value_and_missed_just_under(gate, least):
    assert decided(**{gate: least}).status == "passed"
    under = decided(**{gate: least - 0.0001})
    assert (under.status, gates(under)) == ("flagged", [gate])


def test_the_overall_gate():
    # 0.25 + 0.20 + 0.15 + 0.10 from the others
    assert decided(answer_relevancy=0, context_recall=0).status == "passed"
    under = decided(answer_relevancy=0, context_recall=0, context_precision=0.999)
    assert (under.status, gates(under)) == ("flagged", ["overall"])


def test_grade_f_fails_and_grade_d_is_flagged():
    assert (decided(0.6).status, decided(0.599).status) == ("flagged", "failed")


def test_one_contradicted_claim_flags_whatever_the_average():
    claim = {"sentence": "S3", "claim": "It rose.", "result": "contradicted", "reason": "It fell."}
    decision = decided(faithfulness=Metric(0.99, proof={"claims": [claim]}))
    assert (decision.status, decision.grade, gates(decision)) == ("flagged", "A", ["contradiction"])


def test_weights_and_gates_are_settings():
    settings = {"weights": dict.fromkeys(WEIGHED, 0) | {"grounding": 2}, "gates": {"grounding": 0.75}}
    decision = decided(settings=settings, grounding=0.75)
    assert (decision.overall, decision.status) == (0.75, "passed")
    with pytest.raises(InputError, match=r"summaries\.gates\.coverage"):
        evaluate("It rose.", settings={"summaries": {"gates": {"coverage": 70}}})


@given(st.lists(st.floats(0, 1), min_size=6, max_size=6), st.sampled_from(WEIGHED))
def test_a_better_metric_never_lowers_the_score_or_loses_approval(values, better):
    values = dict(zip(WEIGHED, values, strict=True))
    before, after = decided(**values), decided(**values | {better: 1.0})
    assert 0 <= before.overall <= after.overall <= 1
    assert set(gates(after)) <= set(gates(before))


def test_each_issue_has_an_action_and_the_feedback_quotes_what_to_mend():
    native = evaluate(FAULTY[0]["summary"]).native
    decision = native["decision"]
    assert decision["gatesMissed"][0] == "contradiction"
    assert len(decision["issues"]) == len(decision["actions"]) == len(decision["gatesMissed"])
    assert "Says 30%, the source says 25%." in decision["actions"][0]
    assert "The chief executive resigned" in native["retryFeedback"]
    assert "Table 2 doesn't give EUR 16.1 million" in native["retryFeedback"]


@pytest.mark.parametrize("summary", ["", "  \n", "...", "# Summary", "[p. 4]"])
def test_a_summary_without_claims_is_flagged_and_has_no_score(summary):
    report = evaluate(summary)
    assert (report.status, report.score, report.items) == ("flagged", None, [])
    assert set(report.metrics.values()) == {None}
    assert [finding.check for finding in report.findings] == ["no_claims"]


def open_statements(flagged, unchecked, total=10):
    proof = {"flagged": [f"S{n}" for n in range(flagged)], "unchecked": [f"U{n}" for n in range(unchecked)]}
    backed = Metric.share(total - flagged - unchecked, total, **proof)
    return {"backed": backed, "checked": 1 - unchecked / total}


@pytest.mark.parametrize(("flagged", "unchecked"), [(1, 0), (0, 1)])
def test_one_open_statement_withholds_approval_unless_the_gate_is_relaxed(flagged, unchecked):
    metrics = open_statements(flagged, unchecked)
    assert (decided(**metrics).status, gates(decided(**metrics))) == ("flagged", ["backed"])
    assert decided(settings={"gates": {"backed": 0.9}}, **metrics).status == "passed"


def test_there_is_no_score_or_approval_where_under_half_was_checked():
    assert decided(**open_statements(0, 5)).grade == "A"
    decision = decided(settings={"gates": {"backed": 0}}, **open_statements(0, 6))
    assert (decision.status, decision.overall, decision.grade) == ("flagged", None, None)


def test_what_unchecked_statements_do_not_earn_neither_fails_a_summary_nor_is_held_against_it():
    unearned = {"coverage": 0, "context_recall": 0, "answer_relevancy": 0}
    assert decided(**unearned).status == "failed"
    decision = decided(**unearned, **open_statements(0, 2))
    assert (decision.status, decision.grade, gates(decision)) == ("flagged", "F", ["backed"])


def test_relaxed_gates_are_named():
    settings = {"summaries": {"gates": {"backed": 0.5, "coverage": 0.9}}}
    assert evaluate("It rose.", settings=settings).native["decision"]["gatesRelaxed"] == ["backed"]
