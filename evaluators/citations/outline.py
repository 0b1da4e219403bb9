"""The parts of a decision: what leads up to a block, and which blocks are mere form."""

import re

from evaluators.citations.decision import Decision
from evaluators.document import Block
from evaluators.languages import in_any

_PRECEDING = 4
_TITLES = 3
_LEVELS = {f"h{level}": level for level in range(1, 7)}
_LETTERED = re.compile(r"[AB]\.\s?\d")
_PREAMBLE = re.compile(rf"\W*({in_any(lambda language: language.judgments.preamble)})")
_OPERATIVE = re.compile(rf"\W*{in_any(lambda language: language.judgments.operative)}", re.IGNORECASE)


def lead_up(position: int, source: Decision) -> list[Block]:
    """The block, after the headings that it stands under and the few blocks before it."""
    chosen, level, preceding, titles, lettered = [position], 7, 0, 0, False
    for earlier in range(position - 1, -1, -1):
        block = source.blocks[earlier]
        if block.kind in _LEVELS:
            if _LEVELS[block.kind] < level:
                level = _LEVELS[block.kind]
                chosen.append(earlier)
        elif level == 7:
            # Conversion leaves many headings as plain paragraphs. The Constitutional Court letters its
            # paragraphs instead: A for the parties and B for itself.
            is_title = titles < _TITLES and _looks_like_title(block)
            is_lettered = not lettered and bool(_LETTERED.match(block.text))
            if (preceding < _PRECEDING or is_title or is_lettered) and not source.is_margin(earlier):
                chosen.append(earlier)
                preceding, titles, lettered = preceding + 1, titles + is_title, lettered or is_lettered
    return [source.blocks[index] for index in reversed(chosen)]


def _looks_like_title(block: Block) -> bool:
    return block.cell is None and 2 < len(block.text) < 70 and block.text[-1] not in ".;,"


def preamble_word(block: Block) -> str:
    """Return the "Vu" or "Gelet op" that opens a paragraph of the preamble, or nothing."""
    return match[1] if (match := _PREAMBLE.match(block.text)) else ""


def is_formal(position: int, source: Decision) -> bool:
    """A heading, a margin, the "Vu" part or the operative part."""
    block = source.blocks[position]
    if block.kind in _LEVELS or preamble_word(block) or source.is_margin(position):
        return True
    return any(
        _OPERATIVE.match(earlier.text) for earlier in source.blocks[max(position - 15, 0) : position + 1]
    )
