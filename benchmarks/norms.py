"""An evaluation's time against one model call's. Run as `python -m benchmarks.norms`."""

import json
import os
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

import evaluators
from evaluators.judges import make_judge
from evaluators.judges.counsel import counsel_of
from evaluators.norms.case import Case
from evaluators.norms.formats.pack import Pack, usable_pack
from evaluators.norms.formats.pair_files import requests_for
from evaluators.norms.logic.tree import questions_of
from secondread.intake import norm_files
from tests.model_server import ModelServer
from tests.norms.building import CASE, events, exceptions_in, says
from tests.serving import Server

LIMIT = 1.5
LATENCY = 1.0
REPETITIONS = 5


def timed(model: Any, work: Callable[[], object], repetitions: int = REPETITIONS) -> tuple[float, int]:
    """The median of the seconds, and the calls of one repetition."""
    seconds = []
    for _ in range(repetitions):
        model.requests.clear()
        start = perf_counter()
        work()
        seconds.append(perf_counter() - start)
    return median(seconds), len(model.requests)


def stream(server: Any, body: dict[str, Any]) -> None:
    with server.http.stream("POST", "/api/evaluate", json=body) as response:
        *_, last = events(response)
    if last["type"] != "complete":
        raise RuntimeError(last["error"])


def evaluate_all(pack: Pack, config: dict[str, Any]) -> None:
    judge = make_judge(None, config)
    for data in requests_for(pack, Case.of(CASE), {}):
        evaluators.evaluate(data, judge=judge, settings=config)


def main() -> int:
    pack = usable_pack(norm_files(str(Path(os.environ["SECONDREAD_CORPUS"], "norms", "pack"))))
    trees, body = list(pack.trees.values()), pack.request("PN-04", CASE)
    exceptions = exceptions_in(trees)
    with (
        ModelServer(lambda call: says(call.data["question"] not in exceptions), LATENCY) as model,
        tempfile.TemporaryDirectory() as folder,
    ):
        config = model.settings()
        question = next(iter(pack.trees["PN-04"].leaves.values())).for_judge
        one, _ = timed(model, partial(counsel_of(make_judge(None, config)).ask, question, CASE))
        (file := Path(folder, "config.yaml")).write_text(json.dumps(config))
        with Server(Path(folder, "db.duckdb"), env={"SECONDREAD_CONFIG": str(file)}) as server:
            results = {
                "PN-04, fast": timed(model, partial(stream, server, body)),
                "PN-04, frugal": timed(model, partial(stream, server, body | {"mode": "frugal"}), 1),
            }
        results["20 norms, fast"] = timed(model, partial(evaluate_all, pack, config), 3)
        repeats = len(model.requests) - len({json.dumps(call.data) for call in model.requests})
    print(f"one call {one:.2f} s, cache off. PN-04 goes through POST /api/evaluate, and is stored")
    for name, (seconds, calls) in results.items():
        print(f"{name}: {seconds:.2f} s, {seconds / one:.2f} times one call, {calls} calls")
    primitives = sum(len(tree.leaves) for tree in trees)
    print(f"{primitives} primitives are {len(questions_of(trees))} questions; {repeats} were asked twice")
    return int(results["PN-04, fast"][0] / one > LIMIT or repeats > 0)


if __name__ == "__main__":
    sys.exit(main())
