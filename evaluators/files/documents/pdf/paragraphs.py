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
        if a.column == b.column and b.baseline - a.baseline < 3 * b.size and runs_on(a, b):
            steps[round(b.size)][round(b.baseline - a.baseline)] += 1
    return {size: counts.most_common(1)[0][0] for size, counts in steps.items()}


def runs_on(last: Line, line: Line) -> bool:
    """Tell whether the words alone show that a sentence goes on in the next line."""
    return line.printed[:1].islower() and not _is_closed(last) and not MARKER.match(line.printed)


def _is_closed(line: Line) -> bool:
    return bool(_CLOSED.search(line.printed[-8:]))


def _is_full(last: Line, line: Line) -> bool:
    """Tell whether the next line's first word had no room on the last."""
    width = (line.right - line.left) / (len(line.printed) or 1)
    return last.room < (len(line.printed.partition(" ")[0]) + 6) * width * 1.2


def _continues(paragraph: list[Line], line: Line, pitches: dict[int, float]) -> bool:
    last = paragraph[-1]
    tolerance = (0.2 if line.recognised else 0.06) * line.size
    if last.table or line.table or abs(last.size - line.size) > tolerance:
        return False
    full, turned = _is_full(last, line), last.column != line.column
    if not turned and not _is_next_line(paragraph, line, pitches, full):
        return False
    if runs_on(last, line):
        return full or line.bold or not last.bold
    first = len(paragraph) == 1
    if last.bold != line.bold and (_is_closed(last) or turned or not full or (last.bold and first)):
        return False
    if last.recognised != line.recognised or (first and not full and HEADING.fullmatch(last.printed)):
        return False
    return _is_set_as_one(paragraph, line, full, turned)


def _is_next_line(paragraph: list[Line], line: Line, pitches: dict[int, float], full: bool) -> bool:
    """Tell whether no more than the paragraph's line spacing lies above a line."""
    last = paragraph[-1]
    step = line.baseline - last.baseline
    if len(paragraph) > 1 and paragraph[-2].column == last.column:
        pitch = last.baseline - paragraph[-2].baseline
    else:
        pitch = pitches.get(round(line.size), (2 if full and not _is_closed(last) else 1.25) * line.size)
    return step <= pitch + 0.25 * line.size or (full and step < 2.8 * line.size and runs_on(last, line))


def _is_set_as_one(paragraph: list[Line], line: Line, full: bool, turned: bool) -> bool:
    """Decide by indents and punctuation, for a line that could also open a paragraph."""
    last, first = paragraph[-1], len(paragraph) == 1
    shift = (line.indent - last.indent if turned else line.left - last.left) / line.size
    if full and abs(shift) < 0.3 and paragraph[0].indent > last.indent + 0.7 * line.size:
        return True  # Where first lines are indented, a line that is not opens nothing.
    if full and abs(shift) < 0.3 and line.printed[-1:] == "." and MARKER.fullmatch(line.printed):
        return True  # A number that ends the sentence.
    closed, hangs = _is_closed(last), first and bool(_NUMBER.match(last.printed))
    if MARKER.match(line.printed) or HEADING.fullmatch(line.printed):
        in_line = abs(shift) < 0.5 or (first and not hangs)
        return full and not closed and (in_line or ((turned or shift > 0) and last.printed[-1:].isalpha()))
    if closed:
        outdented = shift < -0.5 and (not first or _NUMBER.match(line.printed))
        return full and not outdented and not (turned and first) and (shift < 0.5 or hangs)
    if full or last.room < 0.25 * (last.right - last.left):
        return True
    if line.bold:
        return not (turned or _NUMBER.match(line.printed))
    word = last.printed.rpartition(" ")[2]
    return word.islower() and word.isalpha() and (turned or len(word) < 4)


def _interrupted(paragraphs: list[list[Line]], line: Line, body: float) -> list[Line]:
    """Return the paragraph of an earlier column whose open sentence this line ends, if there is one."""
    for paragraph in paragraphs[: -_LOOK_BACK - 1 : -1]:
        last = paragraph[-1]
        if not last.table and abs(last.size - line.size) < 0.06 * line.size:
            is_open = last.column != line.column and not _is_closed(last) and not last.bold
            return paragraph if is_open and _continues(paragraph, line, {}) else []
        if last.size > body:
            break
    return []
