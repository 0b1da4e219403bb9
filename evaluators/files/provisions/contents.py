"""Tables of contents, which repeat a document's numbers without being its provisions."""

import re
from collections.abc import Hashable
from itertools import groupby

from evaluators.files.provisions.lines import Line
from evaluators.files.provisions.patterns import GROUPS

_LEADER = re.compile(r"(?:(?:\.\s?){4}|…{2}|\t)\s*\d{1,4}$")
_FEWEST_ENTRIES = 2


def in_contents(lines: list[Line]) -> set[int]:
    """Find the lines that lead to a page number, and runs of titles whose numbers come again later."""
    found = {index for index, line in enumerate(lines) if _LEADER.search(line.block.text[-20:])}
    entries = [_entry(line) for line in lines]
    last = {entry: index for index, entry in enumerate(entries)}
    for is_title, run in groupby(range(len(lines)), key=lambda index: lines[index].is_title):
        numbered = [index for index in run if entries[index]] if is_title else []
        # The text may follow at once, starting over with the first entry.
        end = next((at for at, i in enumerate(numbered) if at and entries[i] == entries[numbered[0]]), None)
        listed = numbered[:end]
        repeated = [index for index in listed if last[entries[index]] > listed[-1]]
        provisions = [index for index in repeated if not _is_group(lines[index])]
        if len(provisions) >= _FEWEST_ENTRIES and len(repeated) * 2 > len(listed):
            found.update(range(listed[0], repeated[-1] + 1))
    return found


def _entry(line: Line) -> Hashable:
    if line.quoted or line.heading:
        return None if line.quoted else line.heading
    number = line.markers[0].rstrip(".") if line.markers else line.bare
    words = line.text.removeprefix(line.bare).lower().split()
    return (number, words[0].rstrip(".")) if number[:1].isdigit() and words else None


def _is_group(line: Line) -> bool:
    return line.heading is not None and line.heading[0] in GROUPS and line.heading[0] != "section"
