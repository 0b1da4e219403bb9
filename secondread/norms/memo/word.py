"""Lays a memo out as a Word file. Import it where it is used: python-docx is slow to load."""

import io

from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt

from secondread.export.word.blank import GREY, blank_document, legal
from secondread.norms.memo.model import Block, Heading, Memo, Table, Text

_COLUMNS = Mm(12), Mm(126), Mm(22)
_STYLES = {"plain": "Normal", "key": "Key", "aside": "Aside", "warning": "Warning"}


def word_file(memo: Memo) -> bytes:
    document = blank_document(memo.title, memo.author)
    page = document.sections[0]
    page.top_margin = page.bottom_margin = Mm(20)
    _add_styles(document)
    _number_pages(document)
    document.add_paragraph("MEMO", "Aside")
    document.add_paragraph(legal(memo.title), "Title")
    for label, value in memo.about.items():
        _add(document, Text(value, f"{label}:"))
    for block in memo.body:
        _add(document, block)
    first = len(document.paragraphs)
    for block in memo.annex:
        _add(document, block)
    document.paragraphs[first].paragraph_format.page_break_before = True
    content = io.BytesIO()
    document.save(content)
    return content.getvalue()


def _add_styles(document: Document) -> None:
    styles = document.styles
    for name in ("Key", "Aside", "Warning", "Answer"):
        styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
    styles.add_style("Aside Bullet", WD_STYLE_TYPE.PARAGRAPH).base_style = styles["List Bullet"]
    styles["Aside"].font.color.rgb = GREY
    styles["Key"].font.bold = styles["Warning"].font.bold = True
    for name, size, before, after in [
        ("Normal", 10, 0, 5),
        ("List Bullet", 10, 0, 5),
        ("Aside", 9, 0, 5),
        ("Aside Bullet", 9, 0, 0),
        ("Answer", 9, 2, 2),
        ("Title", 20, 0, 8),
        ("Heading 1", 13, 12, 4),
        ("Heading 2", 10.5, 9, 3),
    ]:
        layout = styles[name].paragraph_format
        styles[name].font.size, layout.line_spacing = Pt(size), 1
        layout.space_before, layout.space_after = Pt(before), Pt(after)


def _number_pages(document: Document) -> None:
    footer = document.sections[0].footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    footer._p.append(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))


def _add(document: Document, block: Block) -> None:
    if isinstance(block, Heading):
        document.add_heading(legal(block.text), block.level)
    elif isinstance(block, Table):
        _add_table(document, block)
    else:
        if block.lead or block.text:
            paragraph = document.add_paragraph(style=_STYLES[block.tone])
            if block.lead:
                paragraph.add_run(legal(f"{block.lead} ")).bold = True
            paragraph.add_run(legal(block.text))
            paragraph.paragraph_format.keep_with_next = bool(block.points)
        for point in block.points:
            document.add_paragraph(legal(point), "Aside Bullet" if block.tone == "aside" else "List Bullet")


def _add_table(document: Document, block: Table) -> None:
    table = document.add_table(0, len(_COLUMNS), "Table Grid")
    table.autofit = False
    for column, width in zip(table.columns, _COLUMNS, strict=True):
        column.width = width
    style = document.styles["Answer"]
    for row in block.rows:
        added = table.add_row()
        added._tr.get_or_add_trPr().append(OxmlElement("w:cantSplit"))
        number, question, answer = added.cells
        cells = [(number, row.number), (question, row.question)]
        if row.answer:
            cells.append((answer, row.answer))
        else:
            question.merge(answer)
        for cell, text in cells:
            cell.paragraphs[0].style = style
            cell.paragraphs[0].add_run(legal(text)).bold = cell is answer or None
        for remark in row.remarks:
            question.add_paragraph(style=style).add_run(legal(remark)).font.color.rgb = GREY
