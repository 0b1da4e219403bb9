"""How claims are packed into requests."""

from concurrent.futures import ThreadPoolExecutor

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from evaluators import Block
from evaluators.judges import Claim
from evaluators.judges.llm.tokens import size
from tests.judges.llm.texts import CLAIMS, RULING, blocks, labels, long_ruling, quoted
from tests.model_server import Status


def test_claims_share_a_request_and_their_passages_are_sent_once(server, llm):
    claims = [Claim(f"Claim {n}", RULING[n : n + 2]) for n in range(3)] + [Claim("Claim 0", RULING[:2])]
    assert labels(llm().judge(claims)) == ["not_stated"] * 4
    (request,) = server.requests
    assert [request.prompt.count(block.text) for block in RULING] == [1, 1, 1, 1]
    assert [claim["passages"] for claim in request.data["claims"]] == ["1-2", "2-3", "3-4"]


def test_each_question_is_explained_when_it_is_asked(server, llm):
    plea = blocks("Grounds of appeal", "The tenant argues that the notice came late.")
    llm().judge(CLAIMS[:1])
    claims = [Claim(plea[1].text, plea, question="party"), Claim(RULING[0].text, RULING, question="basis")]
    assert labels(llm().judge(claims)) == ["supported", "supported"]
    names = ["support", "basis", "party"]
    explained = [[name for name in names if f'Question "{name}"' in r.prompt] for r in server.requests]
    assert explained == [["support"], ["basis", "party"]]


def test_who_speaks_is_asked_of_the_end_of_a_long_lead_up(server, llm):
    source = [*long_ruling(300), Block(id="last", text="The tenant argues that the notice came late.")]
    (result,) = llm(context_tokens=2048).judge([Claim(source[-1].text, source, question="party")])
    shown = server.requests[0].claims[0]["passages"]
    assert 2 < len(shown) < 30
    assert shown == [block.text for block in source[-len(shown) :]]
    assert [span.block for span in result.evidence] == ["last"]


def test_a_summary_of_a_very_long_document_takes_three_small_requests(server, llm):
    document = long_ruling(3000)
    summary = blocks(" ".join(block.text for block in document[:10]))
    claims = [Claim(block.text, document) for block in document[150::300]]
    claims += [Claim(block.text, summary) for block in document[5:15]]
    results = llm(context_tokens=8000).judge(claims)
    assert labels(results) == ["supported"] * 15 + ["not_stated"] * 5
    assert quoted(results[9], document) == [document[2850].text.rstrip(".")]
    assert len(server.requests) <= 3
    assert all(len(request.prompt) / 3 + 100 * len(request.claims) < 8000 for request in server.requests)


def test_a_long_source_is_embedded_once_for_all_its_claims_and_only_if_a_model_is_named(server, llm):
    source = long_ruling(300)
    claims = [Claim(block.text, source) for block in source[:3]]
    llm(cache=False).judge(claims)
    assert not [request for request in server.requests if "embeddings" in request.path]
    assert labels(llm(cache=False, embedding_model="e").judge(claims)) == ["supported"] * 3
    embedded = [text for r in server.requests if "embeddings" in r.path for text in r.body["input"]]
    assert sorted(embedded) == sorted(block.text for block in source)


def test_words_choose_the_passages_when_the_embedding_model_fails(server, llm):
    source = long_ruling(300)
    server.script(Status(400, body={"error": {"message": "No such model."}}))
    assert labels(llm(embedding_model="e").judge([Claim(source[7].text, source)])) == ["supported"]


def test_silence_of_an_excerpt_is_less_certain_than_that_of_a_whole_source(llm):
    whole, part = llm().judge([Claim("A fine is due.", RULING), Claim("A fine is due.", long_ruling(300))])
    assert (whole.certainty, part.certainty) == (0.95, 0.8)
    assert "Only part" in part.reason


def test_silence_of_an_excerpt_in_another_language_is_not_checked(llm):
    texts = "The owner of the land owes a fine.", "De eigenaar van het perceel is een boete verschuldigd."
    answers = llm().judge([Claim(text, long_ruling(300)) for text in texts])
    assert [answer.outcome for answer in answers] == ["flagged", "unchecked"]


def test_what_cannot_be_asked_costs_no_request(server, llm):
    claims = [Claim("word " * 9000, RULING), Claim("A fine is due.", []), Claim(" ", RULING)]
    results = llm().judge(claims)
    assert labels(results) == ["failure", "not_stated", "not_stated"]
    assert "judge.context_tokens" in results[0].reason
    assert llm().judge([]) == server.requests == []


def test_concurrency_is_bounded_across_threads_and_judges(server, llm):
    server.latency = 0.15
    judges = [llm(concurrency=3, claims_per_request=1) for _ in range(3)]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda j: j.judge([Claim(f"{id(j)} {n}", RULING) for n in range(4)]), judges))
    assert (len(server.requests), server.most_at_once) == (12, 3)


_texts = st.builds(lambda text, times: f"{text} lease. " * times, st.text(max_size=30), st.integers(1, 40))


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(_texts, min_size=1, max_size=30),
    st.lists(st.tuples(st.integers(0, 29), st.sampled_from(["support", "basis", "party"])), max_size=25),
    st.integers(2500, 8000),
)
def test_every_claim_is_asked_once_within_the_context(server, llm, texts, asked, context):
    source = blocks(*texts)
    claims = [Claim(f"lease {n}", source[i % len(source) :], question=q) for n, (i, q) in enumerate(asked)]
    server.requests.clear()
    results = llm(context_tokens=context, cache=False, claims_per_request=7).judge(claims)
    too_long = [result for result in results if "don't fit" in result.reason]
    assert labels(results).count("failure") == len(too_long)
    assert sum(len(request.claims) for request in server.requests) == len(claims) - len(too_long)
    for request in server.requests:
        assert len(request.claims) <= 7
        assert size(request.prompt) + 100 * len(request.claims) <= context
