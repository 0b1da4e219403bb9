"""Line numbers, as on pleading paper and in bills."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from evaluators.files.documents.pdf.lines import rows_of
from evaluators.files.documents.pdf.page import Row, Run

_LEADING = re.compile(r"(\d{1,4})(?: +|$)")
_NEAR = 14


class _Number(NamedTuple):
    value: int
    run: Run
    row: int
    beside: str
    """The wording of its row."""


def without_line_numbers(pages: list[list[Row]]) -> list[list[Row]]:
    """Remove line numbers. Once a page shows where they stand, shorter series there go too."""
    series = [_series(rows) for rows in pages]
    places = {round(numbers[0].run.left) for page in series for numbers in page if _counts_lines(numbers)}
    result = []
    for rows, page in zip(pages, series, strict=True):
        placed = [ns for ns in page if any(abs(ns[0].run.left - place) < _NEAR / 2 + 1 for place in places)]
        for numbers in page:
            if numbers not in placed:
                _move_to_front(numbers, rows)
        gone = {id(number.run) for numbers in placed for number in numbers}
        kept = (_rest(run) if id(run) in gone else run for row in rows for run in row)
        result.append(rows_of(run for run in kept if run.text) if gone else rows)
    return result


def _series(rows: list[Row]) -> list[list[_Number]]:
    """Group the numbers that stand above one another with no wording in their strip of the page."""
    series: list[list[_Number]] = []
    for index, row in enumerate(rows):
        for place, run in enumerate(row):
            if not run.text[0].isdecimal() or run.table or not (match := _LEADING.match(run.text)):
                continue
            if place and (match[0] != run.text or run.left - row[place - 1].right < run.size / 2):
                continue
            beside = run.text[match.end() :] or " ".join(
                other.text for other in row[place + 1 :] or row[:place]
            )
            number = _Number(int(match[1]), run, index, beside)
            if same := next((ns for ns in series if abs(ns[0].run.left - run.left) < _NEAR), None):
                same.append(number)
            else:
                series.append([number])
    return [clear for numbers in series if (clear := _clear(numbers, rows))]


def _clear(numbers: list[_Number], rows: list[Row]) -> list[_Number]:
    start = min(number.run.left for number in numbers)
    if not (numbers := [n for n in numbers if n.run.left < start + 1.2 * n.run.size]):
        return []
    own, middle = {id(number.run) for number in numbers}, start + 0.6 * numbers[0].run.size
    between = rows[numbers[0].row : numbers[-1].row + 1]
    crossing = sum(run.left < middle < run.right and id(run) not in own for row in between for run in row)
    return numbers if crossing <= len(numbers) / 5 else []


def _counts_lines(numbers: list[_Number]) -> bool:
    """Tell line numbers from those of paragraphs: they also stand in mid-sentence, or by an empty line."""
    if len(numbers) < 3:
        return False
    [(step, count)] = Counter(b.value - a.value for a, b in pairwise(numbers)).most_common(1)
    if not 0 < step <= 10 or count < max(2, 0.6 * (len(numbers) - 1)):
        return False
    spacings = sorted(b.run.baseline - a.run.baseline for a, b in pairwise(numbers))
    if spacings[len(spacings) // 2] > 3 * step * numbers[0].run.size:
        return False
    prose = sum(len(number.beside) > 30 for number in numbers) >= len(numbers) / 3
    return 5 * sum(not n.beside or (prose and n.beside[0].islower()) for n in numbers) >= len(numbers)


def _move_to_front(numbers: list[_Number], rows: list[Row]) -> None:
    """Put paragraph numbers that stand in the right margin before their paragraphs."""
    own = [rows[number.row] for number in numbers]
    if len(numbers) < 2 or any(b.value != a.value + 1 for a, b in pairwise(numbers)):
        return
    if any(row[-1] is not number.run or len(row) < 2 for row, number in zip(own, numbers, strict=True)):
        return
    if 2 * sum(len(n.beside) > 40 and "..." not in n.beside for n in numbers) > len(numbers) and any(
        b.row > a.row + 1 for a, b in pairwise(numbers)
    ):
        for row in own:
            run = row.pop()
            row[0] = replace(row[0], text=f"{run.text} {row[0].text}")


def _rest(run: Run) -> Run:
    text = _LEADING.sub("", run.text, count=1)
    return replace(run, text=text, left=run.left + (len(run.text) - len(text)) * run.size / 2)
