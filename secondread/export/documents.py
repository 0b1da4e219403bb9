"""Writes a source document from its blocks, so that it reads back as the same text."""

from collections.abc import Iterator
from html import escape
from itertools import groupby

from evaluators.document import Block, Document

_TAGS = {"h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "pre"}


def as_html(document: Document) -> Iterator[str]:
    yield f'<!doctype html>\n<meta charset="utf-8">\n<title>{escape(document.title)}</title>\n'
    for table, blocks in groupby(document.blocks, lambda block: block.cell and block.cell[:1]):
        if not table:
            yield from map(_paragraph, blocks)
            continue
        yield "<table>\n"
        for _, row in groupby(blocks, lambda block: block.cell):
            yield f"<tr>{''.join(map(_cell, row))}</tr>\n"
        yield "</table>\n"


def as_pages(document: Document) -> Iterator[str]:
    """Yield plain text with a form feed between pages, which HTML has no way to say."""
    page = 1
    for block in document.blocks:
        yield "\f" * max(0, (block.page or page) - page) + f"{_marked(block)}\n\n"
        page = max(page, block.page or page)


def _marked(block: Block) -> str:
    return f"{block.marker} {block.text}".strip()


def _paragraph(block: Block) -> str:
    if block.kind == "li" and not block.marker.strip("•"):
        return f"<ul><li>{escape(block.text)}</li></ul>\n"
    tag = block.kind if block.kind in _TAGS else "p"
    return f"<{tag}>{escape(_marked(block))}</{tag}>\n"


def _cell(block: Block) -> str:
    tag = "th" if block.kind == "th" else "td"
    return f"<{tag}>{escape(block.text)}</{tag}>"
