"""How many planted faults are flagged in labelled memos: `python -m benchmarks.memos JUDGE FOLDER`.

FOLDER has a folder for each memo, with `memo.md` and `labels.json`. The labels list the memo's `sources` as
paths in the corpus, and its `statements`, each with its exact `text` and its `fault` or null.
"""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import evaluators
from benchmarks.cached_judge import judge_with_cache
from benchmarks.fitting.datasets import corpus
from evaluators.answers import EVALUATOR
from evaluators.evaluator import Hints
from evaluators.files import File
from evaluators.judges import Judge

_EDGE = 3
"""Characters that an item may share with a neighbouring statement, such as a closing mark."""


def outcomes(folder: Path, judge: Judge) -> Iterator[tuple[str, str]]:
    """Yield each labelled statement's kind of fault with its outcome."""
    labels = json.loads((folder / "labels.json").read_text("utf-8"))
    hints = Hints(kind="answers", sources=[File.at(corpus() / path) for path in labels["sources"]])
    [bundle] = EVALUATOR.gather([File.at(folder / "memo.md")], hints)
    report = evaluators.evaluate(bundle.data, kind="answers", judge=judge)
    for statement in labels["statements"]:
        start = report.native["answer"]["text"].index(statement["text"])
        end = start + len(statement["text"])
        statuses = {
            item.status
            for item in report.items
            if item.details["span"][0] < end - _EDGE and start + _EDGE < item.details["span"][1]
        }
        outcome = "flagged" if "flagged" in statuses else "backed" if statuses == {"passed"} else "unchecked"
        yield statement["fault"] or "faithful", outcome


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judge")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--cache", type=Path, help="A file that keeps the local models' outputs.")
    arguments = parser.parse_args()
    judge = judge_with_cache(arguments.judge, arguments.cache)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for labels in sorted(arguments.folder.glob("*/labels.json")):
        for kind, outcome in outcomes(labels.parent, judge):
            counts[kind][outcome] += 1
            counts["all faults"][outcome] += kind != "faithful"
    for kind, own in sorted(counts.items()):
        print(f"{kind}: {own['backed']} backed, {own['flagged']} flagged, {own['unchecked']} not checked")


if __name__ == "__main__":
    main()
