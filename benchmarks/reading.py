"""How many sentences of real laws are found whole after printing, and how fast real PDFs are read.

Needs SECONDREAD_CORPUS, Chromium, and LibreOffice with its hyphenation dictionaries.
Run it as `python -m benchmarks.reading [LAW...]`, with file names from the corpus's `law` folder.
"""

import io
import os
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import pypdfium2

from benchmarks.reading_layouts import (
    CHROMIUM,
    LIBREOFFICE,
    RUNNING_HEAD,
    Layout,
    Paragraph,
    chromium_pdfs,
    libreoffice_files,
)
from evaluators.files import File, read_document
from evaluators.files.documents.pdf.reader import read_pages
from evaluators.text.sentences import sentences

LAWS = ("data-act.en.xhtml", "whistleblowers.fr.xhtml", "ai-act-2024.nl.html", "vwvfg.de.md")
CHARACTERS = 60_000
LEAST_WORDS = 5
AIM = 0.99
MOST_TIMES = 8


def excerpt(law: Path) -> list[Paragraph]:
    """Take paragraphs from the middle of a law. Every sixth long one becomes the footnote of another."""
    blocks = [block for block in read_document(File.at(law)).blocks if block.text]
    skip = (sum(len(block.text) for block in blocks) - CHARACTERS) // 2
    paragraphs: list[Paragraph] = []
    seen = long = 0
    for block in blocks:
        seen += len(block.text)
        if skip < seen <= skip + CHARACTERS:
            text = plain(block.text)
            if (
                100 < len(text) < 700
                and paragraphs
                and len(paragraphs[-1].text) > 100
                and (long := long + 1) % 6 == 0
            ):
                paragraphs[-1] = replace(paragraphs[-1], note=text)
            else:
                paragraphs.append(Paragraph(text, block.marker, block.kind.startswith("h")))
    return paragraphs


def plain(text: str) -> str:
    return " ".join(text.replace("\xad", "").replace("‑", "-").split())


def printings(paragraphs: list[Paragraph], language: str, folder: Path) -> Iterator[tuple[str, Layout, File]]:
    for layout, content in zip(CHROMIUM, chromium_pdfs(paragraphs), strict=True):
        yield "Chromium PDF", layout, File.holding("law.pdf", content)
    for maker, suffix in (("LibreOffice PDF", "pdf"), ("LibreOffice Word", "docx")):
        for layout, content in zip(
            LIBREOFFICE, libreoffice_files(paragraphs, language, suffix, folder), strict=True
        ):
            yield maker, layout, File.holding(f"law.{suffix}", content)


def measure(paragraphs: list[Paragraph], layout: Layout, file: File) -> tuple[int, list[str], int]:
    """Return how many sentences were printed, those not found in one block, and the stray running heads."""
    texts = [p.text for p in paragraphs] + [p.note for p in paragraphs if layout.footnotes]
    printed = Counter(s for text in texts for s in sentences(text) if len(s.split()) >= LEAST_WORDS)
    read = "\n".join(plain(f"{block.marker} {block.text}") for block in read_document(file).blocks)
    lost = [sentence for sentence, count in printed.items() for _ in range(count - read.count(sentence))]
    return printed.total(), lost, read.count(RUNNING_HEAD)


def sentences_found(laws: list[Path]) -> bool:
    counts: dict[str, Counter[str]] = {}
    with tempfile.TemporaryDirectory() as folder:
        for law in laws:
            paragraphs = excerpt(law)
            for maker, layout, file in printings(paragraphs, law.suffixes[-2][1:], Path(folder)):
                printed, lost, heads = measure(paragraphs, layout, file)
                for name in (f"{maker}: {layout.name}", f"all of {law.name}", f"total {file.suffix}"):
                    counts.setdefault(name, Counter()).update(printed=printed, lost=len(lost), heads=heads)
    for name, count in sorted(counts.items()):
        found = count["printed"] - count["lost"]
        share = found / count["printed"]
        print(f"{name:56}{found:6} of {count['printed']:<6}{share:7.1%}{count['heads']:4} stray heads")
    return all(
        c["lost"] <= (1 - AIM) * c["printed"] for name, c in counts.items() if name.startswith("total")
    )


def seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(7):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def times_slower(path: Path) -> float:
    """Print and return the ratio to plain extraction. Scanned pages are left out, as that can't read them."""
    content = path.read_bytes()
    scans = [page.number for page in read_pages(content) if page.scanned]
    with pypdfium2.PdfDocument(content) as pdf:
        pages = len(pdf) - len(scans)
        if not pages:
            return 0
        if scans:
            for number in reversed(scans):
                pdf.del_page(number - 1)
            pdf.save(rest := io.BytesIO())
            content = rest.getvalue()

    def extract() -> list[str]:
        with pypdfium2.PdfDocument(content) as pdf:
            return [page.get_textpage().get_text_range() for page in pdf]

    baseline, ours = seconds(extract), seconds(lambda: read_document(File.holding(path.name, content)))
    print(f"{path.name:32}{pages:4} pages{ours * 1000:7.0f} ms{ours / baseline:6.1f} times plain extraction")
    return ours / baseline


if __name__ == "__main__":
    corpus = Path(os.environ["SECONDREAD_CORPUS"])
    slowest = max(times_slower(path) for path in sorted((corpus / "documents").glob("*.pdf")))
    enough = sentences_found([corpus / "law" / name for name in sys.argv[1:] or LAWS])
    sys.exit(0 if enough and slowest <= MOST_TIMES else 1)
