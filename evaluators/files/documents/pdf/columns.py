"""The reading order of a page's rows."""

from collections import Counter
from itertools import groupby, pairwise

from evaluators.files.documents.pdf.lines import rows_of
from evaluators.files.documents.pdf.page import Row, Run

_GUTTER = 0.7
"""The least gap between columns, in font sizes."""
_TRIES = 6
_LONG = 18
"""The least characters in a line of running text."""


def columns_of(rows: list[Row], depth: int = 0) -> list[list[Row]]:
    """Cut rows into columns, in the order in which they are read. Text across the page is a column too."""
    if len(rows) < 2 or depth > 8:
        return [rows] if rows else []
    best: tuple[int, int, int, list[list[Run]]] | None = None
    for gutter in _gutters(rows):
        crossing = [index for index, row in enumerate(rows) if _crosses(row, gutter)]
        for above, end in pairwise([-1, *crossing, len(rows)]):
            found = _parts(rows[above + 1 : end], gutter) if end - above > 2 else None
            if found and (not best or found[0] > best[0]):
                best = found[0], above + 1, end, found[1]
    if not best:
        return [rows]
    _, start, end, parts = best
    pieces = [rows[:start], *map(rows_of, parts), rows[end:]]
    return [column for piece in pieces for column in columns_of(piece, depth + 1)]


def _gutters(rows: list[Row]) -> list[float]:
    """Return where a column may begin: the places at which most text starts after a gap, leftmost first."""
    left, right = min(row[0].left for row in rows), max(row[-1].right for row in rows)
    starts = [row[0].left for row in rows]
    starts += [b.left for row in rows for a, b in pairwise(row) if b.left - a.right > _GUTTER * b.size]
    counts = Counter(int(start) for start in starts if 0.15 < (start - left) / (right - left or 1) < 0.85)
    likely = {start for start, _ in counts.most_common(_TRIES)}
    return sorted(likely | {start for start in counts if any(0 < other - start < 60 for other in likely)})


def _crosses(row: Row, gutter: float) -> bool:
    """Tell whether a row is set across the gutter. One word that is too long for its column is not."""
    return any(
        _is_left(run, gutter)
        and run.right > gutter - _GUTTER * run.size
        and (" " in run.text or run.left > gutter - 10 * run.size or run.right > gutter + 4 * run.size)
        for run in row
    )


def _parts(band: list[Row], gutter: float) -> tuple[int, list[list[Run]]] | None:
    """Return the weight of the evidence that a band has two sides, and its parts in reading order."""
    left = [part for row in band if (part := [run for run in row if _is_left(run, gutter)])]
    right = [part for row in band if (part := [run for run in row if not _is_left(run, gutter)])]
    if len(left) < 2 or not right:
        return None
    size, top, bottom = left[0][0].size, left[0][0].baseline, left[-1][0].baseline
    if top > right[-1][0].baseline + size or right[0][0].baseline > bottom + size:
        return None
    sides = [[run for row in side for run in row] for side in (left, right)]
    drawn = sorted(sides[0] + sides[1], key=lambda run: run.order)
    parts = [list(part) for _, part in groupby(drawn, key=lambda run: _is_left(run, gutter))]
    wide = gutter - max(row[-1].right for row in left) > 2 * size
    in_turn = len(parts) == 2 and right[0][0].baseline < bottom - 1
    # The spaces of justified text can line up for a row or two.
    if (in_turn or wide or len(right) > 2) and _is_prose(left, right, gutter):
        return len(band), sides
    cells = (_are_cells(one, other) for one, other in pairwise(parts) if _is_left(one[0], gutter))
    return (1, parts) if any(cells) else None


def _is_left(run: Run, gutter: float) -> bool:
    return run.left < gutter - 1.5


def _are_cells(first: list[Run], second: list[Run]) -> bool:
    """Tell whether words on several lines were drawn first, and then the running text beside them."""
    if second[0].baseline >= first[-1].baseline - first[-1].size / 2:
        return False
    return _letters(first) >= 5 * len(rows_of(first)) and max(map(_letters, rows_of(second))) >= _LONG


def _is_prose(left: list[Row], right: list[Row], gutter: float) -> bool:
    """Tell two columns of running text from a table without lines."""
    start, end = min(row[0].left for row in left), max(row[-1].right for row in right)
    full = sum(_letters(row) >= _LONG and row[-1].right > gutter - 0.45 * (gutter - start) for row in left)
    long = sum(_letters(row) >= _LONG for row in right)
    if full < max(2, 0.4 * len(left)) or long < 0.4 * len(right) or gutter - start < 0.4 * (end - gutter):
        return False
    runs_on = any(row[0].text[0].islower() for row in left[1:])
    return runs_on or all(row[-1].text[-1] in ".;" for row in left)


def _letters(row: Row) -> int:
    return sum(len(run.text) for run in row)
