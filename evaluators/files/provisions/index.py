"""A document's blocks by the references that point to them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from evaluators.document import Block, Place, Step, Unit
from evaluators.files.provisions.lines import read_lines
from evaluators.files.provisions.patterns import ANNEXES, GROUPS, PARTS, comparable, extends, roman_value
from evaluators.files.provisions.places import with_provisions
from evaluators.files.provisions.references import Reference

_ALSO_CALLED: dict[Unit, tuple[Unit, ...]] = {
    "article": ("clause",),
    "clause": ("article", "§", "section"),
    "section": ("§", "clause"),
    "§": ("clause",),
    "paragraph": ("clause",),
    "point": ("paragraph", "clause"),
    "annex": ("schedule", "appendix", "exhibit"),
    "schedule": ("annex",),
    "appendix": ("annex",),
}


@dataclass(frozen=True)
class _Entry:
    """A block under one of the headings above it, with the numbers that lead from there to the block."""

    index: int
    outer: frozenset[Step]
    numbers: tuple[str, ...]


class Provisions:
    """Looks up references in one document. Build it once, and keep it."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        self.blocks = with_provisions(blocks)
        self._indexes = {block.id: index for index, block in enumerate(self.blocks)}
        self._entries: dict[Step, list[_Entry]] = {}
        for index, block in enumerate(self.blocks):
            for at in _named(block.place):
                outer = frozenset(map(_key, block.place[:at]))
                entry = _Entry(index, outer, _numbers(block.place[at:]))
                self._entries.setdefault(_key(block.place[at]), []).append(entry)

    def resolve(self, reference: Reference, within: Block | None = None) -> list[Block]:
        """Return the provision's blocks, its points included, or nothing if the document lacks it.

        `within` is the block that holds the reference, from where "paragraph 2" is read.
        """
        found = self._find_from(reference.place, within)
        *outer, (unit, number) = reference.place
        if not found and (ends := re.fullmatch(r"(\d+)-(\d+)", number)):  # "Art. 12-14" was no single number.
            return self.resolve(Reference((*outer, (unit, ends[1])), (*outer, (unit, ends[2]))), within)
        if found and reference.last:
            last = self._find_from(reference.last, within)
            found = [i for i in range(found[0], last[-1] + 1) if self.blocks[i].place] if last else []
        return [self.blocks[index] for index in found]

    def lead_ins(self, block: Block) -> list[Block]:
        """Return the blocks that lead in to this point of a list, the outermost first."""
        index = self._indexes[block.id]
        place, found = self.blocks[index].place, []
        while index and place and place[-1][0] in ("point", "clause", "paragraph"):
            index -= 1
            before = self.blocks[index]
            if before.place and before.place[: len(place) - 1] != place[:-1]:
                break
            if before.place and before.place == place[:-1] and before.text:
                if place[-1][0] == "point" or before.text.endswith(":"):
                    found.append(before)
                place = before.place
        return found[::-1]

    def _find_from(self, place: Place, within: Block | None) -> list[int]:
        around = self.blocks[self._indexes[within.id]].place if within and place[0][0] in PARTS else ()
        nearest = range(len(around), _named(around)[-1] if around else 0, -1)
        depths = reversed(nearest) if place[0][0] == "paragraph" else nearest
        return next(filter(None, (self._find(around[:depth] + place) for depth in depths)), self._find(place))

    def _find(self, place: Place) -> list[int]:
        at = _named(place)[-1]
        unit, number = place[at]
        outer = set(map(_key, place[:at]))
        keys = (_key((each, number)) for each in (unit, *_ALSO_CALLED.get(unit, ())))
        entries = next((self._entries[key] for key in keys if key in self._entries), [])
        if not number and not entries:  # "The Annex" is the only one, whatever its number.
            annexes = [key for key in self._entries if key[0] == unit]
            entries = self._entries[annexes[0]] if len(annexes) == 1 else []
        entries = [entry for entry in entries if outer <= entry.outer]
        # An annex may have an Article 1 of its own, which is meant only if the annex is named.
        entries = [e for e in entries if not any(u in ANNEXES for u, _ in e.outer - outer)] or entries
        depth = 0
        for end in range(at + 1, len(place) + 1):
            unit, number = place[end - 1]
            wanted = _numbers(place[at:end])
            unnumbered = unit == "paragraph" and end > at + 1 and not self._has_paragraphs(entries, depth)
            if number.isdecimal() and (unit == "subparagraph" or unnumbered):
                entries = self._subparagraph(entries, depth, int(number))
                place = (*place[: end - 1], ("subparagraph", number), *place[end:])
            else:
                entries = [entry for entry in entries if entry.numbers[: len(wanted)] == wanted]
                depth = len(wanted)
        return [entry.index for entry in entries]

    def _has_paragraphs(self, entries: list[_Entry], depth: int) -> bool:
        return any(
            entry.numbers[depth : depth + 1] and entry.numbers[depth][0].isdigit() for entry in entries
        )

    def _subparagraph(self, entries: list[_Entry], depth: int, number: int) -> list[_Entry]:
        """Count the unnumbered paragraphs, each with its list. Headings and titles don't count."""
        lines = read_lines([self.blocks[entry.index] for entry in entries])
        titles = len(list(takewhile(lambda line: line.is_title, lines[:-1])))
        found, count = [], 0
        for entry, line in list(zip(entries, lines, strict=True))[titles:]:
            own = len(entry.numbers) == depth and line.text and line.block.marker != "•"
            count += bool(own and not (count and line.text[0].islower()))
            if count == number:
                found.append(entry)
        return found


def _named(place: Place) -> list[int]:
    """Return the steps that a reference can start from: headings, or else the outermost number."""
    return [
        at
        for at, (unit, number) in enumerate(place)
        if (unit not in PARTS or at == 0 or (unit == "paragraph" and _only_groups(place[:at])))
        and not (at and unit == place[at - 1][0] == "clause" and "." in number)
    ]


def _only_groups(place: Place) -> bool:
    return all(unit in GROUPS for unit, _ in place) and place[-1][0] != "section"


def _key(step: Step) -> Step:
    unit, number = step
    first = number.partition(".")[0]
    return unit, str(roman_value(first) or comparable(first))


def _numbers(place: Place) -> tuple[str, ...]:
    """List the numbers under a heading's first, so that 5.1.b, 5(1)(b) and 5 lid 1 onder b are the same."""
    (unit, before), *steps = place
    numbers = before.split(".")[1:]
    before = "" if unit in ANNEXES else before
    for unit, number in steps:
        if unit in ("paragraph", "point", "clause") or (unit == "subparagraph" and not number.isdecimal()):
            numbers += number.split(".")[before.count(".") + 1 if extends(number, before) else 0 :]
            before = number
        elif unit not in (*PARTS, *GROUPS):
            return (*numbers, unit)  # What lies in an article is not reached by its chapter's numbers.
    return tuple(map(comparable, numbers))
