"""Measures a judge on right and wrong teachings. `python -m tests.citations.teachings [JUDGE]` prints it.

The right ones are the corpus's own, and the court's sentences lightly reworded. The wrong ones are edits of
both, and the real teachings with other blocks of their decision.
"""

import os
import sys
from collections import Counter
from pathlib import Path
from random import Random

from benchmarks.large_decision import large_decision
from evaluators.citations import EVALUATOR
from evaluators.citations.decision import Decision
from evaluators.evaluator import Hints
from evaluators.files import File
from evaluators.judges import Claim, make_judge
from evaluators.text.sentences import sentences


def extractions(corpus):
    for folder in sorted((corpus / "citations" / "runs").iterdir()):
        yield EVALUATOR.read(EVALUATOR.gather([File.at(path) for path in folder.iterdir()], Hints())[0].data)
    for path in sorted((corpus / "citations" / "large").iterdir()):
        yield EVALUATOR.read(large_decision(corpus, path.name))


def rows(corpus):
    """Yield each row's group, its label and its claim."""
    lines = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    edits = [line.split(" | ") for line in lines if not line.startswith("#")]
    for extraction in extractions(corpus):
        source, entries = Decision(extraction.document), {e.teaching_id: e for e in extraction.entries}
        for teaching in extraction.teachings:
            named = {citation.block_id for citation in entries[teaching.id].citations}
            cited = [block for block in source.blocks if block.id in named]
            others = [block for block in source.blocks if block.id not in named and len(block.text) >= 60]
            drawn = Random(teaching.id).sample(others, min(len(cited), 4))
            yield "free", "right", Claim(teaching.text, cited, source.language, "basis")
            yield "other blocks", "wrong", Claim(teaching.text, drawn, source.language, "basis")
            for group, label, old, new in (edit[1:] for edit in edits if teaching.id.endswith(edit[0])):
                texts = [teaching.text] if group == "free" else sentences(teaching.court_verbatim)
                [text] = [text for text in texts if old in text]
                yield group, label, Claim(text.replace(old, new), cited, source.language, "basis")


def outcomes(corpus, judge):
    """Count the rows by group, label and outcome."""
    labelled = list(rows(corpus))
    answers = judge.judge([claim for *_, claim in labelled])
    return Counter((group, label, a.outcome) for (group, label, _), a in zip(labelled, answers, strict=True))


if __name__ == "__main__":
    counts = outcomes(Path(os.environ["SECONDREAD_CORPUS"]), make_judge(*sys.argv[1:2]))
    for key, count in sorted(counts.items()):
        print(*key, count, sep="\t")
