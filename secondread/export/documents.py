"""Writes a source document from its blocks, so that it reads back as the same text."""

from collections.abc import Iterator
from html import escape
from itertools import groupby

from evaluators.document import Block, Document

_TAGS = {"h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "pre"}
_ASIDES = {"struck": "<del>{}</del>", "note": '<sup role="doc-noteref">{}</sup>'}
_STYLE = """<style>
nav, del, [data-page] { color: #666 }
del { margin: 0 0.2em }
[data-as=footnote] { font-size: smaller }
[data-page]::before { content: "[Page " attr(data-page) "] " }
.recognised::before { content: "[Recognised] "; color: #666 }
</style>
"""


def as_html(document: Document) -> Iterator[str]:
    yield f'<!doctype html>\n<meta charset="utf-8">\n<title>{escape(document.title)}</title>\n'
    yield _STYLE + _caveats(document)
    for table, blocks in groupby(document.blocks, lambda block: block.cell and block.cell[:1]):
        if not table:
            yield from map(_paragraph, blocks)
            continue
        yield '<table data-as="table">\n'
        for _, row in groupby(blocks, lambda block: block.cell):
            yield f"<tr>{''.join(map(_cell, row))}</tr>\n"
        yield "</table>\n"


def as_pages(document: Document) -> Iterator[str]:
    """Yield plain text with a form feed between pages, which HTML has no way to say."""
    page = 1
    for block in document.blocks:
        yield "\f" * max(0, (block.page or page) - page) + (f"{block.marker} " if block.marker else "")
        page, position = max(page, block.page or page), 0
        for offset, next_page in block.page_breaks:
            # A word that was broken over the page stays whole.
            if space := block.text.find(" ", max(offset - 1, position)) + 1:
                yield block.text[position:space] + "\f" * max(0, next_page - page)
                page, position = max(page, next_page), space
        yield f"{block.text[position:]}\n\n"


def _caveats(document: Document) -> str:
    """Say what the source lacks. It stands in a `nav`, which isn't read back as wording."""
    sentences = list(document.skipped)
    if document.unread_pages:
        sentences.append(f"Scanned pages that were not read: {', '.join(map(str, document.unread_pages))}.")
    if any(block.recognised for block in document.blocks):
        sentences.append("Text marked “Recognised” was read from a scan and may be misread.")
    return f"<nav>{escape(' '.join(sentences))}</nav>\n" if sentences else ""


def _content(block: Block) -> str:
    inserts = [(at, _ASIDES[aside].format(escape(words))) for aside, at, words in block.asides]
    inserts += [(at, f'<span data-page="{page}"></span>') for at, page in block.page_breaks]
    parts = [f'<span data-as="marker">{escape(block.marker)}</span> '] if block.marker else []
    position = 0
    for offset, markup in sorted(inserts, key=lambda insert: insert[0]):
        parts += [escape(block.text[position:offset]), markup]
        position = offset
    return "".join([*parts, escape(block.text[position:])])


def _paragraph(block: Block) -> str:
    tag = block.kind if block.kind in _TAGS else "p"
    attributes = f' data-as="{block.kind}"' if block.kind in ("li", "footnote", "caption") else ""
    if depth := max(block.depth - (tag == "blockquote"), 0):
        attributes += f' data-depth="{depth}" style="margin-left: {depth * 1.5}em"'
    if block.recognised:
        attributes += ' class="recognised"'
    return f"<{tag}{attributes}>{_content(block)}</{tag}>\n"


def _cell(block: Block) -> str:
    tag = "th" if block.kind == "th" else "td"
    plain = block.kind == tag and not (block.marker or block.recognised)
    return f"<{tag}>{_content(block) if plain else _paragraph(block)}</{tag}>"
