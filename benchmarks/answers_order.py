"""How often we order two answers as experts did: `python -m benchmarks.answers_order JUDGE [--groups N]`.

The answers are ECHR-QA's, which its experts ranked in groups of four by how well they are grounded.
"""

import argparse
import random
from collections import Counter, defaultdict
from itertools import combinations
from pathlib import Path
from typing import Any

import evaluators
from benchmarks.cached_judge import judge_with_cache
from benchmarks.fitting.datasets import corpus
from benchmarks.summaries_data import lines
from evaluators.proportions import wilson_interval

SEED = 7


def with_markers(row: dict[str, Any]) -> dict[str, Any]:
    """Put each sentence's citations into the answer, where its reader saw them."""
    text, done = "", 0
    for label in row["labels"]:
        if (start := row["answer"].find(label["sentence"], done)) >= 0:
            end = start + len(label["sentence"])
            text, done = text + row["answer"][done:end] + "".join(f" [{id}]" for id in label["cites"]), end
    return {"question": row["question"], "answer": text + row["answer"][done:], "contexts": row["contexts"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judge")
    parser.add_argument("--groups", type=int, default=10)
    parser.add_argument("--cache", type=Path, help="A file that keeps the local models' outputs.")
    arguments = parser.parse_args()
    judge = judge_with_cache(arguments.judge, arguments.cache)
    groups = defaultdict(list)
    for row in lines(corpus() / "answers" / "echr-qa.jsonl"):
        groups[row["group"]].append(row)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for name in random.Random(SEED).sample(sorted(groups), arguments.groups):
        ranked = sorted(groups[name], key=lambda row: row["groundedness_rank"])
        reports = [evaluators.evaluate(with_markers(row), kind="answers", judge=judge) for row in ranked]
        for (row, better), (other, worse) in combinations(zip(ranked, reports, strict=True), 2):
            figures = {"score": (better.score, worse.score)}
            figures["backed"] = better.metrics["backed"], worse.metrics["backed"]
            for figure, (high, low) in figures.items():
                if row["groundedness_rank"] != other["groundedness_rank"]:
                    undecided = high is None or low is None or high == low
                    counts[figure][
                        "no order" if undecided else "agree" if (high or 0) > (low or 0) else "differ"
                    ] += 1
    for figure, own in counts.items():
        ordered = own["agree"] + own["differ"]
        low, high = wilson_interval(own["agree"], ordered) if ordered else (0, 1)
        print(f"By {figure}: {dict(own)}. Of those with an order, {low:.0%} to {high:.0%} agree.")


if __name__ == "__main__":
    main()
