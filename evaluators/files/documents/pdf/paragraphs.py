"""Lines into paragraphs, over the ends of columns and pages."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from evaluators.files.documents.layout import HEADING, MARKER
from evaluators.files.documents.pdf.lines import Line

_CLOSED = re.compile(r"(?:[.;:!?][\"'”’»)\]]*|[;,] (?:and|or|et|ou|en|of|und|oder))$")
_NUMBER = re.compile(
    r"[“‘«„\"]?(?:\(?\d{1,3}[a-z]?\)|\d{1,3}[a-z]?(?:\.\d{1,2})*\.?|\(?[a-z]{1,2}\)|[IVX]{1,4}\.) "
)
_LOOK_BACK = 4


def paragraphs_of(lines: list[Line], body: float) -> list[list[Line]]:
    """Group lines. Small print between the two parts of a sentence comes after it."""
    pitches = _pitches(lines)
    paragraphs: list[list[Line]] = []
    current: list[Line] = []
    for line in lines:
        if not (current and _continues(current, line, pitches)):
            current = _interrupted(paragraphs, line, body)
            if not current:
                paragraphs.append(current)
        current.append(line)
    return paragraphs


def _pitches(lines: list[Line]) -> dict[int, float]:
    """Return, for each size, the usual distance between two lines of one sentence."""
    steps: dict[int, Counter[int]] = defaultdict(Counter)
    for a, b in pairwise(lines):
        if a.column == b.column and b.baseline - a.baseline < 3 * b.size and _runs_on(a, b):
            steps[round(b.size)][round(b.baseline - a.baseline)] += 1
    return {size: counts.most_common(1)[0][0] for size, counts in steps.items()}


def _runs_on(last: Line, line: Line) -> bool:
    return (
        line.printed[:1].islower()
        and not _CLOSED.search(last.printed[-8:])
        and not MARKER.match(line.printed)
    )


def _is_full(last: Line, line: Line) -> bool:
    """Tell whether the next line's first word had no room on the last."""
    width = (line.right - line.left) / (len(line.printed) or 1)
    return last.room < (len(line.printed.partition(" ")[0]) + 6) * width * 1.2


def _continues(paragraph: list[Line], line: Line, pitches: dict[int, float]) -> bool:
    last = paragraph[-1]
    if (
        last.table
        or line.table
        or abs(last.size - line.size) > (0.2 if line.recognised else 0.06) * line.size
    ):
        return False
    runs_on, turned = _runs_on(last, line), last.column != line.column
    if not turned:
        step = line.baseline - last.baseline
        pitch = pitches.get(round(line.size), 1.25 * line.size)
        if len(paragraph) > 1 and paragraph[-2].column == last.column:
            pitch = last.baseline - paragraph[-2].baseline
        elif _is_full(last, line) and not _CLOSED.search(last.printed[-8:]):
            pitch = max(pitch, pitches.get(round(line.size), 2 * line.size))
        if step > pitch + 0.25 * line.size and not (
            runs_on and step < 2.8 * line.size and _is_full(last, line)
        ):
            return False
    if runs_on:
        return not (last.bold and not line.bold and not _is_full(last, line))
    full, closed = _is_full(last, line), _CLOSED.search(last.printed[-8:])
    if last.bold != line.bold and (closed or turned or not full or (last.bold and len(paragraph) == 1)):
        return False
    if last.recognised != line.recognised or (
        len(paragraph) == 1 and not full and HEADING.fullmatch(last.printed)
    ):
        return False
    shift = (line.indent - last.indent if turned else line.left - last.left) / line.size
    if (
        full
        and abs(shift) < 0.3
        and len(paragraph) > 1
        and paragraph[0].indent > last.indent + 0.7 * line.size
    ):
        return True  # Where first lines are indented, a line that is not opens nothing.
    if MARKER.match(line.printed) or HEADING.fullmatch(line.printed):
        in_line = abs(shift) < 0.5 or (len(paragraph) == 1 and not _NUMBER.match(last.printed))
        return full and not closed and (in_line or (turned and last.printed[-1:].isalpha()))
    if closed and turned and len(paragraph) == 1:
        return False
    if closed:
        hangs = len(paragraph) == 1 and _NUMBER.match(last.printed)
        outdented = shift < -0.5 and (len(paragraph) > 1 or _NUMBER.match(line.printed))
        return full and not outdented and (shift < 0.5 or bool(hangs))
    return (
        full
        or last.room < 0.25 * (last.right - last.left)
        or (line.bold and not (turned or _NUMBER.match(line.printed)))
    )


def _interrupted(paragraphs: list[list[Line]], line: Line, body: float) -> list[Line]:
    """Return the paragraph of an earlier column whose open sentence this line ends, if there is one."""
    for paragraph in paragraphs[: -_LOOK_BACK - 1 : -1]:
        last = paragraph[-1]
        if not last.table and abs(last.size - line.size) < 0.06 * line.size:
            is_open = paragraph is not paragraphs[-1] and last.column != line.column
            is_open = is_open and not _CLOSED.search(last.printed[-8:]) and not last.bold
            return paragraph if is_open and _continues(paragraph, line, {}) else []
        if last.size > body:
            break
    return []
