"""The places of a judgment's blocks: its numbered paragraphs and its operative part."""

from evaluators.document import Place, Role
from evaluators.files.provisions.lines import Line
from evaluators.files.provisions.markers import Marker, readings, with_marker
from evaluators.files.provisions.patterns import PROVISIONS, phrase
from evaluators.files.provisions.roles import RULING_START, heading_role, roles_of
from evaluators.files.provisions.sequence import running_numbers

_TITLE = phrase("judgment_title")
_CLOSING = phrase("closing")
_OPENING_LINES = 40
_TITLE_WORDS = 12


def is_judgment(lines: list[Line]) -> bool:
    """Tell a judgment by its title and its ruling. One of the two is enough where no articles are."""
    titled = any(
        line.is_title
        and len(line.text.split()) <= _TITLE_WORDS
        and _TITLE.match(line.text)
        and not line.markers
        for line in lines[:_OPENING_LINES]
        if not line.heading and not (line.block.marker or line.text[:1].islower())
    )
    ruling = next((index for index, line in enumerate(lines) if _starts_ruling(line)), None)
    articles = any(
        line.heading and line.heading[0] in PROVISIONS and not line.quoted for line in lines[:ruling]
    )
    return titled + (ruling is not None) > articles


def judgment_places(lines: list[Line], contents: set[int]) -> tuple[list[Place], list[Role | None]]:
    ruling = _ruling(lines)
    numbers = running_numbers(lines, contents | set(ruling))
    numbers |= _dotted_numbers(lines, numbers, contents | set(ruling))
    headings = _headings(lines, numbers) - set(ruling)
    places: list[Place] = []
    current: Place = ()
    for index, line in enumerate(lines):
        if index in numbers:
            current = (("paragraph", numbers[index]),)
            line.quoted = False
        elif index in headings or index in ruling or (not line.quoted and _CLOSING.match(line.text)):
            current = ()
        places.append(() if line.block.kind == "footnote" else ruling.get(index, current))
    return places, roles_of(lines, places, headings - contents)


def _starts_ruling(line: Line) -> bool:
    return not (line.quoted or line.markers) and bool(RULING_START.match(line.text))


def _ruling(lines: list[Line]) -> dict[int, Place]:
    """Place the operative part. An earlier one is a lower court's, and a German one comes first."""
    starts = [index for index, line in enumerate(lines) if _starts_ruling(line)] or [
        index for index, line in enumerate(lines) if not line.quoted and heading_role(line) == "ruling"
    ]
    places: dict[int, Place] = {}
    levels: list[Marker] = []
    for index in range(starts[-1], len(lines)) if starts else ():
        line = lines[index]
        other_part = line.is_title and line.text[:1].isupper() and heading_role(line) not in (None, "ruling")
        if places and (_CLOSING.match(line.text) or (other_part and not line.markers)):
            break
        if places and not line.quoted:
            for written in (line.heading[1],) if line.heading else line.markers:
                levels = with_marker(levels, written, "", "") if written else levels
        places[index] = (("ruling", ""), *(("point", level.number) for level in levels))
    return places


def _dotted_numbers(lines: list[Line], running: dict[int, str], skipped: set[int]) -> dict[int, str]:
    """Find paragraphs such as 3.2 or B.4, unless their first figure belies the running number."""
    numbers, current = {}, ""
    for index, line in enumerate(lines):
        current = running.get(index, current)
        marker = next(iter(readings(line.markers[0])), None) if line.markers else None
        if marker and marker.is_dotted and not line.quoted and index not in skipped:
            first = marker.number.split(".")[0]
            if first == current or first.isalpha() or not running:
                numbers[index] = marker.number
    return numbers


def _headings(lines: list[Line], numbers: dict[int, str]) -> set[int]:
    """Find the headings, also those that are only short lines before a numbered paragraph."""
    headings, before_paragraph = set(), False
    for index, line in reversed(list(enumerate(lines))):
        if not line.block.text or line.block.kind == "footnote":
            continue
        short = (
            line.is_title
            and line.text.removeprefix(line.bare).lstrip("–- \xa0")[:1].isupper()
            and not line.quoted
        )
        led_in = index and (lines[index - 1].text.endswith(":") or lines[index - 1].block.text.isdecimal())
        typed = short and not led_in and not line.block.cell and index not in numbers
        known = short and not led_in and len(line.text.split()) <= _TITLE_WORDS and heading_role(line)
        if (line.is_set_as_heading and not line.quoted) or (typed and before_paragraph) or known:
            headings.add(index)
        before_paragraph = index in numbers or index in headings
    return headings
