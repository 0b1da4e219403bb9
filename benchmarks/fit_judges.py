"""Fit and cross-validate a judge's weights: `python -m benchmarks.fit_judges rules|local [--write]`."""

import argparse
from pathlib import Path

from benchmarks.fitting.cache import CachedReader
from benchmarks.fitting.datasets import DESCRIPTIONS, LEGAL, examples
from benchmarks.fitting.regression import Case, Directions, Recipe, fit
from benchmarks.fitting.unseen import unseen
from benchmarks.fitting.validation import accuracy, held_out
from evaluators.judges.local import LocalSettings
from evaluators.judges.local import support as local
from evaluators.judges.local.models import models_for
from evaluators.judges.rules import support as rules
from evaluators.judges.weights import FOLDER

WORDS: Directions = {
    "in_best_passage": 1,
    "in_source": 1,
    "names_absent": -1,
    "figure": -1,
    "other_difference": -1,
    "length": 0,
}
MODELS: Directions = {"support": 1, "similarity": 1, "outside_scope": -1, "figure": -1}
BOTH: Directions = {
    **MODELS,
    "support_in_english": 0,
    "english": 0,
    "other_difference": -1,
    "in_source": 1,
    "names_absent": -1,
    "length": 0,
}
RECIPES = {"rules": Recipe(WORDS, leniency=1.5), "local": Recipe(BOTH, leniency=1.5, translated=MODELS)}


def read_cases(judge: str, cache: Path | None) -> list[Case]:
    if judge == "rules":
        found = [example for dataset in DESCRIPTIONS if dataset != LEGAL for example in examples(dataset)]
        return [Case(example, rules.read(example.claim)) for example in found]
    found, models = (
        [example for dataset in DESCRIPTIONS for example in unseen(dataset)],
        models_for(LocalSettings()),
    )
    readings = local.read(
        [example.claim for example in found], CachedReader(models, cache) if cache else models
    )
    return list(map(Case, found, readings))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judge", choices=list(RECIPES))
    parser.add_argument("--cache", type=Path, help="a file that keeps the models' outputs between runs")
    parser.add_argument("--write", action="store_true", help="replace the weights and figures that ship")
    arguments = parser.parse_args()
    cases = read_cases(arguments.judge, arguments.cache)
    recipe = RECIPES[arguments.judge]
    judgments = held_out(cases, recipe)
    measured = accuracy(cases, judgments)
    for entry in measured:
        low, high = entry.interval
        print(
            f"{entry.dataset:14} {entry.balanced_accuracy:.1%} ({low:.1%} to {high:.1%})  AUC {entry.auc:.2f}"
        )
    if arguments.write:
        weights = fit(cases, recipe).model_copy(update={"accuracy": measured})
        (FOLDER / f"{arguments.judge}.json").write_text(
            weights.model_dump_json(indent=1) + "\n", encoding="utf-8"
        )


if __name__ == "__main__":
    main()
