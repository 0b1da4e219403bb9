"""HTML to blocks. Only text and layout come out, so scripts, styles and images end here.

Two attributes say what tags can't. `data-as` reads an element as another tag, as a `footnote`, as a `note`'s
marker in the text, or as the `marker` of the block that follows. `data-depth` adds to its depth.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from evaluators.document import Aside, Block, Style
from evaluators.errors import InputError, within
from evaluators.files.documents.counters import letters, roman
from evaluators.files.documents.limits import check_blocks, check_characters

MAX_NESTING = 200
MAX_TAGS = 2_000_000
MAX_STRIKING_RULES = 200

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
_ASIDES: dict[str, Aside] = {"note": "note", "s": "struck", "del": "struck", "strike": "struck"}
_LINE_THROUGH = re.compile(r"text-decoration(?:-line)?\s*:[^;:]*line-through", re.IGNORECASE)
_KINDS = {f"h{n}" for n in range(1, 7)} | {"p", "li", "td", "th", "blockquote", "pre", "caption", "footnote"}
_BREAKING = _KINDS | {"div", "section", "article", "ul", "ol", "table", "tr", "dt", "dd", "hr", "figcaption"}


def html_blocks(html: str) -> list[Block]:
    """A block for each element with a `data-id`, and blocks with an empty id for the text outside them."""
    return tree_blocks(parse(html))


def parse(html: str) -> LexborHTMLParser:
    """Parse a page, keeping only what is shown as text."""
    _check_markup(html)
    tree = LexborHTMLParser(html)
    for node in _struck_by_style(tree):
        node.attrs["data-struck"] = ""
    tree.strip_tags(_UNREAD, recursive=True)
    if tree.css_first("body" + " > *" * (MAX_NESTING + 1)):
        raise InputError(_TOO_DEEP)
    return tree


def _struck_by_style(tree: LexborHTMLParser) -> list[LexborNode]:
    sheets = re.sub(r"(?s)/\*.*?(?:\*/|$)|<!--|-->", "", " ".join(node.text() for node in tree.css("style")))
    rules = (rule.split("{")[-2:] for rule in sheets.split("}") if "{" in rule)
    selectors = {selector.split(";")[-1] for selector, style in rules if _LINE_THROUGH.search(style)}
    within(len(selectors), MAX_STRIKING_RULES, "style rules that strike out text")
    nodes = [n for n in tree.css("[style*=through i]") if _LINE_THROUGH.search(n.attrs["style"] or "")]
    for selector in selectors:
        with suppress(SelectolaxError):  # A browser too ignores a rule that it can't parse.
            nodes += tree.css(selector)
    return nodes


def tree_blocks(tree: LexborHTMLParser) -> list[Block]:
    reader = _Reader()
    if tree.body is not None:
        reader.read_children(tree.body, {})
    return reader.finish()


def _check_markup(html: str) -> None:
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
    asides: list[tuple[Aside, int, list[str]]] = field(default_factory=list)


class _Reader:
    """Joins all text into one string, of which each block is a stretch."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.length = 0
        self.drafts: list[_Draft] = []
        self.current: _Draft | None = None
        self.marker = ""
        self.marked: dict[str, Any] | None = None
        """The layout around a `marker` element whose block has yet to come."""
        self.aside: Aside | None = None
        self.aside_length = 0
        self.tables = self.rows = 0

    def read_children(self, parent: LexborNode, layout: dict[str, Any]) -> None:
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
                self._read_element(node, tag, layout)

    def _add_text(self, text: str, layout: dict[str, Any]) -> None:
        if self.current is None and text.strip():
            self._open("", layout)
        if self.aside is None:
            self.pieces.append(text)
            self.length += len(text)
        elif self.current:
            asides = self.current.asides
            if not asides or asides[-1][:2] != (self.aside, self.length):
                asides.append((self.aside, self.length, []))
            asides[-1][2].append(text)
            self.aside_length += len(text)

    def _read_element(self, node: LexborNode, tag: str, layout: dict[str, Any]) -> None:
        attributes, outer = node.attributes, self.aside
        read_as = attributes.get("data-as")
        if read_as == "marker":
            self._keep_lone_marker()
            self._close_loose_text()
            self.marker, self.marked = " ".join(node.text().split()), layout
            return
        if depth := attributes.get("data-depth"):
            layout = layout | {"depth": layout.get("depth", 0) + _small_number(depth, 0)}
        tag = read_as or tag
        self.aside = outer or ("struck" if "data-struck" in attributes else _ASIDES.get(tag))
        self._read_content(node, tag, attributes.get("data-id"), layout)
        self.aside = outer
        if read_as in _KINDS:
            self._keep_lone_marker()

    def _keep_lone_marker(self) -> None:
        """Give a number that has no words of its own, as in "1. (a) ...", an empty block."""
        if self.marked is not None:
            self._open("", self.marked)
            self._close()

    def _read_content(self, node: LexborNode, tag: str, block_id: str | None, layout: dict[str, Any]) -> None:
        start = self.length
        if block_id or tag in _BREAKING:
            self._close_loose_text()
            layout = self._layout(tag, layout)
        if block_id:
            self._open(block_id, layout)
        elif tag in ("td", "th") and self.current is None and node.child is None:
            self._open("", layout)  # An empty cell keeps its neighbours in their columns.
        elif tag in _BREAKING and self.current and self.pieces and start > self.current.start:
            self.current.styles.append(("br", start, start))
        self.read_children(node, layout)
        if tag in _STYLES and self.current:
            self.current.styles.append((_STYLES[tag], start, self.length))
        if block_id:
            self._close()
        elif tag in _BREAKING:
            self._close_loose_text()

    def _layout(self, tag: str, outer: dict[str, Any]) -> dict[str, Any]:
        layout = dict(outer)
        if tag in _KINDS and not (tag == "p" and "kind" in outer) and outer.get("kind") != "footnote":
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
        self.marker, self.marked = "", None

    def _close(self) -> None:
        if self.current:
            self.current.end = self.length
            self.current = self.current.parent

    def _close_loose_text(self) -> None:
        if self.current and not self.current.id:
            self._close()

    def finish(self) -> list[Block]:
        self._close_loose_text()
        check_characters(self.aside_length + sum(draft.end - draft.start for draft in self.drafts))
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
            if draft.asides:
                draft.layout["asides"] = [
                    (aside, min(max(offset - start, 0), len(text)), words)
                    for aside, offset, pieces in draft.asides
                    if (words := " ".join("".join(pieces).split()))
                ]
            blocks.append(Block(id=draft.id, text=text, **draft.layout))
        return blocks


def _marker(parent: LexborNode, entries_before: int) -> str:
    if parent.tag != "ol":
        return "•"
    style = parent.attrs.get("type") or "1"
    number = _small_number(parent.attrs.get("start") or "", 1) + entries_before
    if style in ("a", "A") and 1 <= number <= 26:
        label = letters(number)
    else:
        label = roman(number) if style in ("i", "I") else str(number)
    return f"{label.upper() if style.isupper() else label}."


def _small_number(text: str, default: int) -> int:
    return int(text) if text.isdecimal() and len(text) < 9 else default
