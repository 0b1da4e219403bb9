"""Evaluating the five real runs, against only parsing them. Run as `python -m benchmarks.citations`."""

import gc
import json
import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from time import process_time

from selectolax.lexbor import LexborHTMLParser

import evaluators
from benchmarks.large_decision import large_decision
from evaluators.citations import EVALUATOR
from evaluators.evaluator import Hints
from evaluators.files import File

LIMIT = 30
REPETITIONS = 31

Runs = list[dict[str, bytes]]


def parse(runs: Runs) -> None:
    for run in runs:
        for content in run.values():
            if html := json.loads(content).get("full_html"):
                LexborHTMLParser(html)


def evaluate(runs: Runs) -> None:
    for run in runs:
        [bundle] = EVALUATOR.gather([File.holding(*entry) for entry in run.items()], Hints())
        evaluators.evaluate(bundle.data)


def forget() -> None:
    """Empty every memo of ours, so that no repetition gains from having seen the text before."""
    for name, module in list(sys.modules.items()):
        if name.startswith("evaluators"):
            for value in vars(module).values():
                if callable(clear := getattr(value, "cache_clear", None)):
                    clear()
    gc.collect()


def milliseconds(work: Callable[[], object]) -> float:
    forget()
    start = process_time()
    work()
    return 1000 * (process_time() - start)


def main() -> int:
    corpus = Path(os.environ["SECONDREAD_CORPUS"])
    folders = sorted((corpus / "citations" / "runs").iterdir())
    runs = [{path.as_posix(): path.read_bytes() for path in folder.iterdir()} for folder in folders]
    pairs = [
        (milliseconds(partial(parse, runs)), milliseconds(partial(evaluate, runs)))
        for _ in range(REPETITIONS)
    ]
    parsing, evaluating = map(median, zip(*pairs, strict=True))
    ratio = evaluating / parsing
    print(f"{len(runs)} runs, median process time of {REPETITIONS} repetitions, from bytes in memory")
    print(f"parsing {parsing:.1f} ms, evaluating {evaluating:.1f} ms: {ratio:.1f} times (limit {LIMIT})")
    large = partial(evaluators.evaluate, large_decision(corpus))
    print(f"the decision of 5,901 blocks: {median(milliseconds(large) for _ in range(5)):.0f} ms")
    return int(ratio > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
