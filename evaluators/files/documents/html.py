"""HTML to blocks. Only text and layout come out, so scripts, styles and images end here."""

import re
from dataclasses import dataclass, field
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from evaluators.document import Block, Style
from evaluators.errors import InputError, within
from evaluators.files.documents.limits import check_blocks, check_characters

MAX_NESTING = 200
MAX_TAGS = 2_000_000

_TOO_DEEP = f"the HTML is nested deeper than the limit of {MAX_NESTING} elements"
_CONTAINER = re.compile(r"<(/?)(?:div|section|article|blockquote|ul|ol)[\s>]", re.IGNORECASE)
_QUICKLY_PARSED = 10_000
_UNREAD = ["script", "style", "template", "noscript", "iframe", "object", "svg", "head"]
_STYLES: dict[str, Style] = {
    "strong": "strong",
    "b": "strong",
    "em": "em",
    "i": "em",
    "sup": "sup",
    "sub": "sub",
}
_KINDS = {"h1", "h2", "h3", "h4", "h5", "h6", "p", "li", "td", "th", "blockquote", "pre", "caption"}
_BREAKING = _KINDS | {"div", "section", "article", "ul", "ol", "table", "tr", "dt", "dd", "hr", "figcaption"}


def html_blocks(html: str) -> list[Block]:
    """A block for each element with a `data-id`, and blocks with an empty id for the text outside them."""
    check_markup(html)
    tree = LexborHTMLParser(html)
    tree.strip_tags(_UNREAD, recursive=True)
    reader = _Reader()
    if tree.body is not None:
        reader.read_children(tree.body, {}, 0)
    return reader.finish()


def check_markup(html: str) -> None:
    """Before parsing, whose memory grows with the tags and whose time with the square of their depth."""
    within(tags := html.count("<"), MAX_TAGS, "HTML tags")
    depth = 0
    for tag in _CONTAINER.finditer(html if tags > _QUICKLY_PARSED else ""):
        if (depth := max(depth + (-1 if tag[1] else 1), 0)) > _QUICKLY_PARSED:
            raise InputError(_TOO_DEEP)


@dataclass
class _Draft:
    id: str
    start: int
    layout: dict[str, Any]
    parent: "_Draft | None" = None
    end: int = 0
    index: int = 0
    styles: list[tuple[Style, int, int]] = field(default_factory=list)


class _Reader:
    """Joins all text into one string, of which each block is a stretch."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.length = 0
        self.drafts: list[_Draft] = []
        self.current: _Draft | None = None
        self.marker = ""
        self.tables = self.rows = 0

    def read_children(self, parent: LexborNode, layout: dict[str, Any], nesting: int) -> None:
        if nesting > MAX_NESTING:
            raise InputError(_TOO_DEEP)
        entries = 0
        for node in parent.iter(include_text=True):
            tag = node.tag or ""
            if tag == "-text":
                self._add_text(node.text_content or "", layout)
            elif tag == "br":
                if self.current:
                    self.current.styles.append(("br", self.length, self.length))
            elif node.is_element_node:
                if tag == "li":
                    self.marker = _marker(parent, entries)
                    entries += 1
                self._read_element(node, tag, layout, nesting + 1)

    def _add_text(self, text: str, layout: dict[str, Any]) -> None:
        if self.current is None and text.strip():
            self._open("", layout)
        self.pieces.append(text)
        self.length += len(text)

    def _read_element(self, node: LexborNode, tag: str, layout: dict[str, Any], nesting: int) -> None:
        block_id, start = node.attrs.get("data-id"), self.length
        if block_id or tag in _BREAKING:
            self._close_loose_text()
            layout = self._layout(tag, layout)
        if block_id:
            self._open(block_id, layout)
        elif tag in ("td", "th") and self.current is None and node.child is None:
            self._open("", layout)  # An empty cell keeps its neighbours in their columns.
        elif tag in _BREAKING and self.current and self.pieces and start > self.current.start:
            self.current.styles.append(("br", start, start))
        self.read_children(node, layout, nesting)
        if tag in _STYLES and self.current:
            self.current.styles.append((_STYLES[tag], start, self.length))
        if block_id:
            self._close()
        elif tag in _BREAKING:
            self._close_loose_text()

    def _layout(self, tag: str, outer: dict[str, Any]) -> dict[str, Any]:
        layout = dict(outer)
        if tag in _KINDS and not (tag == "p" and "kind" in outer):
            layout["kind"] = tag
        if tag in ("ul", "ol", "blockquote"):
            layout["depth"] = outer.get("depth", 0) + 1
        elif tag == "table":
            self.tables += 1
        elif tag == "tr":
            self.rows += 1
            layout["cell"] = (self.tables, self.rows)
        return layout

    def _open(self, block_id: str, layout: dict[str, Any]) -> None:
        self.current = _Draft(block_id, self.length, {**layout, "marker": self.marker}, self.current)
        self.current.index = len(self.drafts)
        self.drafts.append(self.current)
        check_blocks(len(self.drafts))
        self.marker = ""

    def _close(self) -> None:
        if self.current:
            self.current.end = self.length
            self.current = self.current.parent

    def _close_loose_text(self) -> None:
        if self.current and not self.current.id:
            self._close()

    def finish(self) -> list[Block]:
        self._close_loose_text()
        check_characters(sum(draft.end - draft.start for draft in self.drafts))
        whole = "".join(self.pieces)
        blocks: list[Block] = []
        for draft in self.drafts:
            untrimmed = whole[draft.start : draft.end]
            text = untrimmed.strip()
            start = draft.start = draft.end - len(untrimmed.lstrip())
            if parent := draft.parent:
                offset = min(max(start - parent.start, 0), len(blocks[parent.index].text))
                draft.layout["inside"] = (parent.index, offset)
            if draft.styles:
                draft.layout["styles"] = [
                    (style, max(first - start, 0), min(last - start, len(text)))
                    for style, first, last in draft.styles
                    if last > start and first < start + len(text)
                ]
            blocks.append(Block(id=draft.id, text=text, **draft.layout))
        return blocks


def _marker(parent: LexborNode, entries_before: int) -> str:
    if parent.tag != "ol":
        return "•"
    start, style = parent.attrs.get("start") or "1", parent.attrs.get("type")
    number = (int(start) if start.isdecimal() and len(start) < 9 else 1) + entries_before
    if style in ("a", "A") and 1 <= number <= 26:
        return f"{chr(ord(style) + number - 1)}."
    if style in ("i", "I") and 1 <= number < 40:
        roman = (
            "x" * (number // 10) + ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"][number % 10]
        )
        return f"{roman if style == 'i' else roman.upper()}."
    return f"{number}."
