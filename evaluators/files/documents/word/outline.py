"""Where a paragraph stands: whether it is a heading, and how deep it lies in lists."""

import re

from evaluators.document import Block
from evaluators.files.documents.word.numbering import Number

_LONGEST_HEADING = 25
_SHORT_HEADING = 10
_RUNS_ON = re.compile(r"[;,](?:\s+\w{1,4}(?:/\w{1,4})?)?$")
_CLOSED = re.compile(r"[.:][\s\"'’”»)\]]*$")
_DEEPEST = 20


def is_clause(text: str) -> bool:
    """Tell wording from a title. Contracts set their clauses in heading styles, to have them numbered."""
    words = re.findall(r"[^\W\d]+", text)
    if not words:
        return False
    if len(words) > _LONGEST_HEADING or (
        text.split()[0].islower() and words[0].islower() and len(words[0]) > 1
    ):
        return True
    if (ending := _RUNS_ON.search(text)) and not any(map(str.isdigit, ending[0])):
        return ending[0].islower() or len(ending[0]) == 1
    if len(words) < 3 or not _CLOSED.search(text):
        return False
    return len(words) > _SHORT_HEADING or any(w.islower() and len(w) > 3 for w in words)


def with_clause_titles(blocks: list[Block]) -> list[Block]:
    """Make a heading of a list entry such as "7. Payment" that stands above clause 7.1."""
    result, under_title = [], False
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        if block.kind.startswith("h") or (block.marker and block.depth == 1):
            under_title = following is not None and _is_title(block, following)
            if under_title:
                block = block.model_copy(update={"kind": "h2", "depth": 0})
        elif under_title and block.depth:
            block = block.model_copy(update={"depth": block.depth - 1})
        result.append(block)
    return result


def _is_title(entry: Block, following: Block) -> bool:
    if entry.kind != "li" or entry.cell or not (number := re.search(r"\d+", entry.marker)):
        return False
    short = len(entry.text.split()) <= _SHORT_HEADING and not is_clause(entry.text)
    return short and following.depth == 2 and following.marker.startswith(f"{number[0]}.")


class OpenEntries:
    """The list entries that the next paragraph may lie in, the outermost first."""

    def __init__(self) -> None:
        self._open: list[Number] = []

    def close(self) -> None:
        self._open.clear()

    def holds(self, number: Number) -> bool:
        """Say whether the number lies below an open entry of its own list, where no heading can stand."""
        return any(each.count == number.count and each.level < number.level for each in self._open)

    def enter(self, number: Number, introduced: bool) -> int:
        """Return a new entry's depth. A new list lies in an entry that leads to it or is less indented."""
        if any(each.count == number.count for each in self._open):
            own = [i for i, e in enumerate(self._open) if e.count == number.count]
            del self._open[next((i for i in own if self._open[i].level >= number.level), own[-1] + 1) :]
        elif not introduced:
            self._open = [each for each in self._open if each.indent < number.indent]
        self._open[_DEEPEST:] = []
        self._open.append(number)
        return len(self._open)

    def depth_at(self, indent: int) -> int:
        """Return the depth of a paragraph without a number."""
        return sum(0 < each.indent <= indent for each in self._open)
