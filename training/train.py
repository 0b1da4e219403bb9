"""Train an adapter of the local judge: `python -m training.train english|multilingual WORK_FOLDER`.

A run that was stopped goes on from its last checkpoint in the work folder.
"""

import argparse
import random
from dataclasses import dataclass
from pathlib import Path
from time import monotonic

import torch

from benchmarks.fitting.cache import CachedReader
from evaluators.judges.local import LocalSettings
from evaluators.judges.local.downloads import fetch
from evaluators.judges.local.models import ADAPTERS, ENGLISH, ENTAILMENT, REVISIONS, models_for
from training.learner import Learner
from training.pairs import Pair, contract_claims, pairs
from training.statements import labelled

SEED = 0
_BATCH = 8
_WARM_UP = 0.06
_STEPS_PER_CHECKPOINT = 25


@dataclass(frozen=True)
class Recipe:
    model: str
    layers: int
    """How many of the upper layers learn."""
    rate: float


RECIPES = {"english": Recipe(ENGLISH, 12, 3e-4), "multilingual": Recipe(ENTAILMENT, 9, 5e-4)}


def lessons(name: str, work: Path) -> list[Pair]:
    """Return the pairs in the order in which they are learned."""
    chance = random.Random(SEED)
    reader = CachedReader(models_for(LocalSettings()), work / "outputs.db")
    every = list(pairs([*labelled("train"), *contract_claims(chance)], reader, chance))
    chance.shuffle(every)
    if name == "english":
        return [pair for pair in every if pair.english]
    # It never reads two English texts in use, so it sees only some of those, and the others twice.
    first = [pair for pair in every if not pair.english or chance.random() < 0.5]
    again = [pair for pair in every if not pair.english]
    chance.shuffle(again)
    return first + again


def train(recipe: Recipe, material: list[Pair], checkpoint: Path) -> Learner:
    torch.manual_seed(SEED)
    learner = Learner(fetch(recipe.model, REVISIONS[recipe.model], None), recipe.layers)
    learning = [*learner.changes, *learner.head.parameters()]
    groups = [{"params": learner.changes}, {"params": list(learner.head.parameters())}]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01)
    steps, done, right, started = len(material) // _BATCH, 0, 0, monotonic()
    if checkpoint.exists():
        done, values, state = torch.load(checkpoint)
        optimizer.load_state_dict(state)
        for parameter, value in zip(learning, values, strict=True):
            parameter.data = value.data
    for step in range(done + 1, steps + 1):
        rate = recipe.rate * min(step / (_WARM_UP * steps), (steps + 1 - step) / ((1 - _WARM_UP) * steps))
        optimizer.param_groups[0]["lr"], optimizer.param_groups[1]["lr"] = rate, 4 * rate
        loss, own = learner.loss(material[(step - 1) * _BATCH : step * _BATCH])
        torch.autograd.backward(loss / _BATCH)
        torch.nn.utils.clip_grad_norm_(learning, 1.0)
        optimizer.step()
        optimizer.zero_grad()
        right += own
        if step % _STEPS_PER_CHECKPOINT == 0:
            torch.save((step, learning, optimizer.state_dict()), checkpoint.with_suffix(".new"))
            checkpoint.with_suffix(".new").replace(checkpoint)
            share, right = right / (_STEPS_PER_CHECKPOINT * _BATCH), 0
            print(
                f"Step {step} of {steps}: {share:.0%} right, after {monotonic() - started:.0f} s", flush=True
            )
    return learner


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("adapter", choices=list(RECIPES))
    parser.add_argument("work", type=Path, help="a folder for checkpoints and the passages' embeddings")
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    recipe, material = RECIPES[arguments.adapter], lessons(arguments.adapter, arguments.work)
    print(f"{len(material)} pairs", flush=True)
    train(recipe, material, arguments.work / f"{arguments.adapter}.checkpoint").save(ADAPTERS[recipe.model])


if __name__ == "__main__":
    main()
