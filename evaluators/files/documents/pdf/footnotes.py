"""The footnotes at the foot of a column."""

import re
from dataclasses import dataclass, replace

from evaluators.files.documents.pdf.lines import NOTE_MARK, Line
from evaluators.files.documents.pdf.page import Rule

_TYPED_RULE = re.compile(r"[-–—_]{4,}")
_OPENING = re.compile(rf"{NOTE_MARK.pattern}\.?(?: +|(?=[^\W\d]|[\"'“‘«„§]))")


@dataclass
class Note:
    marker: str
    """Empty for the rest of a note from the page before."""
    lines: list[Line]


def split_notes(
    lines: list[Line], markers: set[str], rules: list[Rule], body: float, carried: bool
) -> tuple[list[Line], list[Note]]:
    """Return a column's body and its notes.

    `markers` are those in the page's wording. `carried` says that a note may go on from the page before.
    """
    start = next(
        (i for i in range(len(lines)) if _notes_start(lines, i, markers, rules, body, carried)), None
    )
    if start is None:
        return lines, []
    ruled = start and _TYPED_RULE.fullmatch(lines[start - 1].text)
    notes: list[Note] = []
    for line in lines[start:]:
        marker, rest = _opening(line, markers, notes[-1].marker if notes else "")
        if marker or not notes:
            notes.append(Note(marker, []))
        notes[-1].lines.append(rest)
    return lines[: start - 1 if ruled else start], notes


def _notes_start(
    lines: list[Line], index: int, markers: set[str], rules: list[Rule], body: float, carried: bool
) -> bool:
    line, before = lines[index], lines[index - 1] if index else None
    small = line.size < 0.93 * body
    if not (small or line.asides or markers) or line.table or _TYPED_RULE.fullmatch(line.text):
        return False
    marker = _opening(line, markers if small else set(), "")[0]
    if not (marker or (small and carried)) or any(later.size > line.size + 0.6 for later in lines[index:]):
        return False
    top = before.baseline + 0.35 * before.size if before else line.baseline - 3 * line.size
    drawn = any(
        top < rule.at < line.baseline - line.size / 2 and rule.start < line.left + 30 < rule.end
        for rule in rules
    )
    typed = bool(before and _TYPED_RULE.fullmatch(before.text))
    if not small:  # Under a typed rule, it is a note that an amending act quotes, and the wording goes on.
        return drawn or (marker in markers and not typed)
    smaller = bool(before and before.size > line.size + 0.6)
    return drawn or typed or bool(marker and (marker in markers or smaller))


def _opening(line: Line, markers: set[str], last: str) -> tuple[str, Line]:
    """Return the number with which a line opens a note, if it does, and the line without it."""
    if line.asides and line.asides[0][:2] == ("note", 0):
        return line.asides[0][2], replace(line, asides=line.asides[1:])
    match = _OPENING.match(line.text)
    if (
        not match
        or match[1] not in markers
        or ((match[1] + last).isdecimal() and int(match[1]) <= int(last or 0))
    ):
        return "", line
    cut = match.end()
    asides = [(kind, max(at - cut, 0), words) for kind, at, words in line.asides]
    return match[1], replace(line, text=line.text[cut:], asides=asides)
