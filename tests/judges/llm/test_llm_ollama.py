"""Against a real Ollama. Its model is too small to be right, so no test expects a particular verdict."""

from evaluators import evaluate
from evaluators.judges import Claim, Failure, Judgment, make_judge
from tests.judges.llm.texts import CLAIMS, decision, long_ruling
from tests.ollama import ollama_settings


def test_claims_are_answered_in_one_request_and_then_from_the_cache(tmp_path):
    judge = make_judge(None, ollama_settings(tmp_path))
    results = judge.judge(CLAIMS[:2])
    assert [type(result) for result in results] == [Judgment, Judgment], results
    usage = judge.take_usage()
    assert (usage.requests, usage.model) == (1, "smollm2")
    assert usage.prompt_tokens > usage.completion_tokens > 0
    assert judge.judge(CLAIMS[:2]) == results
    assert judge.take_usage().requests == 0


def test_a_prompt_that_ollama_cuts_silently_gives_no_verdict(tmp_path):
    judge = make_judge(None, ollama_settings(tmp_path, model="smollm2-short", max_tokens=1))
    (result,) = judge.judge([Claim("The appeal is dismissed.", long_ruling(30))])
    assert isinstance(result, Failure)
    assert "read only 512 tokens" in result.reason


def test_a_model_that_ollama_lacks_leaves_the_report_incomplete(tmp_path):
    report = evaluate(decision(), settings=ollama_settings(tmp_path, model="absent"))
    assert report.status == "incomplete"
    assert "(404): model 'absent' not found" in report.failures[0]


def test_embeddings_put_a_paraphrase_nearer_than_another_subject(tmp_path):
    texts = ["The appeal is dismissed.", "The court rejects the appeal.", "Rent is due monthly."]
    first, *others = make_judge(None, ollama_settings(tmp_path)).embed(texts)
    paraphrase, unrelated = (sum(a * b for a, b in zip(first, other, strict=True)) for other in others)
    assert paraphrase > unrelated + 0.3
