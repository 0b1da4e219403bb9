"""A document written as Markdown, with its headings, lists, tables, emphasis and footnotes."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from evaluators.document import Block, Document

_SIGNS = {"em": "*", "strong": "**"}
_TITLE_WORDS = 6
_NUMBERED = re.compile(r"\(?\w{1,5}(?:\.\w{1,3})*[.)°]?")
_MARKDOWN_NUMBER = re.compile(r"\d{1,2}[.)]|\([a-z]\)")


def as_markdown(document: Document) -> str:
    """Write a footnote or an endnote as `[^1]` at its place, and as a line `[^1]: …` below the text."""
    body = [block for block in document.blocks if block.kind != "footnote"]
    notes = _notes([block for block in document.blocks if block.kind == "footnote"])
    labels = _Labels([marker for marker, _ in notes])
    parts: list[str] = []
    for table, blocks in groupby(body, lambda block: block.cell and block.cell[:1]):
        if table:
            parts.append("\n".join(_table(list(blocks), labels)))
        else:
            parts += [_paragraph(block, labels) for block in blocks]
    for (marker, blocks_of_note), label in zip(notes, labels.of_notes, strict=True):
        text = " ".join(_inline(block, labels) for block in blocks_of_note)
        parts.append(f"[^{label}]: {text}" if marker else text)
    return "\n\n".join(filter(None, parts))


class _Labels:
    """Numbers the notes. One keeps its own number, unless that is a sign or a letter or is used twice."""

    def __init__(self, markers: Sequence[str]) -> None:
        bare = [marker.strip("()[]. ") for marker in markers]
        spare = max((int(one) for one in bare if one.isdecimal() and len(one) < 9), default=0)
        self.of_notes: list[str] = []
        self._waiting: dict[str, list[str]] = {}
        for one in bare:
            own = not one or (one.isdecimal() and one not in self._waiting)
            spare += not own
            self.of_notes.append(one if own else str(spare))
            self._waiting.setdefault(one, []).append(self.of_notes[-1])

    def marker(self, words: str) -> str:
        """Return the marker for the next note of that number."""
        bare = words.strip("()[]. ")
        waiting = self._waiting.get(bare) or [bare]
        return f"[^{waiting.pop(0) if len(waiting) > 1 else waiting[0]}]"


def _notes(blocks: Sequence[Block]) -> list[tuple[str, list[Block]]]:
    """Group the blocks by note. Only a note's first paragraph has its marker."""
    notes: list[tuple[str, list[Block]]] = []
    for block in blocks:
        if block.marker or not notes:
            notes.append((block.marker, []))
        notes[-1][1].append(block)
    return notes


def _paragraph(block: Block, labels: _Labels) -> str:
    if not (text := _inline(block, labels)):
        return ""
    number = block.marker if _NUMBERED.fullmatch(block.marker) and block.marker != "o" else ""
    if re.fullmatch("h[1-6]", block.kind):
        return " ".join(filter(None, ["#" * int(block.kind[1]), number, text]))
    if block.kind == "blockquote":
        return f"> {text}"
    if block.kind == "li" or block.marker:
        # Any other number would be read as a figure or as a citation.
        bullet = number if _MARKDOWN_NUMBER.fullmatch(number) else "-"
        return f"{'   ' * max(block.depth - 1, 0)}{bullet} {text}"
    return text


def _table(blocks: Sequence[Block], labels: _Labels) -> Iterator[str]:
    rows = [list(cells) for _, cells in groupby(blocks, lambda block: block.cell)]
    for number, cells in enumerate(rows):
        texts = [_inline(cell, labels).replace("|", "\\|") for cell in cells]
        yield f"| {' | '.join(texts)} |"
        if not number and len(rows) > 1 and all(map(_is_title, cells)):
            yield "|" + "---|" * len(texts)


def _is_title(cell: Block) -> bool:
    """Few writers mark a table's header, and a sentence that is taken for one would go unchecked."""
    return cell.kind == "th" or (len(cell.text.split()) <= _TITLE_WORDS and not cell.text.endswith("."))


def _inline(block: Block, labels: _Labels) -> str:
    """Return a block's text on one line, with the signs for its emphasis and its notes."""
    inserted = [(offset, 1, labels.marker(words)) for aside, offset, words in block.asides if aside == "note"]
    for style, start, end in _emphasis(block):
        inserted += [(start, 2, _SIGNS[style]), (end, 0, _SIGNS[style])]
    pieces, done = [], 0
    for offset, _, sign in sorted(inserted, key=lambda insertion: insertion[:2]):
        pieces += [block.text[done:offset], sign]
        done = offset
    return " ".join("".join([*pieces, block.text[done:]]).split())


def _emphasis(block: Block) -> Iterator[tuple[str, int, int]]:
    """Yield the stretches as Markdown needs them: neighbours joined, and without spaces at their ends."""
    for style in _SIGNS:
        joined: list[list[int]] = []
        for start, end in sorted((start, end) for its, start, end in block.styles if its == style):
            if joined and not block.text[joined[-1][1] : start].strip():
                joined[-1][1] = max(joined[-1][1], end)
            else:
                joined.append([start, end])
        for start, end in joined:
            words = block.text[start:end]
            if words.strip():
                yield style, end - len(words.lstrip()), start + len(words.rstrip())
