"""Tables, told by their ruled lines."""

from bisect import bisect
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

import numpy as np

from evaluators.files.documents.pdf.page import Page, Rule, Run

_NEAR = 4.0
"""Lines that are closer than this touch, or are one double line."""
_OPEN_ROW = 40
"""How far a first or last row without an outer line may reach."""
_MOST_RULES = 2_000
"""More lines than this in one direction make an illustration."""


def with_tables(page: Page) -> list[Run]:
    """Return the page's runs, with one run for each table in place of those inside it."""
    runs = page.runs
    for level, upright in _grids(_joined(page.level_rules), _joined(page.upright_rules)):
        top = max(level[0].at - _OPEN_ROW, min(rule.start for rule in upright))
        bottom = min(level[-1].at + _OPEN_ROW, max(rule.end for rule in upright))
        heights = _distinct([top, bottom, *(rule.at for rule in level)])
        left, right = min(rule.start for rule in level), max(rule.end for rule in level)
        walls = [
            _distinct([left, right, *(rule.at for rule in upright if rule.start < (a + b) / 2 < rule.end)])
            for a, b in pairwise(heights)
        ]
        cells: list[list[list[Run]]] = [[[] for _ in row[1:]] for row in walls]
        inside, outside = [], []
        for run in runs:
            x, row = (run.left + run.right) / 2, bisect(heights, run.baseline - run.size / 3) - 1
            if run.table or not (0 <= row < len(walls) and walls[row][0] < x < walls[row][-1]):
                outside.append(run)
                continue
            while row and not any(abs(r.at - heights[row]) <= _NEAR and r.start < x < r.end for r in level):
                row -= 1  # The cell spans rows.
            cells[row][min(bisect(walls[row], x), len(cells[row])) - 1].append(run)
            inside.append(run)
        cells = [row for row in cells if any(row)]
        if sum(len(row) > 1 for row in cells) > 1 and any(sum(map(bool, row)) > 1 for row in cells):
            text, size = " ".join(run.text for run in inside), median(run.size for run in inside)
            runs = [*outside, Run(text, left, right, top + size, size, order=inside[0].order, table=cells)]
    return runs


def _joined(rules: list[Rule]) -> list[Rule]:
    """Join the pieces of a line, which many programs draw cell by cell."""
    places = _distinct([rule.at for rule in rules], 1)
    joined: list[Rule] = []
    for rule in sorted(rule._replace(at=places[bisect(places, rule.at) - 1]) for rule in rules):
        if joined and joined[-1].at == rule.at and rule.start <= joined[-1].end + _NEAR:
            joined[-1] = joined[-1]._replace(end=max(joined[-1].end, rule.end))
        else:
            joined.append(rule)
    return joined


def _distinct(places: list[float], apart: float = _NEAR) -> list[float]:
    distinct: list[float] = []
    for place in sorted(places):
        if not distinct or place - distinct[-1] > apart:
            distinct.append(place)
    return distinct


def _grids(level: list[Rule], upright: list[Rule]) -> Iterator[tuple[list[Rule], list[Rule]]]:
    """Yield each set of lines that touch one another."""
    if not (0 < len(level) <= _MOST_RULES and 0 < len(upright) <= _MOST_RULES):
        return
    (y, left, right), (x, top, bottom) = np.array(level).T[:, :, None], np.array(upright).T
    touch = (x > left - _NEAR) & (x < right + _NEAR) & (y > top - _NEAR) & (y < bottom + _NEAR)
    waiting = touch.any(axis=1)
    while waiting.any():
        rows = np.arange(len(level)) == waiting.argmax()
        while (more := touch[:, touch[rows].any(axis=0)].any(axis=1)).sum() > rows.sum():
            rows = more
        waiting &= ~rows
        yield (
            [level[i] for i in np.flatnonzero(rows)],
            [upright[i] for i in np.flatnonzero(touch[rows].any(axis=0))],
        )
