"""What a judge backs, flags and leaves unchecked: `python -m benchmarks.outcomes rules|local [FILE]`.

Each labelled statement is evaluated as a summary of its source.
"""

import argparse
import json
from collections import Counter
from pathlib import Path
from typing import Any

import evaluators
from benchmarks.fitting.datasets import corpus
from evaluators.judges import make_judge
from evaluators.judges.calibration.outcomes import BY_JUDGE, MEASURED, Outcomes
from evaluators.judges.protocol import Outcome
from evaluators.report import Report
from evaluators.search.whole_words import skeleton


def outcome_of(report: Report) -> Outcome:
    statuses = {item.status for item in report.items}
    return "flagged" if "flagged" in statuses else "backed" if statuses == {"passed"} else "unchecked"


def measure(judge_name: str, rows: list[dict[str, Any]]) -> tuple[Outcomes, Counter[str]]:
    """Return the outcomes, and how often the deciding words are in the first passage and the first three."""
    judge = make_judge(judge_name)
    pairs, found = [], Counter[str]()
    for row in rows:
        data = {"summary": row["claim"], "source": row["source"], "language": row["language"]}
        report = evaluators.evaluate(data, kind="summaries", judge=judge)
        pairs.append((row["supported"], outcome_of(report)))
        translated = any(finding.check == "language_differs" for finding in report.findings)
        if row.get("evidence") and not translated:
            shown = [skeleton(p["text"]) for item in report.items[:1] for p in item.details["passages"]]
            # A quote may run over a heading and its paragraph, so either half of it will do.
            quote = skeleton(row["evidence"])
            halves = quote[: len(quote) // 2], quote[len(quote) // 2 :]
            hits = [any(half in text for half in halves) for text in shown]
            found.update({"rows": 1, "first": any(hits[:1]), "first three": any(hits[:3])})
    return Outcomes.of(pairs), found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judge", choices=["rules", "local"])
    parser.add_argument("file", nargs="?", type=Path, help="other rows than the corpus's legal statements")
    parser.add_argument("--write", action="store_true", help="replace the figures that the pages show")
    arguments = parser.parse_args()
    file = arguments.file or corpus() / "labelled" / "legal_statements.jsonl"
    outcomes, found = measure(arguments.judge, list(map(json.loads, file.read_text("utf-8").splitlines())))
    print(f"Faithful: {outcomes.faithful}\nFaulty:   {outcomes.faulty}")
    for place in ("first", "first three"):
        print(f"Deciding passage among the {place}: {found[place]} of {found['rows']}")
    if arguments.write:
        known = BY_JUDGE.validate_json(MEASURED.read_bytes()) | {arguments.judge: outcomes}
        MEASURED.write_bytes(BY_JUDGE.dump_json(known, indent=1) + b"\n")


if __name__ == "__main__":
    main()
