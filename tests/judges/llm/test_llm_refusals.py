"""A server that refuses a request for what is in it, or for its size."""

import pytest

from evaluators.judges import Claim
from tests.judges.llm.texts import CLAIMS, blocks, labels, long_ruling
from tests.model_server import Reply, Status, literal_answers, literally

GRIM = "The accused stabbed the victim twice with a kitchen knife before he fled the house."
_AZURE = {"code": "content_filter", "param": "prompt", "message": "The prompt was blocked."}
_OPENROUTER = {"code": 403, "message": "No.", "metadata": {"reasons": ["violence"], "flagged_input": GRIM}}
FILTERS = {
    "Azure": Status(400, body={"error": _AZURE}),
    "OpenRouter": Status(403, body={"error": _OPENROUTER}),
    "OpenRouter, as a 200": Status(200, body={"error": _OPENROUTER}),
    "the answer is withheld": Reply("", "content_filter"),
    "the model refuses": Reply("", refusal="No."),
    "no reason is given": Status(400, "Bad request"),
}
TEXTS = [block.text for block in long_ruling(19)]
TEXTS.insert(7, GRIM)
SOURCE = blocks(*TEXTS)
ONLY_THE_GRIM_ONE = ["supported"] * 7 + ["failure"] + ["supported"] * 12


def filtering(refusal=FILTERS["Azure"]):
    return lambda request: refusal if "stabbed" in request.prompt else literally(request)


@pytest.mark.parametrize("refusal", FILTERS.values(), ids=FILTERS)
@pytest.mark.parametrize("shared", [True, False], ids=["one source", "a source each"])
def test_one_filtered_passage_fails_only_the_claim_that_needs_it(server, llm, refusal, shared):
    server.respond = filtering(refusal)
    results = llm().judge([Claim(block.text, SOURCE if shared else [block]) for block in SOURCE])
    assert labels(results) == ONLY_THE_GRIM_ONE
    assert "stabbed" not in results[7].reason
    # The first, a harmless one, and at most two for each of five halvings: of passages, then of claims.
    assert len(server.requests) <= 23


def test_without_a_passage_a_claim_is_not_flagged_for_silence(server, llm):
    server.respond = filtering()
    texts = ["The accused used a kitchen knife and fled.", "The water board owns parcel 3.", TEXTS[0]]
    needs_it, silent, stated = llm().judge([Claim(text, SOURCE) for text in texts])
    assert labels([needs_it]) == ["failure"]
    assert "content filter" in needs_it.reason
    assert (silent.outcome, stated.outcome) == ("unchecked", "backed")
    assert "was left out" in silent.reason


def test_nothing_is_cached_that_the_filter_had_a_part_in(server, llm):
    claims = [Claim(GRIM, SOURCE), Claim("The water board owns parcel 3.", SOURCE)]
    server.respond = filtering()
    llm().judge(claims)
    server.respond = literally
    assert [result.outcome for result in llm().judge(claims)] == ["backed", "flagged"]


def test_who_speaks_in_a_filtered_passage_is_not_told_from_the_one_before(server, llm):
    server.respond = filtering()
    plea = blocks("The tenant argues that the notice came late.", GRIM)
    assert labels(llm().judge([Claim(GRIM, plea, question="party")])) == ["failure"]


def test_a_claim_whose_own_words_are_filtered_fails_alone(server, llm):
    server.respond = filtering()
    results = llm().judge([*CLAIMS, Claim(GRIM, CLAIMS[0].passages)])
    assert labels(results) == ["supported"] * 4 + ["failure"]


@pytest.mark.parametrize("name", ["Azure", "no reason is given"])
def test_a_server_that_refuses_even_a_harmless_text_is_not_searched(server, llm, name):
    server.respond = FILTERS[name]
    assert labels(llm().judge([Claim(text, SOURCE) for text in TEXTS])) == ["failure"] * 20
    assert len(server.requests) == 2


def test_the_search_ends_on_a_source_that_is_filtered_throughout(server, llm):
    server.respond = filtering()
    source = blocks(*(f"Witness {n} was stabbed." for n in range(200)))
    assert labels(llm().judge([Claim("There were witnesses.", source)])) == ["failure"]
    assert len(server.requests) <= 50


@pytest.mark.parametrize(
    "refusal",
    [
        Status(400, body={"error": {"code": "context_length_exceeded", "param": "messages"}}),
        Status(400, "the request exceeds the available context size"),
        Status(413, body="<html>Too big</html>"),
        Status(429, "Request too large for this model on tokens per min"),
    ],
)
def test_a_request_that_is_too_large_is_halved(server, llm, refusal):
    server.respond = lambda r: refusal if len(r.prompt) > 6000 else Reply(literal_answers(r))
    ruling = long_ruling(60)
    assert labels(llm().judge([Claim(block.text, ruling) for block in ruling[::6]])) == ["supported"] * 10


def test_halving_ends_at_a_server_for_which_everything_is_too_large(server, llm):
    server.respond = Status(413)
    ruling = long_ruling(60)
    assert "(413)" in llm().judge([Claim(ruling[0].text, ruling)])[0].reason
    assert len(server.requests) <= 4
