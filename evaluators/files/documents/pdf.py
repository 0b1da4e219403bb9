"""PDF: lines back into paragraphs, without running heads and page numbers."""

import io
import re
from collections import Counter
from dataclasses import dataclass
from itertools import count, pairwise
from statistics import median
from typing import Any

from evaluators.document import Block
from evaluators.errors import InputError
from evaluators.files.documents.layout import HEADING, MARKER
from evaluators.files.limits import MAX_PAGES

_MARGIN = 0.09
"""The share of a page's height, at its top and its foot, in which running heads stand."""


@dataclass(frozen=True)
class _Line:
    text: str
    page: int
    top: float
    bottom: float
    size: float = 0
    bold: bool = False
    in_margin: bool = False
    table: list[list[str | None]] | None = None


def pdf_blocks(content: bytes) -> list[Block]:
    import pdfplumber

    try:
        with pdfplumber.open(io.BytesIO(content)) as pdf:
            pages = len(pdf.pages)
            lines = [line for page in pdf.pages for line in _lines(page)] if pages <= MAX_PAGES else []
    except Exception as error:  # A damaged file can fail anywhere in the parser.
        raise InputError("can't be opened as a PDF: it is damaged or has a password") from error
    if pages > MAX_PAGES:
        raise InputError(f"has {pages:,} pages; the limit is {MAX_PAGES:,}")
    if not lines:
        raise InputError("is a scanned PDF without text. Run text recognition (OCR) on it first")
    return _blocks(_without_running_heads(lines, pages))


def _lines(page: Any) -> list[_Line]:
    tables = [table for table in page.find_tables() if len(table.rows) > 1 and len(table.columns) > 1]
    prose = page
    for table in tables:
        prose = prose.outside_bbox(table.bbox, strict=False)
    # The order of drawing keeps columns apart; the order of height would interleave them.
    lines = [
        _Line(
            line["text"],
            page.page_number,
            line["top"],
            line["bottom"],
            size=round(median(char["size"] for char in line["chars"]), 1),
            bold=all("bold" in char["fontname"].lower() for char in line["chars"]),
            in_margin=not _MARGIN < line["top"] / page.height < 1 - _MARGIN,
        )
        for line in prose.extract_text_lines(use_text_flow=True, x_tolerance_ratio=0.15)
        if line["text"].strip()
    ]
    for table in tables:
        below = next((index for index, line in enumerate(lines) if line.top > table.bbox[1]), len(lines))
        lines.insert(below, _Line("", page.page_number, table.bbox[1], table.bbox[3], table=table.extract()))
    page.close()
    return lines


def _without_running_heads(lines: list[_Line], pages: int) -> list[_Line]:
    def shape(line: _Line) -> tuple[str, int]:
        return re.sub(r"\d+", "0", line.text), round(line.top / 4)

    seen = Counter(shape(line) for line in lines if line.in_margin and not HEADING.fullmatch(line.text))
    return [
        line
        for line in lines
        if not (line.in_margin and (seen[shape(line)] >= max(2, pages * 0.4) or line.text.isdecimal()))
    ]


def _blocks(lines: list[_Line]) -> list[Block]:
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    body = max(sizes, key=sizes.__getitem__, default=0)
    larger = sorted((size for size in sizes if size > body * 1.1), reverse=True)
    gaps = sorted(b.top - a.bottom for a, b in pairwise(lines) if b.top > a.top)
    leading = min(gaps[len(gaps) // 5], body) if gaps else 0
    blocks: list[Block] = []
    tables, rows = count(1), count(1)
    for previous, line in zip([None, *lines], lines, strict=False):
        if line.table:
            table = next(tables)
            for cells, row in zip(line.table, rows, strict=False):
                texts = [" ".join((cell or "").split()) for cell in cells]
                blocks += [Block(id="", text=t, kind="td", cell=(table, row), page=line.page) for t in texts]
        elif previous and _continues(previous, line, leading):
            broken = re.search(r"[^\W\d_]-$", blocks[-1].text) and line.text[0].islower()
            blocks[-1].text += line.text if broken else f" {line.text}"
        else:
            kind = "h4" if line.bold and len(line.text) < 70 and line.text[-1] not in ".,;" else "p"
            if line.size in larger:
                kind = f"h{min(larger.index(line.size) + 1, 3)}"
            blocks.append(Block(id="", text=line.text, kind=kind, page=line.page))
    return blocks


def _continues(previous: _Line, line: _Line, leading: float) -> bool:
    same_face = abs(previous.size - line.size) < 0.6 and previous.bold == line.bold
    if previous.table or previous.page != line.page or not same_face or HEADING.fullmatch(previous.text):
        return False
    closed = re.search(r"(?:[.;:]|[;,] (?:and|or|et|ou|en|of))$", previous.text)
    if closed and (MARKER.match(line.text) or HEADING.fullmatch(line.text) or line.top < previous.top):
        return False
    return line.top - previous.bottom <= leading + 0.3 * line.size
