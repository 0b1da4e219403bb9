"""Finds the blocks that a pinpoint names in an authority, or tells that it has no such place."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from evaluators.answers.authorities.authority import Authority
from evaluators.answers.citing.written import Onward
from evaluators.document import Block, Place
from evaluators.files.provisions import Reference
from evaluators.text.sentences import sentence_spans

_STAR_PAGE = re.compile(r"\*(\d{1,5})\b")
_SAME_RANK = ({"article", "§", "clause"}, {"annex", "schedule", "appendix", "exhibit"})


@dataclass
class Located:
    blocks: list[Block] = field(default_factory=list)
    absent: list[Place] = field(default_factory=list)
    """The authority is numbered in this way, and has no such number."""
    unknown: list[Place] = field(default_factory=list)
    """The authority isn't numbered in this way, so the place may exist all the same."""


def locate(references: Sequence[Reference], authority: Authority) -> Located:
    located = Located()
    for reference in references:
        if authority.identity.is_case:
            last = reference.last and _in_a_judgment(reference.last)
            reference = replace(reference, place=_in_a_judgment(reference.place), last=last)
        resolve = authority.provisions.numbering.resolve
        blocks = resolve(reference) or resolve(Reference(reference.place))
        located.blocks += [block for block in blocks if block.text]
        unit, number = reference.place[-1]
        if not blocks:
            _add_missing(reference.place, authority, located)
        elif reference.last and not (isinstance(reference, Onward) or resolve(Reference(reference.last))):
            _add_missing(reference.last, authority, located)
        elif unit == "sentence" and number.isdecimal() and not reference.last:
            count = sum(len(sentence_spans(block.text)) for block in blocks)
            located.unknown += [reference.place] if int(number) > count else []
    located.blocks = list({block.id: block for block in located.blocks}.values())
    return located


def on_pages(pages: Sequence[int], authority: Authority) -> Located:
    """Find the pages of a law report by their marks in the text, such as *447."""
    found, page = [], None
    for block in authority.blocks:
        starting = [int(number) for number in _STAR_PAGE.findall(block.text)]
        found += [block] if not {page, *starting}.isdisjoint(pages) else []
        page = starting[-1] if starting else page
    return Located(found, unknown=[] if found else [()])


def _in_a_judgment(place: Place) -> Place:
    """A judgment's paragraph may be called a point or a §."""
    (unit, number), *inner = place
    return (("paragraph", number), *inner) if unit in ("§", "point") else place


def _add_missing(place: Place, authority: Authority, located: Located) -> None:
    resolve = authority.provisions.numbering.resolve
    depth = next((n for n in reversed(range(1, len(place))) if resolve(Reference(place[:n]))), 0)
    unit, number = place[depth]
    can_lack = not (authority.document.unread_pages or authority.is_excerpt)
    if depth == 0:
        rank = next((units for units in _SAME_RANK if unit in units), {unit})
        numbered = bool(rank & authority.units) and bool(number)
        (located.absent if numbered and can_lack else located.unknown).append(place)
        return
    around = [block for block in resolve(Reference(place[:depth])) if block.text]
    # The points of a list may stand within one paragraph, and a lone ruling has no number.
    in_the_text = re.compile(rf"(?:^|[\s(]){re.escape(number)}[.)°]\s")
    is_ruling = place[0][0] == "ruling"
    if (is_ruling and number == "1") or any(in_the_text.search(block.text) for block in around):
        located.blocks += around
    elif is_ruling or unit not in ("paragraph", "point"):  # A copy may run subparagraphs together.
        located.blocks += around
        located.unknown.append(place)
    elif can_lack:
        located.absent.append(place[: depth + 1])
    else:
        located.unknown.append(place)
