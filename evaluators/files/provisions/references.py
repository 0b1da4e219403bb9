"""References to provisions in running text, such as "Art. 28(4)(e)" or "§ 4 Abs. 1 Satz 2"."""

import re
from dataclasses import dataclass, field

from evaluators.document import Place, Step, Unit
from evaluators.files.provisions.patterns import (
    ANNEXES,
    FIGURE,
    GROUPS,
    NUMBER,
    ORDINAL,
    PARTS,
    PROVISIONS,
    any_of,
    plain_number,
    roman_value,
    unit_of,
)

_MOST_ENTRIES = 50
_MOST_STEPS = 12
_WORD = rf"(?:{any_of(*ANNEXES, *GROUPS, 'article', 'clause', 'recital', *PARTS)}|§§?)"
_LETTER = r"(?:[a-z]|([a-z])\1|[ivx]{2,5})"
_ENTRY = rf"(?:(?=\d{{1,3}}\D){FIGURE}|[a-z]{{1,2}}|[ivx]{{3,5}}|[A-Z])"
_START = re.compile(rf"(?<![\w-])(?:{_WORD}|{ORDINAL}|\d\d?(?:e|{any_of('ordinal_ending')})\b)")
_UNIT = re.compile(rf"({_WORD}|{any_of('inner_point')})(?:\s|(?<=[.§¶])|(?=\())\s?")
_COUNTED_UNIT = re.compile(
    rf"({ORDINAL}|\d\d?(?:e|{any_of('ordinal_ending')}))\s({any_of(*PARTS, 'recital', *GROUPS)})(?!\w)"
)
_ONLY_ONE = re.compile(rf"({any_of(*ANNEXES, 'ruling')})(?!\w)")
_NUMBER = re.compile(rf"{NUMBER}(?:\.[a-z](?![\w.])\)?)?°?")
_ENCLOSED = re.compile(rf"\({_ENTRY}\)|{_ENTRY}\)|\d{{1,3}}°")
_BARE_LETTER = re.compile(rf"{_LETTER}(?![\w'’]|\.\w)")
_UNWORDED = re.compile(
    rf"\s?\({_ENTRY}\)|(?:,\s?|\s)(?:\d{{1,3}}°|[a-z]{{1,2}}\)|[ivx]{{3,5}}\))|\.\s[a-z]\)|,\s[a-z](?=,|\.?$|\.\s)"
)
_GAP = re.compile(r"\s?,\s?|\s|(?=§)")
_OF = re.compile(rf",?\s{any_of('of')}(?:\s|(?<=['’]))")
_LINK = re.compile(rf"(?P<through>\s{any_of('through')}\s|\s?[–‑-]\s?)|(?P<also>,?\s{any_of('also')}\s)|,\s?")
_LIST_GOES_ON = re.compile(
    rf"(?:\(\w+\))*(?:,\s?[\w().]{{1,12}}){{0,30}},?\s{any_of('also', 'through')}\s[\d(a-zIVX]"
)
_AMOUNT = re.compile(rf"\s?%|[.,]?\d|\s\d{{3}}\b|\.?\s{any_of('counted')}(?!\w)")
_INNER = re.compile(rf"{any_of('inner_point')}|\w{{1,2}}\.(?<![Rr][nz]\.)(?<![Cc][lh]\.)")


@dataclass(frozen=True)
class Reference:
    """One provision, or one range. The entries of a list share the offsets of the whole list."""

    place: Place
    last: Place | None = None
    """Where a range ends."""
    start: int = 0
    end: int = 0


def find_references(text: str) -> list[Reference]:
    """Find the references in a text, in any of the languages, whatever act they are to."""
    references: list[Reference] = []
    position = 0
    while start := _START.search(text, position):
        position = start.end()
        if citation := _read(text, start.start(), 0):
            position = citation.end
            references += [Reference(*entry, start.start(), position) for entry in citation.entries]
    return references


@dataclass
class _Citation:
    end: int
    entries: list[tuple[Place, Place | None]] = field(default_factory=lambda: [((), None)])
    worded: list[int] = field(default_factory=list)
    """Which steps of the latest place had a word before their number."""
    plural: bool = False

    @property
    def place(self) -> Place:
        first, last = self.entries[-1]
        return last or first

    def add(self, step: Step, end: int, worded: bool) -> None:
        if worded:
            self.worded.append(len(self.place))
        first, last = self.entries[-1]
        self.entries[-1] = (first, (*last, step)) if last else ((*first, step), None)
        self.end = end

    def branch(self, at: int, number: str, end: int, through: bool) -> None:
        place = (*self.place[:at], (self.place[at][0], number))
        if through:
            self.entries[-1] = self.entries[-1][0], place
        else:
            self.entries.append((place, None))
        self.worded = [index for index in self.worded if index <= at]
        self.end = end


def _read(text: str, start: int, depth: int) -> _Citation | None:
    citation = _Citation(start)
    if not _add_worded(citation, text, start):
        if not (depth and (only := _ONLY_ONE.match(text, start))):
            return None
        citation.add((unit_of(only[1]), ""), only.end(), True)
    while len(citation.entries) < _MOST_ENTRIES and len(citation.place) < _MOST_STEPS:
        gap = _GAP.match(text, citation.end)
        if not (
            (gap and _add_worded(citation, text, gap.end()))
            or _add_entry(citation, text)
            or _add_unworded(citation, text)
        ):
            break
    # "point (a) of Article 6(1)" names the part before the whole.
    of = _OF.match(text, citation.end) if depth < len(PARTS) else None
    whole = of and _read(text, of.end(), depth + 1)
    if whole and _can_hold(whole.entries[0][0], citation.place[0][0]):
        outer = whole.entries[0][0]
        inner = [(outer + first, last and outer + last) for first, last in citation.entries]
        citation.entries, citation.end = inner + whole.entries[1:], whole.end
    return citation


def _can_hold(place: Place, unit: Unit) -> bool:
    units = [each for each, _ in place]
    if not place or unit == "point":
        return True
    if unit in PARTS:
        return unit not in units
    if unit == "section" and units[-1] == "article":
        return True
    return unit not in (*units, *ANNEXES[:3]) and units[-1] in (*ANNEXES, *GROUPS)


def _worded(text: str, start: int, place: Place) -> tuple[Step, int] | None:
    """Read "paragraph 2" or "second paragraph"."""
    if (word := _UNIT.match(text, start)) and (place or not _INNER.fullmatch(word[1])):
        unit = unit_of(word[1])
        under = place[-1][0] if place else None
        if (unit, under) in (("§", "article"), ("subsection", "§")):
            unit = "paragraph"
        number = _ENCLOSED.match(text, word.end()) if unit in (*PARTS, "recital") else None
        if (
            number
            and number[0][0].isdigit()
            and text.count("(", max(start - 200, 0), start) > text.count(")", max(start - 200, 0), start)
        ):
            number = None  # The bracket closes the aside that the reference stands in.
        number = number or _NUMBER.match(text, word.end())
        if not number and unit == "point" and (place or word[1][0].isupper()):
            number = _BARE_LETTER.match(text, word.end())
        if number and (unit not in PARTS or number[0] != "I"):
            return (unit, plain_number(number[0])), number.end()
    if counted := _COUNTED_UNIT.match(text, start):
        number_word = counted[1].removesuffix("e") if re.fullmatch(r"\d+e", counted[1]) else counted[1]
        if (unit := unit_of(counted[2])) not in GROUPS or counted[2][0].isupper():
            return (unit, plain_number(number_word)), counted.end()
    return None


def _add_worded(citation: _Citation, text: str, start: int) -> bool:
    if not (found := _worded(text, start, citation.place)):
        return False
    (unit, number), end = found
    place = citation.place
    if unit == "paragraph" and place and place[-1][0] == "paragraph" and not text[start:end][-1].isdigit():
        unit = "subparagraph"  # "§ 2, tweede lid"
    if not _can_hold(place, unit) or (unit == "article" and place and place[0][0] in ANNEXES):
        return False
    citation.plural = bool(re.match(r"§§|¶¶|[^\W\d]{2,}(?:s|en)\b", text[start:end])) and unit not in PARTS
    # A hyphen may join the parts of one number (577-2) or the ends of a range (12-14).
    first, _, last = number.partition("-")
    is_range = first.isdecimal() and last.isdecimal() and int(last) > int(first)
    if is_range and (citation.plural or unit not in PROVISIONS[:2]):
        number, end = first, end - len(last) - 1
    citation.add((unit, number), end, True)
    return True


def _add_unworded(citation: _Citation, text: str) -> bool:
    if not (match := _UNWORDED.match(text, citation.end)):
        return False
    number = plain_number(match[0].strip(",. \xa0\n"))
    numbers_paragraph = citation.place[-1][0] in ("article", "§") and number[0].isdigit() and "(" in match[0]
    citation.add(("paragraph" if numbers_paragraph else "point", number), match.end(), False)
    return True


def _add_entry(citation: _Citation, text: str) -> bool:
    """Read a list's next entry or a range's end, which replaces the step that is like it."""
    if not (link := _LINK.match(text, citation.end)):
        return False
    place, through = citation.place, bool(link["through"])
    if link["also"] and (found := _worded(text, link.end(), place)):
        (unit, number), end = found
        alike = [at for at, step in enumerate(place) if step[0] == unit and at]
        if alike:
            citation.branch(alike[-1], number, end, through)
        return bool(alike)
    enclosed = _ENCLOSED.match(text, link.end())
    if enclosed and enclosed[0][0].isdigit() and enclosed[0][-1] == ")" != text[citation.end - 1]:
        enclosed = None
    bare_letter = text[citation.end - 1].isalpha() and place[-1][0] == "point"
    entry = (
        enclosed or (bare_letter and _BARE_LETTER.match(text, link.end())) or _NUMBER.match(text, link.end())
    )
    if not entry or _AMOUNT.match(text, entry.end()):
        return False
    number = plain_number(entry[0])
    if not (through or link["also"]):
        same_form = bool(enclosed) and entry[0][-1] == text[citation.end - 1]
        listed = not enclosed and (citation.plural or _LIST_GOES_ON.match(text, entry.end()))
        if not (same_form or listed):
            return False
    steps = range(len(place)) if enclosed else citation.worded
    alike = [
        at for at in steps if _are_alike(place[at][1], number) and (not enclosed or at or len(place) == 1)
    ]
    if not alike or (entry[0][:1].isalpha() and number.isdecimal()):
        return False
    at = alike[0] if citation.plural and not enclosed and citation.worded[-1] == alike[0] else alike[-1]
    citation.branch(at, number, entry.end(), through)
    return True


def _are_alike(number: str, other: str) -> bool:
    if number[:1].isdigit() or other[0].isdigit():
        return number[:1].isdigit() and other[0].isdigit()
    if len(number) > 1 and roman_value(number):
        return bool(roman_value(other))
    return number.isupper() == other.isupper()
