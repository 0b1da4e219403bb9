"""Lists within lists, worked out from the order of their markers."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from evaluators.files.provisions.patterns import plain_number, roman_value

_DEEPEST = 8


@dataclass(frozen=True)
class Marker:
    """One way to read a marker. "(i)" is the ninth letter or the first Roman numeral."""

    number: str
    style: str
    """The first marker of its list, such as "(a)" or "1."; for 5.5 it is "1.1"."""
    value: int
    inserted: bool = False

    @property
    def is_first(self) -> bool:
        return self.value == 1 and not self.inserted

    @property
    def is_dotted(self) -> bool:
        return "." in self.number

    def follows(self, other: "Marker") -> bool:
        if self.style != other.style or self.number == other.number:
            return False
        return self.value == other.value + (not self.inserted)


@lru_cache(maxsize=4096)
def readings(written: str) -> tuple[Marker, ...]:
    number = plain_number(written.strip("[]"))
    if figures := re.fullmatch(r"((?:\w+\.)*)(\d{1,4})(\D*)", number):
        shape = "1." * figures[1].count(".") + "1" if figures[1] else _shape(written, "1")
        return (Marker(number, shape, int(figures[2]), bool(figures[3])),)
    if not number.isascii() or not number.isalpha():
        return ()
    a, i = "AI" if number.isupper() else "ai"
    letter = ord(number[0].lower()) - ord("a") + 1
    found = [Marker(number, _shape(written, a), letter, len(number) > 1)]
    if len(number) == 2 and number[0] == "a":  # (aa), (ab) after (z)
        found.append(Marker(number, _shape(written, a), 27 + ord(number[1]) - ord("a")))
    if len(number) == 2 and number[0] == number[1]:  # aa), bb) as a list of their own, or after (z)
        found += [Marker(number, _shape(written, a * 2), letter), Marker(number, found[0].style, 26 + letter)]
    if value := roman_value(number):
        found.insert(0 if len(number) > 1 else 1, Marker(number, _shape(written, i), value))
    return tuple(found)


def _shape(written: str, first: str) -> str:
    opening = written[0] if written[0] in "([§" else ""
    return opening + first + (written[-1] if written[-1] in ")]°" else ".")


def continued_level(levels: list[Marker], written: str, following: str, closed: bool = False) -> int | None:
    """Return the level whose list this marker carries on. `closed` says that a full stop precedes it."""
    own = readings(written)
    if any(a.is_first and b.follows(a) and not b.inserted for a in own for b in readings(following)):
        return None
    found = [at for at, level in enumerate(levels) if any(marker.follows(level) for marker in own)]
    if not found:
        return None
    alike = [at for at in found if levels[at].style == levels[found[-1]].style]
    return alike[0] if closed else alike[-1]


def with_marker(levels: list[Marker], written: str, following: str, before: str) -> list[Marker]:
    """Return the open levels after this marker, given the next marker and the text before it."""
    if not (own := readings(written)):
        return levels
    if own[0].is_dotted:
        parents = [at for at, level in enumerate(levels) if own[0].number.startswith(f"{level.number}.")]
        return [*levels[: parents[-1] + 1 if parents else 0], own[0]]
    if (at := continued_level(levels, written, following, before.endswith("."))) is not None:
        return [*levels[:at], next(marker for marker in own if marker.follows(levels[at]))]
    styles = [level.style for level in levels]
    if first := next((marker for marker in own if marker.is_first), None):
        nested = first.style not in styles or (before.endswith(":") and len(levels) < _DEEPEST)
        return [*(levels if nested else levels[: styles.index(first.style)]), first]
    for at in reversed(range(len(levels))):  # Entries were repealed or left out.
        for marker in own:
            if marker.style == styles[at] and marker.value >= levels[at].value:
                return [*levels[:at], marker]
    for at in reversed(range(len(levels))):  # "6)" was typed for "6.".
        if own[0].number.isdecimal() and levels[at].number == str(own[0].value - 1):
            return [*levels[:at], replace(own[0], style=styles[at])]
    if own[0].style in styles:
        return [*levels[: styles.index(own[0].style)], own[0]]
    if own[0].style == "1." and levels and levels[0].is_dotted:
        return [own[0]]
    if own[0].style == "A.":  # An initial, as in "M. Smith".
        return levels
    return [*levels[: _DEEPEST - 1], own[0]]
