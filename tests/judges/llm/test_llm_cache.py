"""Answers and embeddings that are kept between runs."""

import json
import math
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from pydantic import BaseModel

from evaluators.judges import Claim, Failure, make_judge
from tests.judges.llm.texts import CLAIMS, RULING, blocks, labels
from tests.model_server import MODEL, ModelServer, Reply, Status


def test_a_repeat_makes_no_request_and_still_names_the_model(server, llm):
    first = llm().judge(CLAIMS)
    again = llm(timeout=5, concurrency=2, prices={"prompt": 1, "completion": 1})
    assert again.judge(CLAIMS[::-1]) == first[::-1]
    usage = again.take_usage()
    assert (len(server.requests), usage.requests, usage.cost, usage.model) == (1, 0, 0, MODEL)


def test_only_a_changed_claim_source_or_question_is_asked(server, llm):
    llm().judge(CLAIMS)
    text = RULING[0].text
    changed = [Claim("New.", RULING), Claim(text, blocks("Other.")), Claim(text, RULING, question="basis")]
    llm().judge(CLAIMS + changed)
    assert len(server.requests[1].claims) == 3


def test_another_server_model_or_setting_is_asked_anew(server, llm):
    with ModelServer() as other:
        for change in (
            {},
            {"model": "b"},
            {"temperature": 0},
            {"context_tokens": 4000},
            {"base_url": other.url},
        ):
            llm(**change).judge(CLAIMS)
        assert (len(server.requests), len(other.requests)) == (4, 1)


def test_the_cache_is_in_the_users_folder_and_for_its_owner_alone(server, tmp_path):
    make_judge(None, server.settings(cache=True)).judge(CLAIMS)
    (folder,) = (tmp_path / "home").rglob("secondread/answers")
    modes = {(path.is_dir(), path.stat().st_mode & 0o777) for path in [folder, *folder.rglob("*")]}
    assert modes == {(True, 0o700), (False, 0o600)}


def test_without_a_cache_nothing_is_written(llm, tmp_path):
    assert labels(llm(cache=False).judge(CLAIMS)) == ["supported"] * 4
    assert list(tmp_path.iterdir()) == []


def test_a_damaged_entry_is_asked_again(server, llm, tmp_path):
    first = llm().judge(CLAIMS)
    next(path for path in tmp_path.rglob("*") if path.is_file()).write_text('{"value": {"la')
    assert llm().judge(CLAIMS) == first
    assert len(server.requests[1].claims) == 1


def test_a_cache_that_cannot_be_written_loses_no_answer(llm, tmp_path, caplog):
    (tmp_path / "cache").write_text("a file in the folder's place")
    assert labels(llm().judge(CLAIMS)) == ["supported"] * 4
    assert caplog.text.count("can't be kept") == 1


def test_processes_share_the_cache(server, tmp_path):
    settings = server.settings(tmp_path, claims_per_request=1)
    script = (
        "import json, sys; from evaluators.judges import make_judge;"
        "from tests.judges.llm.texts import CLAIMS;make_judge(None, json.loads(sys.argv[1])).judge(CLAIMS)"
    )
    command = [sys.executable, "-c", script, json.dumps(settings)]
    running = [subprocess.Popen(command, cwd=Path(__file__).parents[3]) for _ in range(2)]
    assert [process.wait() for process in running] == [0, 0]
    server.requests.clear()
    assert labels(make_judge(None, settings).judge(CLAIMS)) == ["supported"] * 4
    assert server.requests == []


class Finding(BaseModel):
    title: str = ""
    applies: bool


def test_threads_with_one_structured_question_ask_it_once(server, llm):
    server.latency = 0.05
    server.script(Reply({"title": "No verdict"}))
    server.respond = Reply({"title": "Provider", "applies": True})
    client = llm().client
    assert isinstance(client.ask("Decide.", {"case": 1}, Finding), Failure)
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: client.ask("Decide.", {"case": 1}, Finding), range(8)))
    assert answers == [Finding(title="Provider", applies=True)] * 8
    assert len(server.requests) == 2
    schema = server.requests[0].body["response_format"]["json_schema"]["schema"]
    assert schema["required"] == list(schema["properties"]) == ["title", "applies"]


def test_embeddings_are_unit_vectors_in_order_and_cached(server, llm):
    judge = llm(embedding_model="e", prices={"prompt": 9, "completion": 9, "embedding": 1})
    rent, costs, twice, _ = judge.embed(["rent is due", "costs follow", "rent is due", ""])
    assert math.hypot(*rent) == pytest.approx(1)
    assert rent == twice != costs
    assert judge.take_usage().cost == 5e-6  # 11 // 4 + 12 // 4 tokens
    assert llm(embedding_model="e").embed(["costs follow", "due is rent"]) == [costs, rent]
    assert server.requests[1].body["input"] == ["due is rent"]


@pytest.mark.parametrize("vectors", [[[1, 0]], [[1, 0], [0, 0]], [[1, 0], [1]]])
def test_unusable_embeddings_are_a_failure(server, llm, vectors):
    server.script(Status(200, body={"data": [{"index": i, "embedding": v} for i, v in enumerate(vectors)]}))
    assert isinstance(llm(embedding_model="e").embed(["rent", "costs"]), Failure)
    assert len(llm(embedding_model="e").embed(["rent", "costs"])) == 2


def test_embedding_without_a_model_says_which_setting_is_missing(server, llm):
    assert "judge.embedding_model" in llm().embed(["rent"]).reason
    assert server.requests == []
