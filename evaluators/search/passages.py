"""A source cut into passages that stand on their own: a list entry keeps its lead-in, a cell its row."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from evaluators.document import Block, Span
from evaluators.languages import in_any
from evaluators.search.excerpt import Piece
from evaluators.text.folding import fold
from evaluators.text.sentences import sentence_spans
from evaluators.text.words import Range

_LONG = 420
"""A sentence of more characters is cut into its clauses."""
_LONGEST = 700
_LEAD_IN = 220
_NUMBER = r"(?:\(?(?:[a-z]|[ivx]{1,4}|\d{1,2})\)|\d{1,2}°)"
_MARKER = rf"(?:{_NUMBER}|(?:[a-z]|[ivx]{{1,4}})\.|\d{{1,2}}(?:\.\d{{1,2}})+\.?|\d{{1,2}}\.|[-–•·*/])\s"
_ENTRY = re.compile(_MARKER, re.IGNORECASE)
_SMALL_WORD = in_any(lambda language: "|".join(language.vocabulary.stop_words.split()))
_TITLE = rf"^(?![^\n]{{0,45}} {_SMALL_WORD}\n)[A-Z\d#][^\n]{{0,45}}\n(?=[A-Z])"
# A line break alone may only wrap a sentence. It counts after a colon or a short title, and before a marker.
_LINE = re.compile(rf"(?<=[:;|])[ \t\r]*\n|\n(?=[ \t]*{_MARKER})|{_TITLE}", re.M)
_JOINT = in_any(lambda language: language.grammar.joint)
_CLAUSE = re.compile(rf";\s(?:{_JOINT}\s)?|(?:[:,]|(?<!\d\)\s)\b{_JOINT})\s(?={_NUMBER}\s)")
_PARAGRAPH = re.compile(r"\(\d+[a-z]?\)\s[A-ZÀ-Ý]")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")


@dataclass(frozen=True)
class Passage:
    spans: tuple[Span, ...]
    """One, or the cells of a table's row."""
    text: str
    pieces: tuple[Piece, ...] = field(compare=False)
    lead: "Passage | None" = None
    """The words that introduce the list that it is in, or its table's first row."""

    @property
    def sentence(self) -> str:
        """The whole sentence that it is a part of, as far as that stands on one line."""
        if len(self.pieces) > 1:
            return self.text
        text, own = self.pieces[0].block.text, self.pieces[0]
        around = next(((a, b) for a, b in sentence_spans(text) if a <= own.start < b), (own.start, own.end))
        line = next(((a, b) for a, b in _cut(text, around, _LINE) if a <= own.start < b), around)
        return " ".join(text[slice(*line)].split())

    @property
    def reading(self) -> str:
        """The text after the end of its lead-in."""
        if self.lead is None:
            return self.text
        lead = self.lead.text
        return f"{lead if len(lead) <= _LEAD_IN else lead[-_LEAD_IN:].partition(' ')[2]} {self.text}"


def passages(blocks: Sequence[Block]) -> list[Passage]:
    found: list[Passage] = []
    headers: dict[int, Passage] = {}
    lead: Passage | None = None
    for cell, group in groupby(blocks, key=lambda block: block.cell):
        neighbours = [block for block in group if block.text.strip()]
        if cell and neighbours and sum(len(block.text) for block in neighbours) <= _LONGEST:
            text = " | ".join(block.text for block in neighbours)
            pieces = tuple(Piece(block, 0, len(block.text)) for block in neighbours)
            found.append(Passage(tuple(map(Span.whole, neighbours)), text, pieces, headers.get(cell[0])))
            headers.setdefault(cell[0], found[-1])
            continue
        for block in neighbours:
            for number, (start, end) in enumerate(_pieces(block.text)):
                text = " ".join(block.text[start:end].split())
                listed = bool(_ENTRY.match(text)) or (number == 0 and block.kind == "li")
                if found and _introduces(found[-1], text, listed) and not _within(found[-1], lead):
                    lead = found[-1]
                elif (
                    not (listed or text[0].islower())
                    or (found and _closes(found[-1].text, text, block.marker * (number == 0)))
                    or (lead and number == 0 and _is_beside(block, lead.pieces[0].block))
                ):
                    lead = None
                span = Span(block=block.id, start=start, end=end)
                found.append(Passage((span,), text, (Piece(block, start, end),), lead))
    return found


def plain(text: str) -> str:
    """Fold a passage's case and spacing, and drop its closing punctuation."""
    return fold(text).casefold().rstrip(".;,! ")


def _introduces(previous: Passage, text: str, listed: bool) -> bool:
    """Without a colon, only an unfinished sentence introduces a list. A title does not."""
    if previous.text.endswith(":"):
        return True
    opens_sentence = _ENTRY.sub("", text, 1)[:1].isupper() or previous.pieces[0].block.kind.startswith("h")
    return listed and previous.text[-1] not in ".;!?" and len(previous.text) > 45 and not opens_sentence


def _within(previous: Passage, lead: Passage | None) -> bool:
    """An entry that ends in "and" or a comma is followed by its sibling, not by a list of its own."""
    return lead is not None and previous.lead is lead and not previous.text.endswith(":")


def _closes(previous: str, text: str, marker: str) -> bool:
    """Tell the next numbered paragraph, after a list has come to its full stop."""
    return previous.endswith(".") and bool(
        re.match(r"\d+\.", text) or _PARAGRAPH.match(f"{marker} {text}".lstrip())
    )


def _is_beside(block: Block, lead: Block) -> bool:
    """Tell the next numbered paragraph from a point under the lead-in's paragraph."""
    numbered = (
        block.marker[:1].isdigit() and lead.marker[:1].isdigit() and block.marker[-1] == lead.marker[-1]
    )
    return block.depth < lead.depth or (numbered and block.depth == lead.depth)


def _pieces(text: str) -> Iterator[Range]:
    for sentence in sentence_spans(text):
        for line in _cut(text, sentence, _LINE):
            for clause in _cut(text, line, _CLAUSE) if line[1] - line[0] > _LONG else [line]:
                yield from _bounded(text, *clause)


def _cut(text: str, within: Range, boundary: re.Pattern[str]) -> list[Range]:
    cuts = [within[0], *(match.end() for match in boundary.finditer(text, *within)), within[1]]
    return [
        _trimmed(text, start, end)
        for start, end in pairwise(cuts)
        if _LETTER_OR_DIGIT.search(text, start, end)
    ]


def _bounded(text: str, start: int, end: int) -> Iterator[Range]:
    while end - start > _LONGEST:
        low, high = start + _LONGEST // 3, start + _LONGEST * 2 // 3
        cut = text.rfind(", ", low, high) + 1 or text.rfind(" ", low, high) + 1 or high
        if text[start:cut].strip():
            yield _trimmed(text, start, cut)
        start = cut
    yield _trimmed(text, start, end)


def _trimmed(text: str, start: int, end: int) -> Range:
    piece = text[start:end]
    return end - len(piece.lstrip()), start + len(piece.rstrip())
