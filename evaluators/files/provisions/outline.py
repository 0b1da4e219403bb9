"""The places of a law's or a contract's blocks."""

from evaluators.document import Place, Step, Unit
from evaluators.files.provisions.lines import Line
from evaluators.files.provisions.markers import Marker, continued_level, readings, with_marker
from evaluators.files.provisions.patterns import ANNEXES, GROUPS, PROVISIONS, phrase
from evaluators.files.provisions.sequence import running_numbers

_RECITALS_START = phrase("recitals_start")
_RECITALS_END = phrase("recitals_end")
_CLOSING = phrase("closing")
_CONTRACT = phrase("contract_title")
_OPENING_LINES = 15


def outline_places(lines: list[Line], contents: set[int]) -> list[Place]:
    """Return each line's place. A text whose only numbers are those of a list or two has none."""
    has_articles = _settle_headings(lines, contents)
    if not has_articles:
        for index, number in running_numbers(lines, contents).items():
            if lines[index].bare:
                lines[index].markers = (number,)
    dotted = any(marker.is_dotted for line in lines for each in line.markers for marker in readings(each))
    contract = any(line.is_title and _CONTRACT.search(line.text) for line in lines[:_OPENING_LINES])
    outline = _Outline("clause" if contract or dotted else "paragraph", has_articles)
    places: list[Place] = []
    for index, (line, upcoming) in enumerate(zip(lines, _upcoming_markers(lines), strict=True)):
        apart = index in contents or line.block.kind == "footnote"
        places.append(() if apart else outline.place_of(line, upcoming))
    if not has_articles and not _is_numbered_throughout(lines, places):
        return [tuple(step for step in place if step[0] in (*ANNEXES, *GROUPS)) for place in places]
    return places


def _is_numbered_throughout(lines: list[Line], places: list[Place]) -> bool:
    lengths = [len(line.text) for line in lines]
    numbered = sum(length for length, place in zip(lengths, places, strict=True) if place)
    return len(set(places) - {()}) > 1 and numbered * 2 >= sum(lengths)


def _settle_headings(lines: list[Line], contents: set[int]) -> bool:
    """Drop the headings that are not the document's own, and say whether any article is left."""
    last: dict[Unit, Marker] = {}
    foreign: Marker | None = None
    in_annex = False
    for index, line in enumerate(lines):
        if line.quoted or index in contents or (in_annex and line.block.cell):
            line.heading = None
        if line.quoted or index in contents:
            line.markers = ()
        if line.heading and line.heading[0] == "§" and "article" in last and not line.is_title:
            line.markers = (f"§{line.heading[1]}.", *line.markers)  # Belgium numbers paragraphs so.
            line.heading = None
        if line.heading and line.heading[0] in PROVISIONS and (own := readings(line.heading[1])):
            unit = line.heading[0]
            led_in = index and lines[index - 1].text.endswith(":")
            if (
                unit in last
                and not any(marker.follows(last[unit]) for marker in own)
                and (led_in or (foreign and own[0].follows(foreign)))
            ):
                foreign = own[0]  # An amending act sets it out without quotation marks.
            else:
                last[unit], foreign = own[0], None
        elif line.heading and line.heading[0] in ANNEXES:
            in_annex, foreign = True, None
        if foreign:
            line.heading, line.markers, line.quoted = None, (), True
    return bool(last)


def _upcoming_markers(lines: list[Line]) -> list[tuple[str, str]]:
    """Return for each line the next two markers under the same heading."""
    upcoming, following = [], ("", "")
    for line in reversed(lines):
        upcoming.append(following)
        if line.heading:
            following = "", ""
        elif line.markers:
            following = line.markers[0], following[0]
    return upcoming[::-1]


class _Outline:
    """The headings and lists that are open, as the lines go by."""

    def __init__(self, top_unit: Unit, has_articles: bool) -> None:
        self.top_unit = top_unit
        self.in_preamble = has_articles
        self.headings: list[Step] = []
        self.levels: list[Marker] = []
        self.first_unit: Unit = top_unit
        self.heading_kind = ""
        self.in_recitals = self.closed = self.has_text = False
        self.before: Line | None = None

    def place_of(self, line: Line, upcoming: tuple[str, str]) -> Place:
        if line.heading:
            self._open_heading(line, line.heading)
        if line.markers and not self.closed:
            self._open_markers(line, upcoming[0])
        elif line.text and not (line.heading or line.quoted):
            self._read_unnumbered(line, upcoming)
        if line.text and not line.is_title:
            self.has_text = True
        if line.text or line.markers or line.heading:
            self.before = line
        steps: list[Step] = [
            (self.first_unit if level.is_dotted or not at else "point", level.number)
            for at, level in enumerate(self.levels)
        ]
        return (*self.headings, *steps)

    def _open_heading(self, line: Line, step: Step) -> None:
        unit, number = step
        units = [each for each, _ in self.headings]
        if unit in ANNEXES:
            keep = int(unit == "appendix" and bool(units) and units[0] in ANNEXES and units[0] != unit)
        elif unit in units:
            keep = units.index(unit)
        elif unit in PROVISIONS or (unit == "section" and ("." in number or not self.has_text)):
            keep = len(units)
        else:
            keep = sum(each not in PROVISIONS for each in units)
        self.headings[keep:] = [step]
        self.levels = []
        self.heading_kind = line.block.kind
        self.in_preamble = self.in_recitals = self.closed = self.has_text = False

    def _open_markers(self, line: Line, following: str) -> None:
        before = self.before.text if self.before else ""
        for written in line.markers:
            levels = with_marker(self.levels, written, following, before)
            if self.in_recitals and self.levels and levels[-1].style == "1." != levels[0].style:
                self.in_recitals, self.levels, levels = False, [], levels[-1:]
            if levels and not self.levels:
                if not (unit := self._first_unit(levels[0])):
                    return
                self.first_unit = unit
            elif self.first_unit == self.top_unit and self._starts_over(line, levels):
                levels = levels[-1:] if levels[-1].style == "1." else []
            self.levels, before = levels, ":"

    def _starts_over(self, line: Line, levels: list[Marker]) -> bool:
        """Tell a first clause after the list of parties, or a heading "II." between paragraphs."""
        if len(levels) <= len(self.levels) or any(unit not in GROUPS for unit, _ in self.headings):
            return False
        after_parties = levels[0].style == "(1)" and levels[-1].style == "1." and line.is_title
        return after_parties or (levels[-1].style in ("I.", "A.") and not levels[-1].is_first)

    def _first_unit(self, marker: Marker) -> Unit | None:
        units = {unit for unit, _ in self.headings}
        if self.in_recitals or (self.in_preamble and marker.style == "(1)" and self.top_unit != "clause"):
            return "recital"
        if units & {*PROVISIONS} or ("section" in units and not units & {*ANNEXES}):
            return "point" if self.has_text and not marker.is_dotted else "paragraph"
        if units & {*ANNEXES}:
            return "point"
        return self.top_unit if marker.number[0].isdigit() or marker.is_dotted else None

    def _read_unnumbered(self, line: Line, upcoming: tuple[str, str]) -> None:
        in_provision = any(unit in PROVISIONS for unit, _ in self.headings)
        if not self.headings and _RECITALS_START.match(line.text):
            self.in_recitals, self.levels = True, []
        elif (self.in_recitals or self.in_preamble) and _RECITALS_END.match(line.text):
            self.in_recitals, self.levels = False, []
        elif _CLOSING.match(line.text) and continued_level(self.levels, *upcoming) is None:
            self.headings = [step for step in self.headings if step[0] in ANNEXES]
            self.levels, self.closed = [], True
        elif self.before and not self._belongs_to_line_before(line, self.before):
            at = continued_level(self.levels, *upcoming)
            if line.is_set_as_heading and not at:
                self.levels, self.in_recitals = [], False
                if in_provision and at is None and self.has_text and line.block.kind <= self.heading_kind:
                    self.headings.pop()
            else:
                self.levels = self.levels[: max(self._lasting_levels(line), 0 if at is None else at + 1)]

    def _belongs_to_line_before(self, line: Line, before: Line) -> bool:
        if not before.text or (line.block.cell and line.block.cell == before.block.cell):
            return True
        if line.is_set_as_heading:
            return False
        titled = before.markers and before.is_title and before.text[0].isupper()
        return bool(titled or before.text.endswith(":") or line.block.marker or line.block.cell)

    def _lasting_levels(self, line: Line) -> int:
        """Count the levels that go on after their lists: a paragraph does, and a point doesn't."""
        in_annex = self.headings and all(unit not in PROVISIONS for unit, _ in self.headings)
        first = self.first_unit != "point" or bool(in_annex)
        lasting = max([int(first), *(at for at, level in enumerate(self.levels, 1) if level.is_dotted)])
        return max(lasting, len(self.levels) - 1) if line.text[0].islower() else lasting
