"""What the tenth memo on the same 20 authorities costs beside the first: `python -m benchmarks.tenth_memo`.

Each memo has 20 statements, cut from other paragraphs of 15 judgments and 5 acts. The cost is process time
with the `rules` judge, from the files to the report, after the libraries have been loaded.
"""

import random
import sys
from pathlib import Path
from time import process_time

import evaluators
from benchmarks.fitting.datasets import corpus
from evaluators.answers import EVALUATOR
from evaluators.answers.authorities.identity import identity_of
from evaluators.evaluator import Hints
from evaluators.files import File, read_document
from evaluators.files.provisions import place_name

LIMIT = 0.2
ACTS = ("gdpr", "data-act", "digital-services", "consumer-rights", "ai-act-2026")


def memos(paths: list[Path], count: int) -> list[str]:
    """Write memos in which every fourth statement has lost words, and every tenth has another's pinpoint."""
    chance, texts = random.Random(1), [""] * count
    for source, path in enumerate(paths):
        document = read_document(File.at(path))
        blocks = [
            block
            for block in document.blocks
            if block.place and block.role in (None, "reasoning") and 150 < len(block.text) < 700
        ]
        for number in range(count):
            block, turn = chance.choice(blocks), source + number
            words = block.text.removeprefix(block.label).split(". ")[0].rstrip(".:;").split()
            words = [word for at, word in enumerate(words) if turn % 4 or at % 5 != 4]
            place = place_name((chance.choice(blocks) if turn % 10 == 0 else block).place)
            texts[number] += f"{' '.join(words)} ({identity_of(document).name}, {place}).\n\n"
    return texts


def cost(text: str, paths: list[Path]) -> float:
    start = process_time()
    hints = Hints(kind="answers", sources=[File.at(path) for path in paths])
    [bundle] = EVALUATOR.gather([File.holding("memo.md", text.encode())], hints)
    report = evaluators.evaluate(bundle.data, kind="answers")
    assert len(report.native["authorities"]) >= len(paths)
    return process_time() - start


def main() -> int:
    paths = sorted((corpus() / "judgments").glob("*.md"))[:15]
    paths += [corpus() / "law" / f"{name}.en.xhtml" for name in ACTS]
    texts = memos(paths, 10)
    evaluators.evaluate({"answer": "The fee for a kiln is EUR 9 [1].", "contexts": ["The fee is EUR 75."]})
    costs = [cost(text, paths) for text in texts]
    print("Seconds for each memo:", ", ".join(f"{seconds:.2f}" for seconds in costs))
    print(f"The tenth costs {costs[-1] / costs[0]:.2f} of the first. The limit is {LIMIT}.")
    return int(costs[-1] > LIMIT * costs[0])


if __name__ == "__main__":
    sys.exit(main())
