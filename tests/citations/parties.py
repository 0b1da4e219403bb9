"""Measures a judge on who speaks in the two large decisions. `python -m tests.citations.parties` prints it.

A block is model-labelled by the section that it stands in, although a court's own sections report
arguments too.
"""

import os
import sys
from collections import Counter
from pathlib import Path

from benchmarks.large_decision import LARGEST, large_decision
from evaluators.citations import EVALUATOR
from evaluators.citations.decision import Decision
from evaluators.citations.outline import lead_up
from evaluators.judges import Claim, make_judge

SECTIONS = {
    "ECLI_BE_GBAPD_2022_DEC.20220202.2_NL.json": {
        "party": [(384, 630)],
        "court": [(732, 743), (748, 752), (760, 809), (1136, 1167), (1189, 2206)],
    },
    LARGEST: {"party": [(5803, 5866)], "court": [(5868, 5895)]},
}


def rows(corpus):
    """Yield who speaks in each paragraph of 60 characters or more, and the question about it."""
    for name, sections in SECTIONS.items():
        source = Decision(EVALUATOR.read(large_decision(corpus, name)).document)
        for who, ranges in sections.items():
            for number in (number for first, last in ranges for number in range(first, last + 1)):
                for position in source.positions.get(f"{source.id}:block-{number:03}", []):
                    block = source.blocks[position]
                    if len(block.text) >= 60 and block.kind[0] != "h" and not source.is_margin(position):
                        yield who, Claim(block.text, lead_up(position, source), source.language, "party")


def flags(corpus, judge):
    """Count the blocks by who speaks, and by whether the judge is sure that a party does."""
    speakers, claims = zip(*rows(corpus), strict=True)
    return Counter(zip(speakers, (answer.outcome == "backed" for answer in judge.judge(claims)), strict=True))


if __name__ == "__main__":
    counts = flags(Path(os.environ["SECONDREAD_CORPUS"]), make_judge(*sys.argv[1:2]))
    for (speaker, flagged), count in sorted(counts.items()):
        print(speaker, "flagged" if flagged else "not flagged", count, sep="\t")
