"""Which judge the name, the configuration and the environment give."""

import pytest

from evaluators import InputError
from evaluators.judges import make_judge
from tests.judges.llm.texts import CLAIMS, labels


@pytest.fixture
def environment(monkeypatch, server):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    monkeypatch.setenv("SECONDREAD_MODEL", "from-environment")


def test_a_key_in_the_environment_sends_nothing_by_itself(environment, monkeypatch, server):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-invented")
    judge = make_judge(None, {"judge": {"model": "m"}})
    judge.judge(CLAIMS)
    assert (judge.name, judge.destination, server.requests) == ("rules", None, [])


def test_the_environment_completes_the_llm_judge_and_a_local_server_needs_no_key(environment, server):
    judge = make_judge("llm")
    assert (judge.destination, server.requests) == (server.url, [])
    assert labels(judge.judge(CLAIMS[:1])) == ["supported"]
    assert server.requests[0].body["model"] == "from-environment"


def test_the_name_outranks_the_configuration_and_that_the_environment(environment):
    configured = {"judge": {"name": "llm", "model": "configured", "local": {"device": "cpu"}}}
    assert make_judge(None, configured).settings["model"] == "configured"
    assert make_judge("rules", configured).name == "rules"


def test_stored_settings_make_the_same_judge(llm):
    stored = llm(reasoning_effort="low", context_tokens=4000).settings
    assert stored["reasoning_effort"] == "low"
    assert make_judge(None, {"judge": stored}).settings == stored


@pytest.mark.parametrize(
    ("name", "section", "message"),
    [
        ("gpt", {}, "no judge 'gpt'; the judges are rules, local, llm"),
        (None, {"name": "gpt"}, "judge.name"),
        (None, "llm", "judge: should be an object"),
        (None, {"api_key": "secret"}, "judge.api_key: is not known"),
        (None, {"local": {"devise": "cpu"}}, "judge.local.devise: is not known"),
        (None, {"concurrency": 0}, "judge.concurrency"),
        (None, {"prices": {"prompt": 1}}, "judge.prices.completion: is missing"),
        ("llm", {}, "--model, judge.model or SECONDREAD_MODEL"),
        ("llm", {"model": "m"}, "set OPENAI_BASE_URL"),
        ("llm", {"model": "m", "base_url": "127.0.0.1:11434?key=secret"}, "judge.base_url: should be"),
        ("llm", {"model": "m", "base_url": "http://ann:secret/x@127.0.0.1/v1"}, "judge.base_url: should be"),
    ],
)
def test_a_wrong_configuration_is_refused_by_its_field(name, section, message):
    with pytest.raises(InputError) as refusal:
        make_judge(name, {"judge": section})
    assert message in str(refusal.value)
    assert "secret" not in str(refusal.value)


def test_a_key_that_cannot_be_a_header_is_refused_unseen(environment, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret\nsecond line")
    with pytest.raises(InputError, match="OPENAI_API_KEY") as refusal:
        make_judge("llm")
    assert "secret" not in str(refusal.value)
