"""The invented samples, and short ways to evaluate them."""

from pathlib import Path

import evaluators
from secondread.samples.summaries import runs

DATA = Path(__file__).parents[2] / "data" / "summaries"
(_, FAULTY), (_, FAITHFUL) = runs(DATA)
REPORT, JUDGMENT, GRAPH = FAITHFUL[0]["source"], FAITHFUL[1]["source"], FAITHFUL[2]["graph"]


def evaluate(summary, source=REPORT, *, judge=None, settings=None, **fields):
    given = {} if "graph" in fields and source is REPORT else {"source": source}
    data = {"id": "one", "summary": summary, **given, **fields}
    return evaluators.evaluate(data, judge=judge, settings=settings)


def checks(item):
    return {finding.check for finding in item.findings}


def marked(report, item, role):
    blocks = {block.id: block for document in report.documents for block in document.blocks}
    return [blocks[m.span.block].text[m.span.start : m.span.end] for m in item.marks if m.role == role]
