"""Each evaluator at its usual size and at ten times that: `python -m benchmarks.growth`.

The text is the AI Act's. Citations are measured by benchmarks.scale and benchmarks.citations.
"""

import os
import random
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import evaluators
from benchmarks.citations import milliseconds

REPETITIONS = 3
LINEAR = 15
"""Ten times the input may take this many times as long: sorting and caches cost a little."""


@dataclass(frozen=True)
class Trial:
    name: str
    make: Callable[[list[str], int], dict[str, Any]]
    """From the sentences and the factor."""


def extraction(sentences: list[str], factor: int) -> dict[str, Any]:
    """80 requirements on 40 chunks. Every tenth quote has lost a word, so it must be searched for."""
    used = sentences[: 160 * factor]
    return {
        "chunks": [
            {"chunk_id": f"c{n}", "content_text": " ".join(used[n : n + 4])} for n in range(0, len(used), 4)
        ],
        "requirements": [
            {
                "rule_type": "obligation",
                "rule_description": text,
                "grounded_in": text if n % 20 else _shortened(text),
                "source_chunk_id": f"c{n - n % 4}",
                "confidence": 0.9,
            }
            for n, text in list(enumerate(used))[::2]
        ],
    }


def summary(sentences: list[str], factor: int, claims: int) -> dict[str, Any]:
    """On a source of 160 sentences. Each claim is one of them with a word left out."""
    used = sentences[: 160 * factor]
    paragraphs = (" ".join(used[n : n + 4]) for n in range(0, len(used), 4))
    return {
        "summary": " ".join(map(_shortened, used[:: len(used) // claims])),
        "source": "\n\n".join(paragraphs),
    }


def fees(factor: int, entry: str) -> dict[str, Any]:
    """One sentence of 50 figures, of which every tenth is changed."""
    amounts = random.Random(1).sample(range(100, 99_999, 2), 50 * factor)

    def sentence(changed: bool) -> str:
        entries = (entry.format(amount + (changed and at % 10 == 5)) for at, amount in enumerate(amounts))
        return f"The operator is allowed {', '.join(entries)}."

    return {"summary": sentence(True), "source": sentence(False)}


def case(sentences: list[str], questions: int, facts: int) -> dict[str, Any]:
    """Groups of five questions, none answered, so that each is pointed to the facts that bear on it."""
    nodes: list[dict[str, Any]] = [
        {
            "id": f"q{n}",
            "label": f"Question {n}",
            "kind": "primitive",
            "question": {"prompt": f"{text[:-1]}?"},
        }
        for n, text in enumerate(sentences[-questions:])
    ]
    groups = {f"g{n}": [node["id"] for node in nodes[n : n + 5]] for n in range(0, questions, 5)}
    for id, children in (groups | {"root": list(groups)}).items():
        operator = "allOf" if id == "root" else "anyOf"
        nodes.append({"id": id, "label": id, "kind": "composite", "operator": operator, "children": children})
    norm = {"id": "N", "title": "Norm", "type": "duty", "requirements": {"root": "root", "nodes": nodes}}
    return {"prescriptiveNorm": norm, "caseInput": "Case\n\n" + " ".join(sentences[:facts])}


def _shortened(sentence: str) -> str:
    words = sentence.split()
    return " ".join(words[:5] + words[6:])


TRIALS = [
    Trial("requirements: 80 on 40 chunks", extraction),
    Trial("summaries: a source of 160 sentences", partial(summary, claims=10)),
    Trial("summaries: that, and 10 claims", lambda text, factor: summary(text, factor, 10 * factor)),
    Trial("summaries: 50 amounts in a sentence", lambda _, factor: fees(factor, "EUR {}")),
    Trial("summaries: 50 periods in a sentence", lambda _, factor: fees(factor, "{} days for its report")),
    Trial("norms: 40 questions", lambda text, factor: case(text, 40 * factor, 10)),
    Trial("norms: a case of 10 sentences", lambda text, factor: case(text, 40, 10 * factor)),
]


def main() -> int:
    act = (Path(os.environ["SECONDREAD_CORPUS"]) / "norms" / "ai-act.md").read_text(encoding="utf-8")
    parts = dict.fromkeys(" ".join(part.split()) for part in re.split(r"[.;:]\s|\n", act))
    sentences = [
        f"{part[0].upper()}{part[1:]}." for part in parts if len(part.split()) >= 8 and part[0].isalpha()
    ]
    if len(sentences) < 1600:
        raise SystemExit(f"The Act gave only {len(sentences)} sentences of the 1,600 needed")
    missed = False
    print(f"Least process time of {REPETITIONS}, with the rules judge and empty memos")
    for trial in TRIALS:
        usual, large = (
            min(milliseconds(work) for _ in range(REPETITIONS))
            for work in (partial(evaluators.evaluate, trial.make(sentences, factor)) for factor in (1, 10))
        )
        missed |= large / usual > LINEAR
        print(
            f"{trial.name}: {usual:,.0f} ms; ten times: {large:,.0f} ms; "
            f"ratio {large / usual:.1f} (limit {LINEAR})"
        )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
