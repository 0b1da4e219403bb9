"""A file of any supported format as one Document."""

import re
from collections.abc import Callable, Iterable
from heapq import nlargest

from evaluators.document import Block, Document
from evaluators.errors import InputError
from evaluators.files.documents.amendments import without_amendment_markers
from evaluators.files.documents.layout import with_typed_layout
from evaluators.files.documents.limits import check_blocks, check_characters
from evaluators.files.documents.markup import markdown_blocks, text_blocks
from evaluators.files.documents.pdf import pdf_document
from evaluators.files.documents.web_page import page_blocks
from evaluators.files.documents.word import word_document
from evaluators.files.file import File
from evaluators.files.limits import check_size
from evaluators.files.provisions import with_provisions
from evaluators.languages import detect_language

_READERS: dict[str, Callable[[File], Document]] = {
    ".txt": lambda file: Document(id="", blocks=text_blocks(file.text)),
    ".md": lambda file: Document(id="", blocks=markdown_blocks(file.text)),
    ".markdown": lambda file: Document(id="", blocks=markdown_blocks(file.text)),
    ".html": lambda file: Document(id="", blocks=page_blocks(file.text)),
    ".htm": lambda file: Document(id="", blocks=page_blocks(file.text)),
    ".xhtml": lambda file: Document(id="", blocks=page_blocks(file.text)),
    ".docx": lambda file: word_document(file.content),
    ".pdf": lambda file: pdf_document(file.content),
}
DOCUMENT_SUFFIXES = frozenset(_READERS)
_HTML = re.compile(r"\s*<(?:\?xml|!doctype|html|body|div|p|h[1-6]|article|section|table)\b", re.IGNORECASE)
_MARKDOWN = re.compile(r"^(?:#{1,6} \S|\|.*\|\s*$|!\[)|~~[^\s~][^~\n]*~~", re.MULTILINE)


def read_document(file: File) -> Document:
    """Blocks `block-1`, `block-2`, ... in reading order. None lies inside another."""
    if file.suffix not in _READERS:
        raise InputError("is not a document that can be read: use text, Markdown, HTML, DOCX or PDF")
    check_size(file)
    read = _READERS[file.suffix](file)
    blocks = [without_amendment_markers(block) for block in read.blocks]
    blocks = numbered(with_typed_layout([b for b in blocks if b.text or b.asides or b.marker or b.cell]))
    texts = [block.text for block in blocks if block.text]
    if not texts and not read.unread_pages:
        raise InputError("holds no text")
    check_blocks(len(blocks))
    check_characters(sum(map(len, texts)))
    title = next((block.text for block in blocks[:5] if block.kind == "h1" and block.text), file.basename)
    language = detect_language(" ".join(nlargest(5, texts, key=len)))
    return read.model_copy(
        update={"id": file.basename, "title": title, "language": language, "blocks": with_provisions(blocks)}
    )


def check_opens(file: File) -> None:
    """Refuse a damaged PDF or Word file. A PDF's pages are not read, which can take minutes."""
    if file.suffix == ".pdf":
        from evaluators.files.documents.pdf.reader import count_pages

        count_pages(file.content)
    elif file.suffix == ".docx":
        check_size(file)
        word_document(file.content)


def suffix_of(text: str) -> str:
    """Tell whether a text that came without a file name is HTML, Markdown or plain."""
    return "html" if _HTML.match(text) else "md" if _MARKDOWN.search(text) else "txt"


def read_text(text: str, suffix: str | None = None) -> Document:
    return read_document(File.holding(f"source.{suffix or suffix_of(text)}", text.encode("utf-8-sig")))


def numbered(blocks: Iterable[Block]) -> list[Block]:
    """Give the blocks their ids, and their numbers as labels unless the document has numbers of its own."""
    blocks = list(blocks)
    own = any(block.place and block.label for block in blocks)
    return [
        block.model_copy(update={"id": f"block-{number}", "label": block.label if own else str(number)})
        for number, block in enumerate(blocks, 1)
    ]
