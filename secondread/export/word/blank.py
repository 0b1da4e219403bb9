"""What every Word file of ours starts from."""

import re
from datetime import UTC, datetime

import docx
from docx.document import Document
from docx.shared import Mm, RGBColor

FONT = "Calibri"
GREY = RGBColor(0x56, 0x61, 0x70)
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def blank_document(title: str, author: str) -> Document:
    document = docx.Document()
    about, page = document.core_properties, document.sections[0]
    about.title, about.author, about.comments = legal(title)[:255], legal(author)[:255], ""
    about.created = about.modified = datetime.now(UTC)
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = Mm(25)
    document.styles["Normal"].font.name = FONT
    return document


def legal(text: str) -> str:
    """Replace the characters that no Word file may hold."""
    return _NOT_IN_XML.sub(" ", text)
