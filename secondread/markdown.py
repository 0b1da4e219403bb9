"""A model's Markdown as people read it. The result is plain data, and none of the text becomes markup."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import TypeVar

from pydantic import BaseModel

from evaluators.text import markdown
from evaluators.text.words import Range

Value = TypeVar("Value")

_BETWEEN_CELLS = re.compile(r"\s*(?<!\\)\|\s*")
_MARKER = re.compile(r"\[(\^?).+\]")


class Piece(BaseModel):
    """A stretch of a line that looks the same throughout."""

    text: str
    item: int | None
    """The key of the item that it is part of."""
    style: str | None
    differs: bool


class Line(BaseModel):
    kind: markdown.Kind
    depth: int
    marker: str
    cells: list[list[Piece]]
    """A line that is no row of a table has one cell."""


def laid_out(
    text: str, items: Mapping[int, Range], differs: Sequence[Range] = (), *, markers: bool = False
) -> list[Line]:
    """Cut a text into lines and pieces, without its signs. `items` maps each item's key to its place."""
    owners = _by_offset(text, [(key, *span) for key, span in items.items()])
    styles = _by_offset(text, markdown.styles(text))
    differing = _by_offset(text, [(True, *span) for span in differs])
    hidden = _hidden(text, markers)

    def pieces(start: int, end: int) -> list[Piece]:
        shown = (at for at in range(start, end) if not hidden[at] and not text.startswith("\\|", at))
        return [
            Piece(text="".join(text[at] for at in offsets), item=item, style=style, differs=bool(differs))
            for (item, style, differs), offsets in groupby(
                shown, lambda at: (owners[at], styles[at], differing[at])
            )
        ]

    def cells(line: markdown.Line) -> list[Range]:
        return markdown.cells(text, line) if line.kind in ("header", "row") else [(line.start, line.end)]

    return [
        Line(kind=line.kind, depth=line.depth, marker=line.marker, cells=[pieces(*c) for c in cells(line)])
        for line in markdown.lines(text)
    ]


def plain(statement: str, *, markers: bool = False) -> str:
    """Return one statement without its signs of emphasis, and with dots between the cells of a row."""
    hidden = _hidden(statement, markers)
    shown = "".join(character for character, sign in zip(statement, hidden, strict=True) if not sign)
    return " · ".join(filter(None, _BETWEEN_CELLS.split(shown))).replace("\\|", "|")


def _hidden(text: str, markers: bool) -> list[bool | None]:
    """Say of each character whether it is a sign. With `markers`, [1] stays and [^1] reads as [1]."""
    signs = []
    for start, end in markdown.signs(text):
        marker = _MARKER.fullmatch(text, start, end) if markers else None
        signs.append((True, *(marker.span(1) if marker else (start, end))))
    return _by_offset(text, signs)


def _by_offset(text: str, stretches: Sequence[tuple[Value, int, int]]) -> list[Value | None]:
    found: list[Value | None] = [None] * len(text)
    for value, start, end in stretches:
        found[start:end] = [value] * len(text[start:end])
    return found
