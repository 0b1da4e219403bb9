"""A Word document's paragraphs, tables and notes as the HTML that the page reader knows."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from html import escape
from xml.etree.ElementTree import Element

from evaluators.files.documents.limits import check_blocks
from evaluators.files.documents.word.numbering import Number, Numbering, indent
from evaluators.files.documents.word.outline import OpenEntries, is_clause
from evaluators.files.documents.word.package import Package, is_on, value, whole_number
from evaluators.files.documents.word.runs import Line, Runs, shown
from evaluators.files.documents.word.skipped import Skipped
from evaluators.files.documents.word.styles import Styles, heading_level, inherited, style_name

_NOTE_FORMATS = {"footnote": "decimal", "endnote": "lowerRoman"}


class Body:
    def __init__(self, package: Package) -> None:
        self.skipped = Skipped()
        self._package = package
        self._styles = Styles(package.part("styles"))
        self._numbering = Numbering(package.part("numbering"), self._styles, self.skipped)
        self._runs = Runs(self._styles, self.skipped, self._note_marker)
        self._entries = OpenEntries()
        self._introduced = False
        self._paragraphs = 0
        settings = [*package.document.findall("body/sectPr"), package.part("settings")]
        self._note_rules = {kind: _note_rule(kind, settings) for kind in _NOTE_FORMATS}
        self._note_counts: Counter[str] = Counter()
        self._notes: dict[tuple[str, str | None], tuple[str, bool]] = {}
        """By kind and id: the marker, and whether it is struck out."""

    def html(self) -> str:
        margins = (part for kind in ("header", "footer") for part in self._package.parts(kind))
        if any(sign.isalpha() for part in margins for text in part.iter("t") for sign in text.text or ""):
            self.skipped.add("header")
        return "".join([*self._blocks(self._package.document, False), *self._note_blocks()])

    def _blocks(self, parent: Element, struck: bool) -> Iterator[str]:
        line = Line()
        nodes = list(_within(parent, ("p", "tbl", "altChunk"), struck))
        for (node, deleted), following in zip(nodes, [*nodes[1:], None], strict=False):
            if node.tag == "altChunk":
                self.skipped.add("object")
            elif node.tag == "tbl":
                yield from self._table(node, deleted)
            else:
                styles = self._styles.of(node)
                self._runs.read(node, line, styles, deleted)
                # Once its mark is deleted, what is left of a paragraph belongs to the next.
                if _has_lost_mark(node) and any(line.wording) and following and following[0].tag == "p":
                    continue
                yield self._paragraph(node, styles, line, deleted)
                for box, box_struck in line.boxes:
                    yield from self._blocks(box, box_struck)
                line = Line()

    def _table(self, table: Element, struck: bool) -> Iterator[str]:
        yield "<table>"
        for row, deleted in _within(table, ("tr",), struck):
            tag = "th" if is_on(value(row, "trPr/tblHeader")) else "td"
            yield "<tr>"
            for cell, gone in _within(row, ("tc",), deleted or row.find("trPr/del") is not None):
                yield f"<{tag}>{''.join(self._blocks(cell, gone))}</{tag}>"
            yield "</tr>"
        yield "</table>"

    def _paragraph(self, paragraph: Element, styles: list[Element], line: Line, struck: bool) -> str:
        wording, html = "".join(line.wording).strip(), line.html()
        if not html and paragraph.find("pPr/sectPr") is not None:
            return ""  # Word shows only the section break, and gives it no number.
        gone = struck or (_has_lost_mark(paragraph) and not wording)
        number = None if gone else self._numbering.count(paragraph, styles)
        if style_name(styles).startswith("toc "):
            self.skipped.add("contents")
            return ""
        hidden = self._styles.look(paragraph.find("pPr/rPr"), styles).hidden
        marker = number.marker if number and (html or not (hidden or number.marker == "•")) else ""
        if not html.strip() and not marker:
            return ""
        self._paragraphs += 1
        check_blocks(self._paragraphs)
        kind, depth = self._place(paragraph, styles, number if marker else None, wording)
        self._introduced = wording.endswith(":")
        read_as = f' data-as="{kind}"' if kind != "p" else ""
        label = f'<span data-as="marker">{escape(marker)}</span>' if marker else ""
        return f"<p{read_as}{f' data-depth={depth}' if depth else ''}>{label}{html}</p>"

    def _place(
        self, paragraph: Element, styles: list[Element], number: Number | None, wording: str
    ) -> tuple[str, int]:
        """Return the paragraph's kind of block and its depth."""
        level, name = heading_level(paragraph, styles), style_name(styles)
        in_clause = number is not None and self._entries.holds(number)
        if level and (name == "title" or not (in_clause or is_clause(wording))):
            self._entries.close()
            return f"h{level}", 0
        if number is None:
            depth = self._entries.depth_at(indent([paragraph, *styles]) or 0)
            return "caption" if name == "caption" else "p", depth
        own = indent([paragraph])
        return "li", self._entries.enter(
            number if own is None else replace(number, indent=own), self._introduced
        )

    def _note_marker(self, reference: Element, own_mark: str, struck: bool) -> str:
        kind = reference.tag.removesuffix("Reference")
        start, format = self._note_rules[kind]
        marker = own_mark.strip() or self._numbering.written(start + self._note_counts[kind], format)
        self._note_counts[kind] += not own_mark
        self._notes.setdefault((kind, reference.get("id")), (marker, struck))
        return marker

    def _note_blocks(self) -> Iterator[str]:
        for kind in _NOTE_FORMATS:
            notes = {note.get("id"): note for note in self._package.part(f"{kind}s")}
            for (its_kind, note_id), (marker, struck) in list(self._notes.items()):
                if its_kind == kind and note_id in notes:
                    self._entries.close()
                    yield f'<div data-as="footnote"><span data-as="marker">{escape(marker)}</span>'
                    yield from self._blocks(notes[note_id], struck)
                    yield "</div>"


def _within(parent: Element, tags: tuple[str, ...], struck: bool) -> Iterator[tuple[Element, bool]]:
    """Yield these children, also from within content controls, and whether a tracked change deletes each."""
    for node in shown(parent):
        if node.tag in tags:
            yield node, struck
        elif not node.tag.endswith("Pr"):
            yield from _within(node, tags, struck or node.tag in ("del", "moveFrom"))


def _has_lost_mark(paragraph: Element) -> bool:
    return any(change.tag in ("del", "moveFrom") for change in paragraph.iterfind("pPr/rPr/*"))


def _note_rule(kind: str, settings: list[Element]) -> tuple[int, str]:
    start = whole_number(inherited(settings, f"{kind}Pr/numStart"), 1)
    return start, inherited(settings, f"{kind}Pr/numFmt") or _NOTE_FORMATS[kind]
