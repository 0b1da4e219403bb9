"""Paragraphs, notes and tables as a document's blocks."""

from itertools import count, groupby, pairwise

from evaluators.document import Aside, Block
from evaluators.files.documents.pdf.footnotes import Note
from evaluators.files.documents.pdf.hyphens import Hyphens
from evaluators.files.documents.pdf.lines import Line, line_of, rows_of
from evaluators.files.documents.pdf.paragraphs import runs_on

_TableRow = tuple[int, list[list[Line]]]
"""Its page, and the lines of each cell."""


def blocks_of(paragraphs: list[list[Line]], notes: list[Note], body: float) -> list[Block]:
    """Make the blocks. A page's notes follow the last paragraph that starts on it."""
    lines = [line for lines in (*paragraphs, *(note.lines for note in notes)) for line in lines]
    hyphens = Hyphens([line.text for line in lines])
    larger = sorted(
        {round(lines[0].size) for lines in paragraphs if lines[0].size > body * 1.1}, reverse=True
    )
    blocks: list[Block] = []
    tables, rows = count(1), count(1)
    for is_table, group in groupby(paragraphs, key=lambda paragraph: bool(paragraph[0].table)):
        if not is_table:
            blocks += [_block(paragraph, _kind(paragraph, larger), hyphens) for paragraph in group]
            continue
        for table, number in zip(_tables([paragraph[0] for paragraph in group]), tables, strict=False):
            for (page, cells), row in zip(table, rows, strict=False):
                empty = Block(id="", text="", kind="td", cell=(number, row), page=page)
                blocks += [
                    _block(cell, "td", hyphens, cell=(number, row)) if cell else empty for cell in cells
                ]
    blocks += [_block(note.lines, "footnote", hyphens, marker=note.marker) for note in notes]
    return sorted(blocks, key=lambda block: block.page or 0)


def _kind(paragraph: list[Line], larger: list[int]) -> str:
    first, length = paragraph[0], sum(len(line.printed) for line in paragraph)
    if round(first.size) in larger and length < 300 and not first.recognised:
        return f"h{min(larger.index(round(first.size)) + 1, 3)}"
    is_title = all(line.bold for line in paragraph) and len(first.printed) < 70 and length < 200
    return "h4" if is_title and not paragraph[-1].printed.endswith((".", ",", ";")) else "p"


def _tables(parts: list[Line]) -> list[list[_TableRow]]:
    """Join a table that goes on over a page, and a row in which a sentence does."""
    tables: list[list[_TableRow]] = []
    for before, part in pairwise([parts[0], *parts]):
        rows = [
            (
                part.page,
                [[line_of(row, part.page, part.recognised, set()) for row in rows_of(c)] for c in cells],
            )
            for cells in part.table or []
        ]
        if before.page == part.page or len(tables[-1][-1][1]) != len(rows[0][1]):
            tables.append(rows)
            continue
        pairs = list(zip(tables[-1][-1][1], rows[0][1], strict=True))
        if not all(rows[0][1]) and any(
            start and rest and runs_on(start[-1], rest[0]) for start, rest in pairs
        ):
            for start, rest in pairs:
                start.extend(rest)
            del rows[0]
        tables[-1] += rows
    return tables


def _block(
    lines: list[Line], kind: str, hyphens: Hyphens, marker: str = "", cell: tuple[int, int] | None = None
) -> Block:
    text, page = "", lines[0].page
    asides: list[tuple[Aside, int, str]] = []
    breaks: list[tuple[int, int]] = []
    for line in lines:
        if text and line.text:
            cut, joint = hyphens.joint(text, line.text)
            text = (text[:-cut] if cut else text) + joint
        if line.page != page and line.text:
            breaks.append((len(text), page := line.page))
        for aside, at, words in line.asides:
            if asides and not at and aside == asides[-1][0] == "struck" and asides[-1][1] >= len(text) - 1:
                asides[-1] = aside, len(text), f"{asides[-1][2]} {words}"
            else:
                asides.append((aside, len(text) + at, words))
        text += line.text
    return Block(
        id="",
        text=text,
        kind=kind,
        marker=marker,
        cell=cell,
        page=lines[0].page,
        page_breaks=tuple(breaks),
        asides=tuple((aside, min(at, len(text)), words) for aside, at, words in asides),
        recognised=any(line.recognised for line in lines),
    )
