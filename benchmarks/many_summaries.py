"""What the 200th summary of one 300-page PDF costs beside the first: `python -m benchmarks.many_summaries`.

The PDF is printed from the corpus's laws by Chromium. Each summary is three of its sentences, of which one
has lost words. The cost is process time with the `rules` judge, from the files to the stored report.
"""

import random
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from statistics import fmean
from time import process_time

import pypdfium2

import evaluators
from benchmarks.fitting.datasets import corpus
from benchmarks.reading_layouts import CHROMIUM, Paragraph, chromium_pdfs
from evaluators.evaluator import Hints
from evaluators.files import File, read_document
from evaluators.summaries import EVALUATOR
from evaluators.text.sentences import sentences
from secondread.store.database import Database
from secondread.store.reports.runs import RunName
from secondread.store.reports.writer import Batch, Entry, save

LAWS = ("ai-act-2026", "gdpr", "digital-services", "data-act", "consumer-rights")
PAGES, SUMMARIES = 300, 200
MOST_SHARE, MOST_KILOBYTES = 1 / 20, 20
_CHARACTERS_A_PAGE = 3_400


def printed() -> tuple[bytes, list[str]]:
    """Return the PDF, and sentences to make summaries of."""
    paragraphs, size = [], 0
    for law in LAWS:
        for block in read_document(File.at(corpus() / "law" / f"{law}.en.xhtml")).blocks:
            if block.text and (size := size + len(block.text)) <= PAGES * _CHARACTERS_A_PAGE:
                paragraphs.append(Paragraph(block.text, block.marker, block.kind.startswith("h")))
    whole = [s for p in paragraphs for s in sentences(p.text) if 80 < len(s) < 300 and s[0].isupper()]
    return chromium_pdfs(paragraphs, CHROMIUM[:1])[0], [s for s in whole if s.endswith(".")]


def cost(summary: str, pdf: bytes, db: Database) -> float:
    start = process_time()
    hints = Hints(source=File.holding("law.pdf", pdf))
    [bundle] = EVALUATOR.gather([File.holding("summary.md", summary.encode())], hints)
    entry = Entry.of(evaluators.evaluate(bundle.data), bundle.data)
    save(db, Batch(run=RunName(label="many"), entries=[entry]))
    return process_time() - start


def main() -> int:
    (pdf, pool), chance = printed(), random.Random(1)
    texts = []
    for _ in range(SUMMARIES):
        first, *others = chance.sample(pool, 3)
        texts.append(" ".join([*(word for at, word in enumerate(first.split()) if at % 5 != 3), *others]))
    evaluators.evaluate({"summary": "The fee for a kiln is EUR 9.", "source": "The fee is EUR 75."})
    costs, sizes = [], []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "many.duckdb")
        for some in (texts[:1], texts[1:]):
            with closing(Database(path)) as db:
                costs += [cost(text, pdf, db) for text in some]
            sizes.append(path.stat().st_size)
    share, kilobytes = costs[-1] / costs[0], (sizes[1] - sizes[0]) / (SUMMARIES - 1) / 1000
    print(f"On {len(pypdfium2.PdfDocument(pdf))} pages, the first summary costs {costs[0]:.2f} s.")
    print(f"The last costs {costs[-1]:.3f} s, which is {share:.3f} of that (limit {MOST_SHARE}).")
    print(f"Those after the first cost {fmean(costs[1:]):.3f} s on average.")
    print(f"Each adds {kilobytes:.1f} KB to the database file (limit {MOST_KILOBYTES}).")
    return int(share > MOST_SHARE or kilobytes > MOST_KILOBYTES)


if __name__ == "__main__":
    sys.exit(main())
