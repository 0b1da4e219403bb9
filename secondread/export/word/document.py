"""Lays Markdown out as a Word document, and anchors comments at offsets of the text."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from docx.shared import Mm, Pt
from docx.text.paragraph import Paragraph
from docx.text.run import Run

from evaluators.text import markdown
from evaluators.text.words import Range
from secondread.export.word.blank import FONT, GREY, blank_document, legal
from secondread.export.word.comments import Comment, Remark

_AUTHOR = "Second Read"
_MOST_COLUMNS = 20
_SMALL = Pt(9)
_INDENT = Mm(7)
_REPLACED = {"space": " ", "comma": ","}
_LINE_END = re.compile(r"[ \t]*[\r\n][\s>]*")
_MARKER = re.compile(r"\[\d{1,3}\](?!\()")
_NOTE_MARK = re.compile(r"\[\^([\w-]+)\]")
_NOTE = re.compile(r"\[\^[\w-]+\](:)")
_OWN_LINE = re.compile(r"[\r\n]\s*(?=\[\^[\w-]+\]:|\[\d{1,3}\] )")
"""A footnote or an entry of a list of sources, which would pass for the rest of the line before."""


class CommentedText:
    def __init__(self, title: str, head: Sequence[Remark], text: str, comments: Sequence[Comment]) -> None:
        self.document = blank_document(title, _AUTHOR)
        self._text = text
        self._looks = _looks(text)
        self._cuts = {offset for comment in comments for offset in comment.span}
        self._offsets: list[int] = []
        self._runs: list[Run] = []
        title_run = self._head(head)
        for is_table, lines in groupby(_lines(text), lambda line: line.kind in ("header", "row")):
            if is_table:
                self._tables(list(lines))
            else:
                self._paragraphs(list(lines))
        for comment in comments:
            self._comment(comment, title_run)

    def _head(self, head: Sequence[Remark]) -> Run:
        title_run = self.document.add_paragraph(style="Title").add_run(f"Checked by {_AUTHOR}")
        title_run.font.size = Pt(12)
        for number, remark in enumerate(head, 1):
            paragraph = self.document.add_paragraph()
            paragraph.paragraph_format.space_after = Pt(18 if number == len(head) else 2)
            for run in _write(paragraph, remark):
                run.font.color.rgb = GREY
        return title_run

    def _paragraphs(self, lines: Sequence[markdown.Line]) -> None:
        depths = sorted({line.depth for line in lines if line.kind == "entry"})
        for line in lines:
            if line.kind == "heading":
                paragraph = self.document.add_heading(level=line.depth)
            elif line.kind == "entry":
                paragraph = self._entry(line.marker, min(depths.index(line.depth), 2))
            else:
                paragraph = self.document.add_paragraph()
            self._fill(paragraph, (line.start, line.end))
            if _NOTE.match(self._text, line.start):
                paragraph.paragraph_format.space_after = Pt(2)
                for run in paragraph.runs:
                    run.font.size = _SMALL

    def _entry(self, marker: str, level: int) -> Paragraph:
        if len(marker) == 1:
            return self.document.add_paragraph(style=f"List Bullet {level + 1}" if level else "List Bullet")
        # Word would count for itself, but the text may refer to these very numbers.
        paragraph = self.document.add_paragraph(f"{marker}\t", "List Paragraph")
        layout = paragraph.paragraph_format
        layout.left_indent, layout.first_line_indent = _INDENT * (level + 1), -_INDENT
        return paragraph

    def _tables(self, lines: Sequence[markdown.Line]) -> None:
        starts = [number for number, line in enumerate(lines) if not number or line.kind == "header"]
        for first, last in pairwise([*starts, len(lines)]):
            self._table(lines[first:last])
            self.document.add_paragraph().paragraph_format.space_after = Pt(0)

    def _table(self, lines: Sequence[markdown.Line]) -> None:
        rows = [markdown.cells(self._text, line) for line in lines]
        width = min(max(1, *map(len, rows)), _MOST_COLUMNS)
        table = self.document.add_table(0, width, "Table Grid")
        for line, spans in zip(lines, rows, strict=True):
            if len(spans) > width:
                spans[width - 1 :] = [(spans[width - 1][0], spans[-1][1])]
            for cell, span in zip(table.add_row().cells, spans, strict=False):
                self._fill(cell.paragraphs[0], span)
                for run in cell.paragraphs[0].runs if line.kind == "header" else ():
                    run.bold = True

    def _fill(self, paragraph: Paragraph, span: Range) -> None:
        """Add a run for each stretch that looks the same, and that no comment starts or ends in."""
        words = self._text[slice(*span)]
        start, end = span[1] - len(words.lstrip()), span[0] + len(words.rstrip())
        looks = self._looks
        cuts = [
            at for at in range(start, end) if at == start or at in self._cuts or looks[at] != looks[at - 1]
        ]
        for first, last in pairwise([*cuts, end]):
            if (look := looks[first]) == "hidden":
                continue
            shown = _REPLACED.get(look) or _LINE_END.sub(" ", self._text[first:last])
            run = paragraph.add_run(legal(shown))
            run.bold, run.italic = look == "strong" or None, look == "em" or None
            run.font.superscript = look in ("note", "comma") or None
            self._offsets.append(first)
            self._runs.append(run)

    def _comment(self, comment: Comment, title_run: Run) -> None:
        runs = self._runs[slice(*(bisect_left(self._offsets, offset) for offset in comment.span))]
        # Word gives each author a colour, and can show one author's comments alone.
        author = f"{_AUTHOR}: {comment.outcome}"
        added = self.document.add_comment(runs or title_run, author=author, initials="SR")
        for number, remark in enumerate(comment.remarks):
            _write(added.add_paragraph() if number else added.paragraphs[0], remark)


def _lines(text: str) -> Iterator[markdown.Line]:
    for line in markdown.lines(text):
        for gap in _OWN_LINE.finditer(text, line.start, line.end):
            yield replace(line, end=gap.start())
            line = markdown.Line("paragraph", gap.end(), line.end)
        yield line


def _looks(text: str) -> list[str]:
    """Say how each character is shown. Markers and links' addresses stay, since they cite the sources."""
    signs, marks = markdown.signs(text), list(_NOTE_MARK.finditer(text))
    stretches: list[tuple[str, int, int]] = [
        *markdown.styles(text),
        *(("hidden", *span) for span in signs if not text.startswith("](", span[0])),
        *(("space", start, start + 1) for start, _ in signs if text.startswith("](", start)),
        *(("", *marker.span()) for marker in _MARKER.finditer(text)),
        *(("hidden", *mark.span()) for mark in marks),
        *(("note", *mark.span(1)) for mark in marks),
        *(("hidden", *note.span(1)) for note in _NOTE.finditer(text) if _opens_line(text, note.start())),
        *(("hidden", *escape.span()) for escape in re.finditer(r"\\(?=\|)", text)),
    ]
    looks = [""] * len(text)
    for look, start, end in stretches:
        looks[start:end] = [look] * (end - start)
    for mark, following in pairwise(marks):
        if mark.end() == following.start():  # Or notes 1 and 2 would read as note 12.
            looks[mark.end() - 1] = "comma"
    return looks


def _opens_line(text: str, offset: int) -> bool:
    return not text[text.rfind("\n", 0, offset) + 1 : offset].strip()


def _write(paragraph: Paragraph, remark: Remark) -> list[Run]:
    label = paragraph.add_run(legal(f"{remark.label}: "))
    label.bold = True
    runs = [label, paragraph.add_run(legal(remark.text))]
    for run in runs:
        run.font.name, run.font.size = FONT, _SMALL
    return runs
