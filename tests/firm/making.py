"""An invented continuity policy, and outputs on it."""

from importlib import import_module

import evaluators
from secondread.paths import ROOT
from secondread.samples import _runs
from tests.norms.building import request
from tests.requirements.making import requirement

RESTORE = "The bank must restore each critical system within its recovery time objective."
TEST = "The bank must test the recovery time objective of the payment system every 12 months."
KEEP = "The bank must keep each incident log for 5 years."
RTO = {"glossary": {"RTO": "recovery time objective"}}


def extraction(*rows, chunks=(RESTORE, TEST, KEEP)):
    """Each row is a description and the chunk that it quotes."""
    return {
        "document_id": "policy",
        "requirements": [
            requirement(text, quote, id=f"R{n}", source_chunk_id=f"c{chunks.index(quote)}")
            for n, (text, quote) in enumerate(rows, 1)
        ],
        "chunks": [{"id": f"c{n}", "text": text} for n, text in enumerate(chunks)],
    }


def summary(*statements, source=(RESTORE, TEST, KEEP)):
    return {"id": "policy", "summary": " ".join(statements), "source": "\n\n".join(source)}


def answer(*statements, contexts=(RESTORE, TEST, KEEP)):
    """Each statement cites the context at its own position."""
    text = " ".join(f"{said.removesuffix('.')} [{n}]." for n, said in enumerate(statements, 1))
    return {"id": "policy", "answer": text, "contexts": list(contexts)}


def faulty_inputs(kind):
    if kind == "norms":
        return [request(("allOf", "a", "b"))]
    if kind == "answers":
        return [answer(RESTORE, TEST.replace("12", "24"), KEEP), answer(KEEP, RESTORE)]
    return next(iter(_runs(kind, import_module(f"secondread.samples.{kind}"), ROOT / "data" / kind))).inputs[
        :4
    ]


def evaluate(data, **settings):
    return evaluators.evaluate(data, settings=settings)


def statuses(report):
    return [item.status for item in report.items]


def quoted(report, spans):
    blocks = {block.id: block.text for document in report.documents for block in document.blocks}
    return [blocks[span.block][span.start : span.end] for span in spans]
