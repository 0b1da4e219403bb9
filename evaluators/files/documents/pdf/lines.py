"""Runs into rows, and rows into lines of wording, with struck words and note markers set aside."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import pairwise
from operator import attrgetter

from evaluators.document import Aside
from evaluators.files.documents.pdf.page import Row, Run

NOTE_MARK = re.compile(r"[(\[]?(\d{1,3}(?:, ?\d{1,3})*|[*†‡]{1,3}\d?)[)\]]?")
_RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_TYPED_RAISED = re.compile(f"([{_RAISED_DIGITS}]+)")
_LOWER, _RAISE = str.maketrans(_RAISED_DIGITS, "0123456789"), str.maketrans("0123456789", _RAISED_DIGITS)
_TIGHT_MARKER = re.compile(r"\((?:\d{1,3}|[a-z]|[ivx]{1,4})\)(?=[A-Z]|[^\W\d]{3})")
_UNIT = re.compile(r"(?<![^\W\d])(?:[kcdm]?m|ft)$")
_TEN = re.compile(r"(?<![\w.,])10$")


@dataclass(slots=True)
class Line:
    text: str
    page: int
    left: float
    right: float
    baseline: float
    size: float
    bold: bool
    recognised: bool
    asides: list[tuple[Aside, int, str]] = field(default_factory=list)
    printed: str = ""
    """The text with its struck words, which tells how the line was set."""
    column: int = 0
    """Counted through the document."""
    room: float = 0
    """What is left of the column's width at the line's end."""
    indent: float = 0
    table: list[list[list[Run]]] | None = None


def rows_of(runs: Iterable[Run]) -> list[Row]:
    """Group runs by baseline, from the top. Raised and lowered runs stay with their row."""
    rows: list[Row] = []
    main = None
    for run in sorted(runs, key=attrgetter("baseline")):
        if main and not (run.table or main.table) and run.baseline - main.baseline < _reach(main, run):
            rows[-1].append(run)
            main = run if run.size > main.size else main
        else:
            rows.append([main := run])
    return [_printed_once(sorted(row, key=attrgetter("left"))) if row[1:] else row for row in rows]


def _reach(upper: Run, lower: Run) -> float:
    small, large = sorted((upper.size, lower.size))
    return min(0.62 * large, small) if small < 0.9 * large else 0.45 * large


def _printed_once(row: Row) -> Row:
    """Drop text that is printed again a hair's breadth away, to look bold."""
    kept = row[:1]
    for run in row[1:]:
        last = kept[-1]
        overlap = min(last.right, run.right) - run.left if abs(run.baseline - last.baseline) < 1.5 else 0
        if overlap > 0.6 * (run.right - run.left) and run.text in last.text:
            last.bold = last.bold or run.text == last.text
        elif overlap > 0.6 * (last.right - last.left) and last.text in run.text:
            kept[-1] = run
        else:
            kept.append(run)
    return kept


def main_run(row: Row) -> Run:
    return max(row, key=lambda run: len(run.text)) if row[1:] else row[0]


def row_text(row: Row) -> str:
    return row[0].text + "".join(_space(a, b) + b.text for a, b in pairwise(row))


def _space(before: Run, run: Run) -> str:
    return " " if run.spaced or run.left - before.right > 0.15 * max(run.size, before.size) else ""


def line_of(row: Row, page: int, recognised: bool, notes: set[str]) -> Line:
    """Make a row's line. `notes` holds the numbers that open a row on this page."""
    main = max(row, key=lambda run: run.size * (3 if len(run.text) > 3 else 1) + len(run.text) / 100)
    bold = all(run.bold for run in row if len(run.text) > 3) and main.bold
    line = Line("", page, row[0].left, row[-1].right, main.baseline, main.size, bold, recognised)
    line.table = main.table
    before, gap = None, ""
    for run in _pieces(row, main):
        space = _space(before, run) if before else ""
        gap, before = gap or space, run
        mark = NOTE_MARK.fullmatch(run.text) if _is_raised(run, main) else None
        if mark and not gap and _is_power(line.text, run.text, notes):
            mark, run = None, replace(run, text=run.text.translate(_RAISE))
        if mark:
            line.asides.append(("note", len(line.text), mark[1]))
            continue
        line.printed += space + run.text
        if run.struck:
            line.asides.append(("struck", len(line.text) + len(gap if line.text else ""), run.text))
        else:
            closes = line.asides and not space and run.text[0] in ".,;:)"
            line.text += (gap if line.text and not closes else "") + run.text
            gap = ""
    if not line.asides and (tight := _TIGHT_MARKER.match(line.text)):
        line.text = line.printed = f"{tight[0]} {line.text[tight.end() :]}"
    return _tidied(line) if line.asides or "  " in line.text else line


def _pieces(row: Row, main: Run) -> list[Run]:
    """Join neighbours that are struck or raised alike, and split off digits that are typed raised."""
    pieces: list[Run] = []
    for run in row:
        last = pieces[-1] if pieces else None
        if (
            last
            and last.struck == run.struck
            and (run.struck or (_is_raised(last, main) and _is_raised(run, main)))
        ):
            pieces[-1] = replace(last, text=last.text + _space(last, run) + run.text, right=run.right)
        elif run.struck or not _TYPED_RAISED.search(run.text):
            pieces.append(run)
        else:
            parts = _TYPED_RAISED.split(run.text)
            for index, part in enumerate(parts):
                spaced = part[:1] == " " or (
                    parts[index - 1][-1:] == " " if any(parts[:index]) else run.spaced
                )
                piece = replace(run, text=part.strip().translate(_LOWER), spaced=spaced)
                if index % 2:
                    piece.size, piece.baseline = 0.6 * run.size, run.baseline - 0.4 * run.size
                pieces += [piece] if piece.text else []
    return pieces


def _is_raised(run: Run, main: Run) -> bool:
    rise = (main.baseline - run.baseline) / main.size
    return rise > 0.25 or (rise > 0.12 and run.size < 0.9 * main.size)


def _is_power(before: str, digits: str, notes: set[str]) -> bool:
    """Tell "m²" and "10⁶" from a marker. Ten with the number of a note on the page has a marker."""
    unit = digits in ("2", "3") and _UNIT.search(before[-4:])
    return bool(unit or (digits.isdecimal() and digits not in notes and _TEN.search(before[-3:])))


def _tidied(line: Line) -> Line:
    """Take out the brackets that stood round a marker, and doubled spaces, and move the asides along."""
    notes = [at for kind, at, _ in line.asides if kind == "note"]
    spare = [m.span() for m in re.finditer(r"^\(\) *| *\(\)|(?<= ) +", line.text)]
    for start, end in reversed(spare):
        if line.text[start:end].isspace() or any(start < at < end for at in notes):
            line.text = line.text[:start] + line.text[end:]
            line.asides = [
                (k, at if at < start else max(start, at - end + start), w) for k, at, w in line.asides
            ]
    line.asides = [(kind, min(at, len(line.text)), words) for kind, at, words in line.asides]
    if not any(kind == "struck" for kind, _, _ in line.asides):
        line.printed = line.text
    return line
