"""The steps from a PDF's pages to a Document."""

from collections import Counter
from collections.abc import Iterator
from itertools import count

from evaluators.document import Document
from evaluators.files.documents.pdf.blocks import blocks_of
from evaluators.files.documents.pdf.columns import columns_of
from evaluators.files.documents.pdf.footnotes import Note, split_notes
from evaluators.files.documents.pdf.line_numbers import without_line_numbers
from evaluators.files.documents.pdf.lines import NOTE_MARK, Line, line_of, rows_of
from evaluators.files.documents.pdf.page import Page, Row
from evaluators.files.documents.pdf.paragraphs import paragraphs_of
from evaluators.files.documents.pdf.reader import read_pages
from evaluators.files.documents.pdf.running_heads import without_running_heads
from evaluators.files.documents.pdf.scans import with_scans_read
from evaluators.files.documents.pdf.tables import with_tables
from evaluators.text.words import shortened


def read_pdf(content: bytes) -> Document:
    pages, skipped = with_scans_read(content, read_pages(content))
    body = _body_size(pages)
    rows = without_line_numbers([rows_of(with_tables(page)) for page in pages])
    rows = without_running_heads(pages, rows, body)
    flows: list[list[Line]] = [[]]
    sideways: list[list[Line]] = []
    notes: list[Note] = []
    numbers = count()
    for page, own in zip(pages, rows, strict=True):
        columns = [_lines(column, page, own, numbers) for column in columns_of(own)]
        markers = {w for lines in columns for line in lines for k, at, w in line.asides if k == "note" and at}
        for lines in columns:
            carried = bool(notes) and notes[-1].lines[-1].page >= page.number - 1
            if notes and notes[-1].marker.isdecimal():
                markers.add(str(int(notes[-1].marker) + 1))  # Its marker may stand on the page before.
            wording, found = split_notes(lines, markers, page.level_rules, body, carried)
            if found and not found[0].marker:
                notes[-1].lines += found.pop(0).lines
            notes += found
            flows[-1] += wording
        sideways += [_lines(rows_of(runs), page, [], numbers) for runs in page.sideways]
        if page.scanned:
            flows.append([])  # No sentence runs on over a page that was not read.
    paragraphs = [paragraph for flow in flows + sideways for paragraph in paragraphs_of(flow, body)]
    if marks := dict.fromkeys(mark for page in pages for mark in page.watermarks):
        skipped.append(f"A watermark or stamp was left out: “{shortened(' / '.join(marks), 200)}”.")
    unread = [page.number for page in pages if page.scanned]
    return Document(id="", blocks=blocks_of(paragraphs, notes, body), unread_pages=unread, skipped=skipped)


def _body_size(pages: list[Page]) -> float:
    sizes: Counter[float] = Counter()
    for page in pages:
        for run in page.runs:
            sizes[run.size] += len(run.text)
    return max(sizes, key=sizes.__getitem__, default=0)


def _lines(column: list[Row], page: Page, rows: list[Row], numbers: Iterator[int]) -> list[Line]:
    notes = {mark[1] for row in rows if (mark := NOTE_MARK.match(row[0].text))}
    lines = [line_of(row, page.number, page.recognised, notes) for row in column]
    number, left, right = next(numbers), min(line.left for line in lines), max(line.right for line in lines)
    for line in lines:
        line.column, line.indent, line.room = number, line.left - left, right - line.right
    return lines
