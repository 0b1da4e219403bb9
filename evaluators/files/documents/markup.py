"""Plain text and Markdown."""

import re

from evaluators.document import Block
from evaluators.files.documents.layout import HEADING, MARKER
from evaluators.files.documents.limits import check_blocks, check_characters
from evaluators.files.documents.web_page import page_blocks

_WRAPPED_WIDTH = 55
_PARAGRAPH_START = re.compile(r"\n[ \t\r]*\n(?=\S)")
# Text copied from a web page has no-break spaces, which Markdown doesn't accept after a marker.
_PASTED_MARKER = re.compile(r"^( *(?:#{1,6}|[-*+>]|\d{1,3}[.)]))\xa0", re.MULTILINE)
_NOTE = re.compile(r"^\[\^(\w{1,30})\]:|\[\^(\w{1,30})\]", re.MULTILINE)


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
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("code")
    spaced = re.sub(r"(?<=\S)[ \t]*\r?\n(?=\((?:\d{1,3}|[a-z]{1,4})\) )", "\n\n", text)
    return page_blocks(parser.render(_NOTE.sub(_note_marker, spaced)))


def _note_marker(note: re.Match[str]) -> str:
    """Write `[^1]` as HTML. With a colon, it opens the footnote itself, which is a paragraph of its own."""
    return ("\n" if note[1] else "") + f'<sup role="doc-noteref">{note[1] or note[2]}</sup>'
