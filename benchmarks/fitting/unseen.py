"""The rows to which the local judge's weights are fitted. Its adapters were trained on none of them."""

import json
from dataclasses import replace
from functools import cache

from benchmarks.fitting.datasets import LEGAL, Example, corpus, examples
from evaluators.judges.calibration.sources import RowSource
from evaluators.judges.protocol import Claim
from training.corpus import CONTRACTS
from training.statements import excerpts, labelled

_ARTICLES = 25
"""REALSumm has many short facts, and these models read slowly, so it is sampled."""


def unseen(dataset: str) -> list[Example]:
    if dataset == LEGAL:
        return [
            Example(LEGAL, row.document, Claim(row.text, row.source, row.language), row.fault is None)
            for row in labelled("validation")
        ]
    found = examples(dataset)
    if dataset == "contractnli":
        found = [example for example in found if example.document not in _contracts_set_aside()]
    if dataset == "realsumm":
        articles = list(dict.fromkeys(example.document for example in found))[:_ARTICLES]
        found = [example for example in found if example.document in articles]
    read = cache(RowSource)
    return [replace(e, claim=replace(e.claim, passages=read(e.claim.passages[0].text).blocks)) for e in found]


@cache
def _contracts_set_aside() -> set[str]:
    """Return the contracts that were trained on, and those on which the judge is measured."""
    tested = (corpus() / "labelled" / "legal_statements.jsonl").read_bytes().splitlines()
    trained = (excerpt.document for excerpt in excerpts() if excerpt.split == "train")
    return {json.loads(row)["doc_id"].removeprefix("nda-") for row in tested} | {
        document.removeprefix(f"{CONTRACTS}#") for document in trained
    }
