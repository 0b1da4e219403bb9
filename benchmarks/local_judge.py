"""The local judge against its own model in float32 on every sentence: `python -m benchmarks.local_judge`."""

import argparse
import random
import sys
from collections.abc import Callable, Sequence
from time import process_time

from benchmarks.fitting.datasets import Example, examples
from evaluators.document import Block
from evaluators.judges import Claim, Failure
from evaluators.judges.calibration.agreement import Confusion
from evaluators.judges.local import LocalJudge, LocalSettings
from evaluators.judges.local.models import Models
from evaluators.text.sentences import sentences

TIMES_FASTER = 20
SEED = 0


def sample(contracts: int) -> list[Example]:
    """Whole contracts with all their claims, as an evaluator would ask."""
    found = examples("contractnli")
    chosen = random.Random(SEED).sample(sorted({example.document for example in found}), contracts)
    return [example for example in found if example.document in chosen]


def every_sentence(claims: Sequence[Claim], models: Models) -> list[bool]:
    """Supported when any sentence entails it. Batched by length, as the judge's own calls are."""
    pairs = [[(text, c.text) for block in c.passages for text in sentences(block.text)] for c in claims]
    answers = iter(models.entail([pair for group in pairs for pair in group]))
    return [max([next(answers)[0] for _ in group]) >= 0.5 for group in pairs]


def by_judge(claims: Sequence[Claim], judge: LocalJudge) -> list[bool]:
    return [
        sys.exit(answer.reason) if isinstance(answer, Failure) else answer.label == "supported"
        for answer in judge.judge(claims)
    ]


def measure(
    name: str, answer: Callable[[Sequence[Claim]], list[bool]], chosen: list[Example]
) -> tuple[float, float]:
    answer([Claim("The models are loaded.", [Block(id="", text="Loading the models is not timed.")])])
    start = process_time()
    answers = answer([example.claim for example in chosen])
    seconds = process_time() - start
    confusion = Confusion.of(zip((example.supported for example in chosen), answers, strict=True))
    accuracy, interval = confusion.balanced_accuracy(), confusion.interval()
    if accuracy is None or interval is None:
        sys.exit("The sample needs both supported and unsupported claims: take more contracts.")
    print(
        f"{name}: {seconds:.1f} s, balanced accuracy {accuracy:.0%} ({interval[0]:.0%} to {interval[1]:.0%})",
        flush=True,
    )
    return seconds, accuracy


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--contracts", type=int, default=3)
    chosen = sample(parser.parse_args().contracts)
    print(f"{len(chosen)} claims; process time on the CPU", flush=True)
    judge = LocalJudge(LocalSettings(device="cpu"))
    plain = Models(LocalSettings(device="cpu", precision="float32"))
    seconds, accuracy = measure("local judge", lambda claims: by_judge(claims, judge), chosen)
    slow_seconds, slow_accuracy = measure(
        "every sentence", lambda claims: every_sentence(claims, plain), chosen
    )
    print(f"{slow_seconds / seconds:.1f} times as fast (at least {TIMES_FASTER})")
    return int(slow_seconds / seconds < TIMES_FASTER or accuracy < slow_accuracy)


if __name__ == "__main__":
    sys.exit(main())
