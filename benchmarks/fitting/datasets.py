"""The public labelled sets in SECONDREAD_CORPUS, as claims."""

import json
import os
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from evaluators.document import Block
from evaluators.judges.protocol import Claim

LEGAL = "legal_validation"
DESCRIPTIONS = {
    LEGAL: "model-labelled statements about laws, judgments and contracts, in four languages",
    "contractnli": "claims about whole contracts, in English",
    "ragtruth_summ": "generated summaries of news articles, in English",
    "rte3_fr": "claims about a paragraph, in French",
    "sick_nl": "pairs of short sentences, in Dutch",
    "realsumm": "key facts against a summary, in English",
}
_SUMMARIES_PER_ARTICLE = 2


@dataclass(frozen=True)
class Example:
    dataset: str
    document: str
    """Examples of one document are never on both sides of a split."""
    claim: Claim
    supported: bool
    faults: tuple[str, ...] = ()
    """The unsupported stretches of a claim of several sentences."""


def corpus() -> Path:
    return Path(
        os.environ.get("SECONDREAD_CORPUS") or sys.exit("Set SECONDREAD_CORPUS to the corpus's folder.")
    )


def examples(dataset: str) -> list[Example]:
    with (corpus() / "labelled" / f"{dataset}.jsonl").open(encoding="utf-8") as lines:
        rows = sorted(map(json.loads, lines), key=lambda row: row.get("doc_id", ""))
    if dataset == "realsumm":
        return _key_facts(rows)
    return [
        Example(
            dataset,
            row.get("doc_id", row["source"]),
            Claim(row["claim"], [Block(id="source", text=row["source"])], row["language"]),
            row["supported"],
            tuple(row["claim"][start:end] for start, end in row.get("unsupported_spans", ())),
        )
        for row in rows
    ]


def _key_facts(rows: list[dict[str, Any]]) -> list[Example]:
    """The first summaries of each article: with all of them, this set would take longer than the others."""
    found = []
    for article in dict.fromkeys(row["doc_id"] for row in rows):
        for row in [row for row in rows if row["doc_id"] == article][:_SUMMARIES_PER_ARTICLE]:
            summary = [Block(id="summary", text=row["summary"])]
            found += [
                Example("realsumm", article, Claim(u["text"], summary, "en"), u["covered"])
                for u in row["units"]
            ]
    return found
