"""Word's automatic numbers, which a file holds only as rules for counting."""

import re
from collections import defaultdict
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from evaluators.files.documents.counters import letters, roman
from evaluators.files.documents.word.package import is_on, value, whole_number
from evaluators.files.documents.word.skipped import Skipped
from evaluators.files.documents.word.styles import Styles, inherited

_LONGEST_PATTERN = 200


@dataclass(frozen=True)
class Level:
    """How one level of a list counts and looks."""

    start: int
    restart_below: int
    """It starts again after a paragraph whose level is lower than this."""
    format: str
    pattern: str
    """Such as `Article %1` or `%1.%2`."""
    legal: bool
    """It writes the higher levels in figures, whatever their own format."""
    style: str | None
    indent: int
    restarted: bool
    """The list starts again here, though it shares its count with an earlier one."""


@dataclass(frozen=True)
class Number:
    marker: str
    count: str
    """Paragraphs that are counted together have the same."""
    level: int
    indent: int


class Numbering:
    def __init__(self, part: Element, styles: Styles, skipped: Skipped) -> None:
        self._styles, self._skipped = styles, skipped
        self._definitions = {each.get("abstractNumId", ""): each for each in part.findall("abstractNum")}
        self._instances = {each.get("numId", ""): each for each in part.findall("num")}
        self._lists: dict[str, tuple[str, dict[int, Level]]] = {}
        self._counts: dict[str, dict[int, int]] = defaultdict(dict)
        self._begun: set[tuple[str, int]] = set()

    def count(self, paragraph: Element, styles: list[Element]) -> Number | None:
        """Count the next paragraph, and return its number if it has one."""
        list_id = inherited([paragraph, *styles], "pPr/numPr/numId")
        if list_id is None or list_id == "0" or list_id not in self._instances:
            return None
        shared, levels = self._list(list_id)
        index = _level_index(paragraph, styles, levels)
        if (level := levels.get(index)) is None:
            return None
        counts = self._counts[shared]
        restarts = level.restarted and (list_id, index) not in self._begun
        self._begun.add((list_id, index))
        counts[index] = level.start if restarts or index not in counts else counts[index] + 1
        for each in levels:
            if each < index:
                counts.setdefault(each, levels[each].start)
            elif index < min(each, levels[each].restart_below):
                counts.pop(each, None)
        return Number(self._marker(level, levels, counts), shared, index, level.indent)

    def _marker(self, level: Level, levels: dict[int, Level], counts: dict[int, int]) -> str:
        def part(placeholder: re.Match[str]) -> str:
            if (source := levels.get(index := int(placeholder[1]) - 1)) is None:
                return ""
            in_figures = level.legal and source.format not in ("decimalZero", "none")
            return self.written(counts.get(index, source.start), "decimal" if in_figures else source.format)

        return "•" if level.format == "bullet" else re.sub(r"%([1-9])", part, level.pattern).strip()

    def written(self, number: int, format: str) -> str:
        """Write a number in one of Word's formats."""
        match format:
            case "none" | "bullet":
                return ""
            case "decimalZero":
                return f"{number:02}"
            case "lowerLetter" | "upperLetter" | "lowerRoman" | "upperRoman":
                small = letters(number) if format.endswith("Letter") else roman(number)
                return small.upper() if format.startswith("upper") else small
            case "chicago" if 0 < number < 100:
                return "*†‡§"[(number - 1) % 4] * ((number + 3) // 4)
        if format != "decimal":
            self._skipped.add("number format")
        return str(number)

    def _list(self, list_id: str) -> tuple[str, dict[int, Level]]:
        if list_id not in self._lists:
            instance = self._instances[list_id]
            shared = self._definition_id(instance)
            definition = self._definitions.get(shared, Element("abstractNum"))
            rules = {whole_number(each.get("ilvl"), 0): each for each in definition.findall("lvl")[:9]}
            starts = {}
            for override in instance.findall("lvlOverride")[:9]:
                index = whole_number(override.get("ilvl"), 0)
                starts[index] = value(override, "startOverride")
                if (rule := override.find("lvl")) is not None:
                    rules[index] = rule
            self._lists[list_id] = shared, {i: _level(i, rule, starts.get(i)) for i, rule in rules.items()}
        return self._lists[list_id]

    def _definition_id(self, instance: Element) -> str:
        """A definition may only name a list style, whose own list then has the levels."""
        own = value(instance, "abstractNumId") or ""
        style = self._styles.chain(value(self._definitions.get(own), "numStyleLink"))
        return value(self._instances.get(inherited(style, "pPr/numPr/numId") or ""), "abstractNumId") or own


def _level(index: int, rule: Element, start: str | None) -> Level:
    return Level(
        start=whole_number(start or value(rule, "start"), 0),
        restart_below=whole_number(value(rule, "lvlRestart"), index),
        format=value(rule, ".//numFmt") or "decimal",
        pattern=(value(rule, "lvlText") or "")[:_LONGEST_PATTERN],
        legal=is_on(value(rule, "isLgl")),
        style=value(rule, "pStyle"),
        indent=indent([rule]) or 0,
        restarted=start is not None,
    )


def _level_index(paragraph: Element, styles: list[Element], levels: dict[int, Level]) -> int:
    linked = {level.style: index for index, level in levels.items() if level.style}
    for each in [paragraph, *styles]:
        if each.get("styleId") in linked:
            return linked[each.attrib["styleId"]]
        if own := value(each, "pPr/numPr/ilvl"):
            return whole_number(own, 0)
    return 0


def indent(chain: list[Element]) -> int | None:
    """Return the left indent, in twentieths of a point, of the first element that sets one."""
    found = (value(each, "pPr/ind", side) for each in chain for side in ("left", "start"))
    return next((whole_number(each, 0) for each in found if each), None)
