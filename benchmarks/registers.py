"""What a judge makes of a labelled register: `python -m benchmarks.registers rules|local [REGISTER LABELS]`.

The labels are JSON: `source` is the law's path in the corpus, and `rows` gives each row's `fault` or null.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

from benchmarks.cached_judge import judge_with_cache
from benchmarks.fitting.datasets import corpus
from evaluators import evaluate
from evaluators.evaluator import Hints
from evaluators.files import File
from evaluators.requirements import EVALUATOR

_OWN = Path(__file__).parent / "data"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judge", choices=["rules", "local"])
    parser.add_argument("register", nargs="?", type=Path, default=_OWN / "register.csv")
    parser.add_argument("labels", nargs="?", type=Path, default=_OWN / "register-labels.json")
    parser.add_argument("--cache", type=Path, help="a file that keeps the local models' outputs")
    arguments = parser.parse_args()
    labels = json.loads(arguments.labels.read_bytes())
    judge = judge_with_cache(arguments.judge, arguments.cache)
    [bundle] = EVALUATOR.gather(
        [File.at(arguments.register)], Hints(source=File.at(corpus() / labels["source"]))
    )
    report = evaluate(bundle.data, judge=judge)
    counts: dict[bool, Counter[str]] = {True: Counter(), False: Counter()}
    for item in (item for item in report.items if item.id in labels["rows"]):
        fault = labels["rows"][item.id]["fault"]
        counts[bool(fault)][item.status] += 1
        if fault or item.status == "flagged":
            reasons = " ".join(finding.message for finding in item.findings if finding.flags)
            print(f"{item.id}\t{fault or 'faithful'}\t{item.status}\t{reasons}")
    for title, found in (("Faulty", counts[True]), ("Faithful", counts[False])):
        print(f"{title}: {found['flagged']} flagged, {found['passed']} backed, of {found.total()}")
    print(f"{report.native['coverage_scope']} Uncovered: {len(report.items) - len(labels['rows'])}.")


if __name__ == "__main__":
    main()
