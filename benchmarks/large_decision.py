"""The corpus's large decisions, which come without citations, cited from their teachings' own quotes."""

import json
from pathlib import Path
from typing import Any

from evaluators.citations.checks.bookkeeping import true_totals
from evaluators.citations.checks.verbatim import trace
from evaluators.citations.decision import Decision
from evaluators.citations.formats.reader import read
from evaluators.text.words import words

LARGEST = "ECLI_BE_GHCC_2012_ARR.053_FR.json"


def large_decision(corpus: Path, name: str = LARGEST) -> dict[str, Any]:
    """An input that cites every block in which a sentence of `courtVerbatim` stands."""
    given = json.loads((corpus / "citations" / "large" / name).read_text(encoding="utf-8"))
    answers: list[dict[str, Any]] = []
    data = {
        "ecli": given["decisionId"],
        "proceduralLanguage": given["language"],
        "blocks": given["blocks"],
        "legalTeachingsInput": given["legalTeachings"],
        "citedProvisions": given["citedProvisions"],
        "citedDecisions": given["citedDecisions"],
        "extracted_output": {"legalTeachings": answers},
    }
    extraction = read(data)
    source = Decision(extraction.document)
    for teaching in extraction.teachings:
        traces = trace(teaching.court_verbatim, [], source)
        positions = sorted({position for found in traces for place in found.places[:1] for position in place})
        if not positions:  # The quote is a paraphrase: cite the block that is nearest to it.
            shared = source.sharing(words(teaching.court_verbatim))
            positions = [max(shared, key=lambda position: len(shared[position]))]
        blocks = [source.blocks[position] for position in positions]
        answers.append(
            {
                "teachingId": teaching.id,
                "citations": [{"blockId": block.id, "relevantSnippet": block.text[:400]} for block in blocks],
                "relationshipValidation": {
                    "provisionsValidated": len(teaching.provisions),
                    "provisionsNotFoundInCitations": [],
                    "decisionsValidated": len(teaching.decisions),
                    "decisionsNotFoundInCitations": [],
                },
            }
        )
    totals = true_totals(read(data).entries)
    summary = {name: totals.pop(name) for name in list(totals) if name.endswith(("Validated", "NotFound"))}
    data["extracted_output"]["metadata"] = {
        "totalTeachings": len(answers),
        "citationStatistics": totals,
        "validationSummary": summary,
    }
    return data
