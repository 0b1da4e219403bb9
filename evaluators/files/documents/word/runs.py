"""The text of a paragraph: its runs, fields, equations and note markers."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from html import escape
from itertools import groupby
from xml.etree.ElementTree import Element

from evaluators.files.documents.word.equations import equation_text
from evaluators.files.documents.word.package import is_on, value, whole_number
from evaluators.files.documents.word.skipped import Skipped
from evaluators.files.documents.word.styles import Styles

_CHARACTERS = {"tab": " ", "ptab": " ", "noBreakHyphen": "-"}
_SYMBOL_FONTS = {
    "Symbol": {code: chr(code) for code in b" !#%&()+,./0123456789:;<=>?[]_{|}\xb0\xb1"}
    | dict(zip(b"-m\xa3\xb3\xb4\xb7\xb8\xb9\xbb\xbe\xd2\xd3\xd4", "−µ≤≥×•÷≠≈—®©™", strict=True)),
    "Wingdings": dict(zip(b"oq\xa8x\xfd\xfe\xfb\xfc", "☐☐☐☒☒☑✗✓", strict=True)),
}
_COMPUTED_ON_DISPLAY = re.compile(r"\s*(?:AUTONUM\w*|LISTNUM|EQ|SYMBOL|MACROBUTTON|REF|SEQ|DOC\w+|=)", re.I)


@dataclass
class Line:
    """What one paragraph shows."""

    pieces: list[tuple[tuple[str, ...], str]] = field(default_factory=list)
    """HTML, with the tags to put around it."""
    wording: list[str] = field(default_factory=list)
    boxes: list[tuple[Element, bool]] = field(default_factory=list)
    """The text boxes that are anchored in it, and whether each is struck out."""

    def add(self, text: str, tags: tuple[str, ...]) -> None:
        self.pieces.append((tags, escape(text, quote=False)))
        if "del" not in tags:
            self.wording.append(text)

    def html(self) -> str:
        return "".join(
            "".join([*(f"<{t}>" for t in tags), *(p[1] for p in pieces), *(f"</{t}>" for t in tags[::-1])])
            for tags, pieces in groupby(self.pieces, key=lambda piece: piece[0])
        )


@dataclass
class _Field:
    code: str = ""
    has_value: bool = False


class Runs:
    """Reads paragraphs in order, since a field can span several."""

    def __init__(self, styles: Styles, skipped: Skipped, note: Callable[[Element, str, bool], str]) -> None:
        self._styles, self._skipped, self._note = styles, skipped, note
        self._fields: list[_Field] = []

    def read(self, parent: Element, line: Line, styles: list[Element], struck: bool) -> None:
        for node in shown(parent):
            if node.tag == "r":
                self._read_run(node, line, styles, struck)
            elif node.tag in ("oMath", "oMathPara"):
                line.add(equation_text(node), ("del",) * struck)
            elif node.tag == "fldSimple" and node.find(".//t") is None:
                self._end_field(_Field(node.get("instr", "")))
            elif not node.tag.endswith("Pr"):
                self.read(node, line, styles, struck or node.tag in ("del", "moveFrom"))

    def _read_run(self, run: Element, line: Line, styles: list[Element], struck: bool) -> None:
        look = self._styles.look(run.find("rPr"), styles)
        tags = ("del", *look.tags) if struck else look.tags
        for node in shown(run):
            if node.tag in ("fldChar", "instrText"):
                if (state := self._follow_field(node)) and not look.hidden:
                    line.add(state, tags)
            elif self._fields and not all(each.has_value for each in self._fields[-20:]):
                continue  # Part of a field's code.
            elif look.hidden:
                if node.tag == "t" and (node.text or "").strip():
                    self._skipped.add("hidden text")
            elif node.tag in ("footnoteReference", "endnoteReference"):
                own_mark = is_on(node.get("customMarkFollows"))
                marker = self._note(node, (run.findtext("t") or "*") if own_mark else "", "del" in tags)
                line.pieces.append(
                    (("del",) * ("del" in tags), f'<a role="doc-noteref">{escape(marker)}</a>')
                )
                if own_mark:
                    return
            elif node.tag == "ruby":
                for base in node.findall("rubyBase"):
                    self.read(base, line, styles, struck)
            else:
                self._read_content(node, line, tags)

    def _read_content(self, node: Element, line: Line, tags: tuple[str, ...]) -> None:
        match node.tag:
            case "t" | "delText":
                line.add(node.text or "", tags)
            case "br" | "cr":
                line.pieces.append((tags, "<br>"))
                line.wording.append(" ")
            case "sym":
                line.add(self._symbol(node.get("font", ""), int(node.get("char", "0"), 16)), tags)
            case "drawing" | "pict":
                self._read_drawing(node, line, "del" in tags)
            case "object":
                self._skipped.add("object")
            case "commentReference":
                self._skipped.add("comment")
            case tag if tag in _CHARACTERS:
                line.add(_CHARACTERS[tag], tags)

    def _symbol(self, font: str, code: int) -> str:
        if font in _SYMBOL_FONTS:
            sign = _SYMBOL_FONTS[font].get(code & 0xFF)
        else:
            sign = chr(code) if 0x20 <= code < 0xD800 else None
        if sign is None:
            self._skipped.add("symbol")
        return sign or "\N{REPLACEMENT CHARACTER}"

    def _read_drawing(self, drawing: Element, line: Line, struck: bool) -> None:
        for node in shown(drawing):
            if node.tag == "txbxContent":
                line.boxes.append((node, struck))
            elif node.tag in ("pic", "imagedata"):
                self._skipped.add("picture")
            elif node.tag in ("chart", "relIds"):
                self._skipped.add("chart")
            elif node.tag == "docPr" and node.get("descr") and not struck:
                line.pieces.append(((), f'<img alt="{escape(node.attrib["descr"])}">'))
            else:
                self._read_drawing(node, line, struck)

    def _follow_field(self, node: Element) -> str:
        """Keep track of where fields begin and end. Return a check box's or a drop-down list's state."""
        edge = node.get("fldCharType")
        if edge == "begin":
            self._fields.append(_Field())
            return _form_state(node)
        if self._fields and edge == "end":
            self._end_field(self._fields.pop())
        elif self._fields and edge == "separate":
            self._fields[-1].has_value = True
        elif self._fields:
            self._fields[-1].code = (self._fields[-1].code + (node.text or ""))[:50]
        return ""

    def _end_field(self, ended: _Field) -> None:
        if not ended.has_value and _COMPUTED_ON_DISPLAY.match(ended.code):
            self._skipped.add("field")


def _form_state(start: Element) -> str:
    if (box := start.find("ffData/checkBox")) is not None:
        checked = value(box, "checked")
        return "☒" if is_on(value(box, "default") if checked is None else checked) else "☐"
    entries = dict(enumerate(start.iterfind("ffData/ddList/listEntry")))
    chosen = whole_number(value(start, "ffData/ddList/result") or value(start, "ffData/ddList/default"), 0)
    return entries[chosen].get("val", "") if chosen in entries else ""


def shown(parent: Element) -> Iterator[Element]:
    """Yield the children. Of content that is stored for both new and old Word, take the first."""
    for node in parent:
        if node.tag != "AlternateContent":
            yield node
        elif len(node):
            yield from shown(node[0])
