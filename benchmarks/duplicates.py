"""Duplicate search against the plain pairwise loop, and the memory of a whole large evaluation.

With SECONDREAD_CORPUS set, the search is also timed on stretches of the AI Act.
"""

import os
import random
import resource
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import accumulate
from multiprocessing import get_context
from pathlib import Path
from typing import Any, TypeVar

from evaluators.judges import make_judge
from evaluators.requirements import EVALUATOR
from evaluators.requirements.checks.duplicates import Pair, find_duplicates
from evaluators.requirements.model import Requirement

Result = TypeVar("Result")


def pairwise(requirements: Sequence[Requirement], limit: float) -> list[Pair]:
    """The definition, with each word set built only once."""
    sets = [set(requirement.description.lower().split()) for requirement in requirements]
    return [
        (one, other, similarity)
        for one in range(len(sets))
        for other in range(one + 1, len(sets))
        if requirements[one].rule_type == requirements[other].rule_type
        and (similarity := len(sets[one] & sets[other]) / len(sets[one] | sets[other])) >= limit
    ]


def generated(count: int, types: int, prose: Sequence[str] = ()) -> list[dict[str, Any]]:
    """Texts of 15 to 40 words, from the prose or by Zipf's law. One in ten is an earlier one, edited."""
    rng = random.Random(1)
    letters = "abcdefghijklmnopqrstuvwxyz"
    vocabulary = ["".join(rng.choices(letters, k=7)) for _ in range(5000)]
    weights = list(accumulate(1 / rank for rank in range(1, 5001)))
    rows: list[dict[str, Any]] = []
    for _ in range(count):
        length, kind = rng.randint(15, 40), f"type_{rng.randrange(types)}"
        if rows and rng.random() < 0.1:
            earlier = rng.choice(rows)
            kind = earlier["rule_type"]
            words = [
                rng.choice(vocabulary) if rng.random() < 0.1 else w for w in earlier["grounded_in"].split()
            ]
        elif prose:
            start = rng.randrange(len(prose) - length)
            words = list(prose[start : start + length])
        else:
            words = rng.choices(vocabulary, cum_weights=weights, k=length)
        text = " ".join(words)
        rows.append({"rule_type": kind, "rule_description": text, "grounded_in": text, "confidence": 0.95})
    return rows


def timed(work: Callable[[], Result]) -> tuple[float, Result]:
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def compare_speed(name: str, rows: list[dict[str, Any]]) -> None:
    requirements = EVALUATOR.read(rows).requirements
    searches = [timed(partial(find_duplicates, requirements, 0.75)) for _ in range(3)]
    ours = min(seconds for seconds, _ in searches)
    plain, expected = timed(partial(pairwise, requirements, 0.75))
    if searches[0][1].pairs != expected:
        raise SystemExit(f"{name}: the search and the plain loop disagree")
    print(f"{name}: {len(expected):,} pairs, {ours:.3f} s against {plain:.1f} s, ratio {plain / ours:.0f}")


def evaluate_large(copies: int) -> str:
    rows = generated(50_000 - copies, types=1)
    rows += [rows[0]] * copies
    seconds, report = timed(
        lambda: EVALUATOR.evaluate(EVALUATOR.read(rows), make_judge("rules"), EVALUATOR.settings())
    )
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    pairs = report.native["potential_duplicate_count"]
    return f"Evaluating 50,000, {copies:,} copies: {pairs:,} pairs, {seconds:.0f} s, peak {peak:.0f} MB"


def main() -> None:
    for types in (1, 5):
        compare_speed(f"5,000 generated, {types} type(s)", generated(5000, types))
    if corpus := os.environ.get("SECONDREAD_CORPUS"):
        prose = (Path(corpus) / "norms/ai-act.md").read_text(encoding="utf-8").split()
        compare_speed("5,000 from the AI Act, 1 type", generated(5000, 1, prose))
    for copies in (0, 20_000):
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            print(fresh.submit(evaluate_large, copies).result())


if __name__ == "__main__":
    main()
