"""Lists that a page sets with tables and columns, as EUR-Lex does, marked for the HTML reader."""

import re
from collections.abc import Iterator
from itertools import islice

from selectolax.lexbor import LexborHTMLParser, LexborNode

from evaluators.files.documents.amendments import AMENDMENT_MARKER

_QUOTED = r"""(?:[‘“„«"']\s?)?"""  # An amending act quotes the points that it inserts.
_INSERTED = r"(?:\s?[a-z]{1,2}|\s?(?:bis|ter|quater|[a-z]{3,12}ies))?"  # "1a.", "a bis)"
_FIGURES = r"\d{1,3}(?:\.\d{1,3})*"
_LETTERS = r"(?:[a-zA-Z]|[ivxl]{2,7}|[IVXL]{2,7})"
_LABEL = re.compile(
    rf"{_QUOTED}(?:\(?(?:{_FIGURES}{_INSERTED}[.)°]|{_LETTERS}(?:\.|{_INSERTED}\)))"
    r"|\d{1,2}(?:\.\d{1,2})+|[•▪◦·*–—-])"
)
_PARAGRAPH_NUMBER = re.compile(rf"\s*({_QUOTED}(?:{_FIGURES}{_INSERTED}\.|\(\d{{1,3}}[a-z]?\)))(?:\s|$)")
_TITLE = re.compile(r"[^a-zà-ÿ].{0,100}(?<![.,;:’”»])")


def mark_points(tree: LexborHTMLParser) -> None:
    """Mark each number that stands in a cell or column beside its words, and the entry that they make."""
    tables = [table for table in tree.css("table") if _mark_table(table)]
    columns = [(node, label) for node in tree.css("div") if (label := _mark_columns(node))]
    if not tables and not columns:
        return  # Numbers that are only typed are read from the blocks, as in any format.
    numbers = {node.mem_id: _text(label) for node, label in columns if label.tag != "div"}
    paragraphs = [node for node, label in columns if label.tag != "div"]
    for node in tree.css("p:not([data-as])"):
        if number := _mark_typed_number(tree, node):
            numbers[node.mem_id] = number
            paragraphs.append(node)
    for parent in {node.parent.mem_id: node.parent for node in paragraphs if node.parent}.values():
        _deepen_under_paragraphs(parent, numbers)


def _text(node: LexborNode) -> str:
    return " ".join(AMENDMENT_MARKER.sub("", node.text()).split())


def _filled(parent: LexborNode) -> Iterator[LexborNode]:
    """Yield the children that hold wording, without reading the whole of a large one."""
    for node in parent.iter(include_text=True):
        if any(_wording(part) for part in (node.traverse(include_text=True) if node.child else [node])):
            yield node


def _wording(node: LexborNode) -> str:
    return AMENDMENT_MARKER.sub("", node.text_content or "").strip() if node.is_text_node else ""


def _read_as(role: str, *nodes: LexborNode) -> None:
    for node in nodes:
        node.attrs["data-as"] = role


def _mark_entry(entry: LexborNode, label: LexborNode) -> None:
    text = _text(label)
    for child in list(label.iter(include_text=True)):
        child.remove()
    label.insert_child(text if any(sign.isalnum() for sign in text) else "•")
    _read_as("marker", label)
    _read_as("li", entry)
    entry.attrs["data-depth"] = "1"


def _mark_table(table: LexborNode) -> bool:
    """A table is a list if each row is a number and its words. A single row may have more cells."""
    rows = [row for part in table.iter() for row in part.iter() if row.tag == "tr"]
    if not rows or "data-as" in table.attrs:
        return False
    labels = []
    for row in rows:
        cells = list(_filled(row))
        if len(cells) < 2 or (len(cells) > 2 and len(rows) > 1) or any(cell.tag != "td" for cell in cells):
            return False
        label = _text(cells[0])
        # The Court of Justice numbers its paragraphs without a full stop.
        bare = len(rows) == 1 and re.fullmatch(r"\d{1,3}", label) and len(_text(cells[1]).split()) > 4
        if not (bare or _LABEL.fullmatch(label)):
            return False
        labels.append(cells[0])
    _read_as("div", table, *(cell for row in rows for cell in row.iter()))
    for row, cell in zip(rows, labels, strict=True):
        _mark_entry(row, cell)
    return True


def _mark_columns(node: LexborNode) -> LexborNode | None:
    """Mark a `div` whose first part, and no other, is only a number. Return that part."""
    parts = _filled(node)
    label = next(parts, None)
    if label is None or "data-as" in node.attrs or not _is_label(label):
        return None
    others = list(parts)
    if not others or any(map(_is_label, others)):
        return None
    _mark_entry(node, label)
    return label


def _is_label(node: LexborNode) -> bool:
    if node.tag not in ("div", "span", "p") or "data-as" in node.attrs:
        return False
    return next(islice(node.traverse(), 10, None), None) is None and bool(_LABEL.fullmatch(_text(node)))


def _mark_typed_number(tree: LexborHTMLParser, node: LexborNode) -> str | None:
    """Mark the number that the Official Journal types before a paragraph, and return it."""
    if (cell := node.parent) and cell.tag in ("td", "th", "li") and "data-as" not in cell.attrs:
        return None
    first = next(filter(_wording, node.traverse(include_text=True)), None)
    text = AMENDMENT_MARKER.sub("", first.text_content or "") if first else ""
    if first is None or not (number := _PARAGRAPH_NUMBER.match(text)) or _text(node) == number[1]:
        return None
    label = tree.create_node("span")
    label.insert_child(number[1])
    _mark_entry(node, label)
    first.insert_before(label)
    first.replace_with(text[number.end() :])
    return number[1]


def _deepen_under_paragraphs(parent: LexborNode, numbers: dict[int, str]) -> None:
    """Put what follows a numbered paragraph inside it, up to the next number or title."""
    depth = 0
    for node in parent.iter():
        if number := numbers.get(node.mem_id):
            depth = len(re.findall(r"\d+", number)) or depth or 1
            node.attrs["data-depth"] = str(depth)
        elif _ends_paragraph(node):
            depth = 0
        elif depth:
            node.attrs["data-depth"] = str(depth + (node.attrs.get("data-as") == "li"))


def _ends_paragraph(node: LexborNode) -> bool:
    if "data-as" in node.attrs or node.tag in ("table", "br", "a"):
        return False
    if node.tag == "div" and (first := next(_filled(node), None)) and first.is_element_node:
        node = first if first.tag == "p" else node
    return node.tag not in ("p", "div") or bool(_TITLE.fullmatch(_text(node)))
