from importlib.util import find_spec

import pytest

import evaluators
from evaluators.judges.llm import tokens
from tests.model_server import ModelServer, Reply, Status, answer, literally
from tests.summaries.texts import FAITHFUL, FAULTY, checks, evaluate

STATED = "Revenue rose by 25% to EUR 48.5 million."


@pytest.fixture
def model():
    with ModelServer() as running:
        yield running


def test_a_summary_takes_a_request_each_for_its_claims_its_recall_and_embeddings(model):
    report = evaluate(STATED, reference=STATED, settings=model.settings(embedding_model="vectors"))
    assert (report.status, report.usage.requests, len(model.requests)) == ("passed", 3, 3)
    assert report.metrics["semantic_similarity"] == pytest.approx(1)


def test_without_an_embedding_model_similarity_is_null_and_the_report_complete(model):
    report = evaluate(STATED, reference=STATED, settings=model.settings())
    assert (report.status, report.metrics["semantic_similarity"]) == ("passed", None)
    assert "judge.embedding_model" in report.native["proof"]["semantic_similarity"]["note"]


def test_a_failed_embedding_call_makes_the_report_incomplete(model):
    model.respond = lambda request: Status(500) if "embeddings" in request.path else literally(request)
    report = evaluate(STATED, reference=STATED, settings=model.settings(embedding_model="v", retries=0))
    assert (report.status, report.score, report.metrics["faithfulness"]) == ("incomplete", None, 1)
    assert report.failures


def test_a_failed_judgment_is_never_a_score(model):
    model.respond = Reply("Sorry, I can't assess this.")
    report = evaluate(STATED, settings=model.settings())
    assert (report.status, report.score, report.items[0].status) == ("incomplete", None, "unassessed")
    assert {report.metrics[name] for name in ("faithfulness", "grounding", "context_recall")} == {None}
    assert not report.native["decision"]["approved"]


def test_a_changed_figure_that_the_model_lets_through_is_still_caught(model):
    model.respond = lambda request: Reply(
        {c["id"]: answer(quotes=["Revenue rose by"]) for c in request.claims}
    )
    report = evaluate(STATED.replace("25%", "30%"), settings=model.settings())
    assert report.items[0].findings[0].message == "Says 30%, the source says 25%."
    assert (
        evaluate("Revenue rose by 25% to about EUR 50 million.", settings=model.settings()).status == "passed"
    )


def test_a_summary_of_the_whole_ai_act_fits_a_context_of_8000_tokens(model, corpus):
    from benchmarks.summaries_data import ai_act_summary

    report = evaluators.evaluate(ai_act_summary(corpus), settings=model.settings(context_tokens=8000))
    assert (report.failures, len(report.items)) == ([], 6)
    assert len(model.requests) <= 3
    assert max(tokens.size(request.prompt) for request in model.requests) <= 8000


@pytest.mark.skipif(not find_spec("torch"), reason="the local extra is not installed")
def test_the_local_judge_gives_every_metric_and_finds_the_faults():
    faulty = evaluators.evaluate(FAULTY[1] | {"reference": FAITHFUL[1]["summary"]}, judge="local")
    assert [bool(item.findings) for item in faulty.items] == [False, True, False, True, False, True]
    # It reads the freely worded first sentence, and doesn't let the wrong last one through.
    assert faulty.items[0].status == "passed" != faulty.items[5].status
    assert checks(faulty.items[1]) == {"number_changed"}
    assert 0.6 < faulty.metrics["semantic_similarity"] < 1
    assert None not in faulty.native["ragas"].values()
