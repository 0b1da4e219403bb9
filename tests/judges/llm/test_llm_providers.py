"""The habits of particular servers, and which key each is sent."""

import json

import pytest

from evaluators import InputError
from evaluators.judges import Claim
from evaluators.judges.factory import remake_judge
from evaluators.judges.llm.server import Server
from tests.judges.llm.texts import CLAIMS, RULING, labels, long_ruling
from tests.model_server import MODEL, Reply, Status, answer, literal_answers

GOOD = json.dumps({"c1": answer(quotes=[RULING[0].text])})


def completion(content, **choice):
    return Status(200, body={"choices": [{"message": {"content": content}, **choice}]})


def ollama(context, kept):
    """Counts as Ollama does since 0.30.11, which cuts a prompt that overflows to half the context."""
    return lambda request: Reply(
        literal_answers(request), prompt_tokens=kept if request.prompt_tokens > context else None
    )


@pytest.mark.parametrize(
    ("context", "kept", "paragraphs"),
    [(4096, 2050, 90), (4096, 2051, 90), (8192, 4098, 190), (3000, 1502, 62), (4096, 2060, 90)],
)
def test_a_prompt_that_ollama_cuts_to_half_its_context_gives_no_verdict(
    server, llm, context, kept, paragraphs
):
    server.respond = ollama(context, kept)
    ruling = long_ruling(paragraphs)
    for _ in range(2):  # The second time would come from the cache.
        (result,) = llm(context_tokens=20_000).judge([Claim(ruling[3].text, ruling)])
        assert f"read only {kept:,} tokens" in result.reason


@pytest.mark.parametrize("counted", [2050, 2051, 1502])
def test_a_cut_is_noticed_where_the_count_is_no_less_than_the_words(server, llm, counted):
    # Dutch compounds take several tokens each, so half of the tokens are still more than the words.
    server.respond = lambda request: Reply(literal_answers(request), prompt_tokens=counted)
    source = [block.model_copy(update={"text": "aansprakelijkheidsverzekering " * 70}) for block in RULING]
    assert "read only" in llm().judge([Claim("aansprakelijkheidsverzekering", source)])[0].reason


def test_a_whole_prompt_of_2050_tokens_is_judged(server, llm):
    counts = (2050, 2059)
    server.script(*(Reply(GOOD, prompt_tokens=count) for count in counts))
    assert labels(llm().judge(CLAIMS[:1])) == ["supported"]


def test_of_mistrals_chunks_only_the_text_is_the_answer(server, llm):
    draft = {"type": "thinking", "thinking": [{"type": "text", "text": GOOD}]}
    final = json.dumps({"c1": answer("not_stated")})
    server.script(
        completion([draft]),
        completion([draft, {"type": "text", "text": final[:9]}, {"type": "text", "text": final[9:]}]),
    )
    assert "empty" in llm().judge(CLAIMS[:1])[0].reason
    assert labels(llm().judge(CLAIMS[:1])) == ["not_stated"]


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (Status(200, body={"error": {"code": 502, "message": "Provider down"}}), "(502): Provider down"),
        (Status(200, body={"error": {"code": 429, "message": "Busy upstream"}}), "(429): Busy upstream"),
        (Status(200, body={"error": "Provider down"}), "(502): Provider down"),
        (completion(GOOD, error={"code": 503, "message": "Lost"}, finish_reason="error"), "(503): Lost"),
        (completion(GOOD, finish_reason="error"), "(502): the answer broke off"),
    ],
)
def test_an_error_that_comes_as_a_200_is_named_and_retried(server, llm, step, cause):
    server.script(step, step)
    assert cause in llm().judge(CLAIMS[:1])[0].reason
    assert labels(llm(retries=1).judge(CLAIMS[:1])) == ["supported"]
    assert len(server.requests) == 3


def test_an_empty_error_field_is_no_error(server, llm):
    server.script(completion(GOOD, error=None))
    assert labels(llm().judge(CLAIMS[:1])) == ["supported"]


@pytest.mark.parametrize("finish", ["length", "model_length"])
def test_reasoning_that_uses_up_the_tokens_is_no_answer(server, llm, finish):
    message = {"content": None, "reasoning_content": GOOD}
    server.script(Status(200, body={"choices": [{"message": message, "finish_reason": finish}]}))
    assert "ran out of tokens" in llm().judge(CLAIMS[:1])[0].reason


def test_an_azure_deployment_gets_its_key_header_and_its_name_decides_nothing(server, llm, monkeypatch):
    monkeypatch.setenv("AZURE_OPENAI_API_KEY", "invented")
    path = "/openai/deployments/o3-legal/chat/completions?api-version=2024-10-21"
    address = server.url.removesuffix("/v1") + path
    judge = llm(base_url=address, model="o3-legal", key_variable="AZURE_OPENAI_API_KEY")
    assert labels(judge.judge(CLAIMS[:1])) == ["supported"]
    (request,) = server.requests
    assert (request.path, request.headers["api-key"]) == (path, "invented")
    assert set(request.body) == {"model", "messages", "response_format"}
    assert (judge.settings["model"], judge.take_usage().model) == ("o3-legal", MODEL)


def test_the_endpoint_that_azures_portal_shows_is_completed():
    assert Server.at("https://invented.openai.azure.com/").address.endswith(".com/openai/v1")


@pytest.mark.parametrize(("variable", "sent"), [("FIRM_KEY", "the-firms"), ("", "none")])
def test_another_key_variable_keeps_everything_of_openais_at_home(server, llm, monkeypatch, variable, sent):
    monkeypatch.setenv("FIRM_KEY", "the-firms")
    for name in ("API_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "private")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Gateway: private\nAuthorization: private")
    assert labels(llm(key_variable=variable).judge(CLAIMS[:1])) == ["supported"]
    assert server.requests[0].headers["authorization"] == f"Bearer {sent}"
    assert "private" not in str(server.requests[0].headers)


@pytest.mark.parametrize(
    ("variable", "message"), [("UNSET_KEY", "UNSET_KEY is not set"), ("gsk_secret1", "and not the key")]
)
def test_a_key_variable_that_cannot_be_used_is_refused(llm, variable, message):
    with pytest.raises(InputError, match=message) as refusal:
        llm(key_variable=variable)
    assert "secret" not in str(refusal.value)


def test_a_recorded_server_gets_only_a_key_that_is_meant_for_it(server, llm, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "private")
    recorded, config = llm().settings, {"judge": {"cache": False}}
    remake_judge(recorded, config).judge(CLAIMS[:1])
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    remake_judge(recorded, config).judge(CLAIMS[:1])
    assert [r.headers["authorization"] for r in server.requests] == ["Bearer none", "Bearer private"]
