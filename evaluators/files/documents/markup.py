"""Plain text and Markdown."""

import re
from itertools import pairwise

from evaluators.document import Block
from evaluators.files.documents.layout import HEADING, MARKER
from evaluators.files.documents.limits import check_blocks, check_characters
from evaluators.files.documents.web_page import page_blocks
from evaluators.text.sentences import sentences

_WRAPPED_WIDTH = 55
_PARAGRAPH_START = re.compile(r"\n[ \t\r]*\n(?=\S)")
# Text copied from a web page has no-break spaces, which Markdown doesn't accept after a marker.
_PASTED_MARKER = re.compile(r"^( *(?:#{1,6}|[-*+>]|\d{1,3}[.)]))\xa0", re.MULTILINE)
_NOTE = re.compile(r"^\[\^(\w{1,30})\]:|\[\^(\w{1,30})\]", re.MULTILINE)


def text_blocks(text: str) -> list[Block]:
    """Paragraphs, with wrapped lines joined. A form feed starts a page."""
    check_characters(len(text))
    paragraphs = _paragraphs(text)
    check_blocks(len(paragraphs))
    return [_block(lines, paged="\f" in text) for lines in paragraphs]


def _paragraphs(text: str) -> list[list[tuple[int, str]]]:
    """Group the lines, each with its page. A space before a form feed says that the paragraph runs on."""
    paragraphs: list[list[tuple[int, str]]] = []
    previous, runs_on = "", False
    for number, page in enumerate(text.split("\f"), 1):
        for line in map(str.strip, page.splitlines()):
            if line and (runs_on or _continues(previous, line)):
                paragraphs[-1].append((number, line))
            elif line:
                paragraphs.append([(number, line)])
            previous, runs_on = line, False
        runs_on = bool(previous) and (page.endswith(" ") or (runs_on and not page))
    return paragraphs


def _block(lines: list[tuple[int, str]], paged: bool) -> Block:
    breaks, offset = [], 0
    for (page, line), (next_page, _) in pairwise(lines):
        offset += len(line) + 1
        if next_page != page:
            breaks.append((offset, next_page))
    text = " ".join(line for _, line in lines)
    return Block(id="", text=text, page=lines[0][0] if paged else None, page_breaks=tuple(breaks))


def _continues(previous: str, line: str) -> bool:
    if not previous or HEADING.fullmatch(previous):
        return False
    closed = re.search(r"(?:[.;:!?]|[;,] (?:and|or|et|ou|en|of))$", previous)
    if MARKER.match(line):
        return not closed and len(previous) >= _WRAPPED_WIDTH and not MARKER.match(previous)
    if previous.endswith(".") and len(previous) >= _WRAPPED_WIDTH:  # The stop may end "Abs." or "am 1.".
        closed = (
            closed
            if len(sentences(f"{previous} {line}")) >= len(sentences(previous) + sentences(line))
            else None
        )
    opens_with_figure = re.match(r"(?:[€$£]|EUR|USD|GBP|CHF)?\s?\d", line) is not None
    return line[0].islower() or (not closed and (len(previous) >= _WRAPPED_WIDTH or opens_with_figure))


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
