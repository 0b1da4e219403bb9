"""Running heads and feet, page numbers and filing stamps."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from evaluators.files.documents.layout import HEADING
from evaluators.files.documents.pdf.lines import main_run, row_text
from evaluators.files.documents.pdf.page import EDGE, Page, Row

_BAND = 0.25
"""The share of a page's height, at its top and at its foot, in which they are looked for."""
_RIM = 0.07
"""Nearer to the edge than this, a repeated row goes whatever it looks like."""
_MOST_ROWS = 5
_DIGITS = re.compile(r"\d{1,9}")
_PAGE = r"(?i:page|pagina|seite|blz\.|p\.) ?"
_OF_PAGES = r" ?(?:/|[a-z]{2,3}) ?\d{1,4}"
_PAGE_NUMBER = re.compile(rf"[-–—\[ ]*(?:{_PAGE})?(?:\d{{1,4}}(?:{_OF_PAGES})?|[ivx]{{1,5}})[-–—\] ]*")
_PAGE_OF = re.compile(rf"{_PAGE}\d{{1,4}}{_OF_PAGES}")


@dataclass(slots=True)
class _Candidate:
    row: Row
    page: Page
    text: str
    side: int
    """1 at the top, -1 at the foot."""
    edge: float
    """Its distance from that edge."""
    size: float
    apart: bool
    """More than a line's space lies between it and the next row inwards."""
    repeated: bool = False


def without_running_heads(pages: list[Page], rows: list[list[Row]], body: float) -> list[list[Row]]:
    """Peel rows off each page's top and foot for as long as they are not wording."""
    stacks = [list(_candidates(p, r, side)) for p, r in zip(pages, rows, strict=True) for side in (1, -1)]
    alike = defaultdict(list)
    for stack in stacks:
        for candidate in stack:
            alike[candidate.side, _DIGITS.sub("0", candidate.text).replace(" ", "")].append(candidate)
    for group in alike.values():
        for index, one in enumerate(group):
            for other in group[index + 1 : index + 4]:
                if _repeats(one, other, len(group) >= max(3, 0.6 * len(pages))):
                    one.repeated = other.repeated = True
    places: dict[tuple[int, int, int], set[int]] = defaultdict(set)
    for stack in stacks:
        for candidate in _peeled(stack, body, {}):
            places[_place(candidate)].add(candidate.page.number)
    gone = {id(candidate.row) for stack in stacks for candidate in _peeled(stack, body, places)}
    kept = [[row for row in page if id(row) not in gone] for page in rows]
    return kept if any(kept) or any(page.scanned for page in pages) else rows


def _candidates(page: Page, rows: list[Row], side: int) -> Iterator[_Candidate]:
    rows = rows[::side]
    mains = [main_run(row) for row in rows]
    steps = [abs(b.baseline - a.baseline) for a, b in pairwise(mains)]
    usual = sorted(steps)[len(steps) // 3] if len(steps) > 4 else 0
    for row, main, step in zip(rows[:_MOST_ROWS], mains, [*steps, page.height], strict=False):
        edge = main.baseline if side > 0 else page.height - main.baseline
        is_note = side < 0 and row[0].baseline < main.baseline - 0.12 * main.size and row[0].size < main.size
        if edge > _BAND * page.height or (is_note and len(row[0].text) < 4):
            return
        apart = step > max(1.25 * usual, 1.6 * main.size)
        yield _Candidate(row, page, row_text(row), side, edge, main.size, apart)


def _repeats(one: _Candidate, other: _Candidate, on_most_pages: bool) -> bool:
    """Tell whether two rows of like words stand in one place and differ only by the page's number."""
    pages = other.page.number - one.page.number
    if not pages or abs(one.edge - other.edge) > (15 if one.page.recognised else 3):
        return False
    numbers = zip(_DIGITS.findall(one.text), _DIGITS.findall(other.text), strict=False)
    steps = {int(b) - int(a) for a, b in numbers} - {0}
    if steps and HEADING.fullmatch(one.text):
        return False
    return steps <= {pages} and (pages <= 2 or on_most_pages)


def _peeled(
    stack: list[_Candidate], body: float, places: dict[tuple[int, int, int], set[int]]
) -> list[_Candidate]:
    """Return the outer rows that go. The innermost of them has to look unlike a line of the body."""
    count = 0
    for index, candidate in enumerate(stack):
        other_size = abs(candidate.size - body) > 0.5
        known = len(places.get(_place(candidate), ())) > 1 and (candidate.apart or other_size)
        share = candidate.edge / candidate.page.height
        unlike = other_size or share < _RIM or (candidate.apart and candidate.text[-1] not in ".:;,")
        if _numbers_page(candidate) or ((candidate.repeated or known) and unlike):
            count = index + 1
        elif not (candidate.repeated or (share < EDGE and (other_size or candidate.page.recognised))):
            break
    return stack[:count]


def _numbers_page(candidate: _Candidate) -> bool:
    in_margin = candidate.edge < EDGE * candidate.page.height
    if _PAGE_NUMBER.fullmatch(candidate.text):
        return (
            candidate.apart
            or candidate.repeated
            or (in_margin and candidate.text == str(candidate.page.number))
        )
    if not (in_margin and candidate.apart):
        return False
    last = candidate.row[-1]
    alone = len(candidate.row) > 1 and last.left - candidate.row[-2].right > 2 * last.size
    stamp = _PAGE_OF.search(candidate.text)
    return bool(stamp and candidate.text[-1] != ".") or (alone and last.text == str(candidate.page.number))


def _place(candidate: _Candidate) -> tuple[int, int, int]:
    return candidate.side, round(candidate.edge / 2), round(candidate.size)
