"""Plain text, Markdown and HTML."""

import re

from selectolax.lexbor import LexborHTMLParser

from evaluators.document import Block
from evaluators.files.documents.html import check_markup, html_blocks
from evaluators.files.documents.layout import HEADING, MARKER
from evaluators.files.documents.limits import check_blocks, check_characters

_CAPTION = "caption"
_WRAPPED_WIDTH = 55
_PARAGRAPH_START = re.compile(r"\n[ \t\r]*\n(?=\S)")
# Text copied from a web page has no-break spaces, which Markdown doesn't accept after a marker.
_PASTED_MARKER = re.compile(r"^( *(?:#{1,6}|[-*+>]|\d{1,3}[.)]))\xa0", re.MULTILINE)


def text_blocks(text: str) -> list[Block]:
    """Paragraphs, with wrapped lines joined. A form feed starts a page."""
    check_characters(len(text))
    pages = text.split("\f")
    paragraphs = [(number, each) for number, page in enumerate(pages, 1) for each in _paragraphs(page)]
    check_blocks(len(paragraphs))
    return [Block(id="", text=each, page=number if len(pages) > 1 else None) for number, each in paragraphs]


def _paragraphs(text: str) -> list[str]:
    paragraphs: list[list[str]] = []
    previous = ""
    for line in map(str.strip, text.splitlines()):
        if line and _continues(previous, line):
            paragraphs[-1].append(line)
        elif line:
            paragraphs.append([line])
        previous = line
    return [" ".join(lines) for lines in paragraphs]


def _continues(previous: str, line: str) -> bool:
    if not previous or HEADING.fullmatch(previous):
        return False
    closed = re.search(r"(?:[.;:!?]|[;,] (?:and|or|et|ou|en|of))$", previous)
    if MARKER.match(line):
        return not closed and len(previous) >= _WRAPPED_WIDTH and not MARKER.match(previous)
    return line[0].islower() or (not closed and (len(previous) >= _WRAPPED_WIDTH or line[0].isdigit()))


def markdown_blocks(text: str) -> list[Block]:
    from markdown_it import MarkdownIt

    check_characters(len(text))
    check_blocks(len(_PARAGRAPH_START.findall(text)))  # Now, as parsing so many would take a while.
    text = _PASTED_MARKER.sub(r"\1 ", text)
    # Legal text indents its sub-paragraphs and starts "(a)" on a line of its own; neither is code.
    parser = MarkdownIt("commonmark").enable("table").disable("code")
    spaced = re.sub(r"(?<=\S)[ \t]*\r?\n(?=\((?:\d{1,3}|[a-z]{1,4})\) )", "\n\n", text)
    return page_blocks(parser.render(spaced))


def page_blocks(html: str) -> list[Block]:
    check_markup(html)
    tree = LexborHTMLParser(html)
    tree.strip_tags(["nav"], recursive=True)
    for node in tree.css("[data-id]"):
        del node.attrs["data-id"]
    for node in tree.css("br"):
        node.insert_before(" ")
    for node in tree.css("figcaption"):
        node.attrs["data-id"] = _CAPTION
    for node in tree.css("p > img[alt]:only-child"):
        if node.parent and node.attrs["alt"] and not node.parent.text(strip=True):
            node.parent.attrs["data-id"] = _CAPTION
            node.insert_before(node.attrs["alt"] or "")
    return [
        block.model_copy(update={"kind": "caption"}) if block.id else block
        for block in html_blocks(tree.html or "")
    ]
