"""Requests, prompt tokens and time beside Ragas. Run as `python -m benchmarks.summaries_cost FOLDER`.

FOLDER is Ragas's own virtual environment, and is made if it isn't there. Both ask one scripted server on
this machine, so this measures cost and says nothing of accuracy.
"""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from time import perf_counter
from typing import Any

import evaluators
from benchmarks.other_tools import NO_TELEMETRY, RAGAS, python_with
from benchmarks.summaries_data import ai_act_summary, real_summaries
from evaluators.judges import make_judge
from evaluators.judges.llm import tokens
from evaluators.summaries import EVALUATOR
from tests.model_server import ModelServer, Reply, literally

LATENCY = 1.0
MOST_REQUESTS = 3
CONTEXT = 8_000

_VERDICT = {"statement": "It is so.", "reason": "Scripted.", "verdict": 1, "attributed": 1}
_FOR_RAGAS = {
    "StatementGeneratorOutput": {"statements": ["It is so."]},
    "NLIStatementOutput": {"statements": [_VERDICT]},
    "AnswerRelevanceOutput": {"question": "What was decided?", "noncommittal": 0},
    "ContextRecallOutput": {"classifications": [_VERDICT]},
    "ContextPrecisionOutput": _VERDICT,
}


def respond(request: Any) -> Any:
    if isinstance(request.body.get("input"), str):
        request.body["input"] = [request.body["input"]]
    shortest = next((reply for name, reply in _FOR_RAGAS.items() if name in request.prompt), None)
    return Reply(shortest) if shortest else literally(request)


def prompt_tokens(requests: Sequence[Any]) -> int:
    return sum(len(r.prompt + "".join(r.body.get("input", []))) // 4 for r in requests)


def ragas(python: Path, rows: list[dict[str, Any]], server: Any) -> list[float]:
    texts = ["\n".join(block.text for block in EVALUATOR.read(row).passages) for row in rows]
    done = subprocess.run(
        [python, Path(__file__).with_name("summaries_ragas.py"), server.url],
        input=json.dumps([row | {"text": text} for row, text in zip(rows, texts, strict=True)]),
        env={"PATH": os.environ["PATH"], **NO_TELEMETRY},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    return list(json.loads(done.stdout))


def ours(rows: list[dict[str, Any]], server: Any) -> tuple[list[float], list[int]]:
    judge = make_judge("llm", server.settings(embedding_model="vectors", context_tokens=CONTEXT))
    times, requests = [], []
    for row in rows:
        start = perf_counter()
        report = evaluators.evaluate(row, judge=judge)
        times.append(perf_counter() - start)
        requests.append(report.usage.requests)
        if report.failures:
            sys.exit(f"{report.subject}: {report.failures[0]}")
    return times, requests


def main() -> int:
    corpus, python = Path(os.environ["SECONDREAD_CORPUS"]), python_with(RAGAS, Path(sys.argv[1]))
    # Ragas's recall and precision need a reference, so both tools get the summary as its own.
    plain = real_summaries(corpus)
    rows = [row | {"task": "Summarize the decision.", "reference": row["summary"]} for row in plain]
    with ModelServer(respond, LATENCY) as server:
        their_times = ragas(python, rows, server)
        theirs, server.requests = server.requests, []
        print(f"{len(rows)} summaries, one at a time; {LATENCY} s a request, embeddings included")
        print(
            f"Ragas: {len(theirs) / len(rows):.1f} requests a summary, "
            f"{prompt_tokens(theirs):,} prompt tokens, {sum(their_times):.1f} s"
        )
        reached = []
        for name, given in (("with the reference", rows), ("without it", plain)):
            times, requests = ours(given, server)
            share, time = (
                prompt_tokens(server.requests) / prompt_tokens(theirs),
                sum(times) / sum(their_times),
            )
            print(
                f"llm {name}: at most {max(requests)} requests, "
                f"{share:.2f} of the tokens, {time:.2f} of the time"
            )
            reached += [max(requests) <= MOST_REQUESTS, share <= 0.5, time <= 1]
            server.requests = []
        [seconds], [count] = ours([ai_act_summary(corpus)], server)
        largest = max(tokens.size(request.prompt) for request in server.requests)
        print(f"the AI Act: {count} requests, the largest of {largest:,} tokens, {seconds:.1f} s")
    return int(not all(reached) or largest > CONTEXT)


if __name__ == "__main__":
    sys.exit(main())
