"""Limits and their direction: "at least", "no later than"."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Literal

from evaluators.languages import either, words_of


@dataclass(frozen=True)
class Bound:
    direction: Literal["upper", "lower"]
    start: int
    end: int


def bounds(text: str, language: str) -> list[Bound]:
    """Find each limit. A negation is part of its limit: "not exceed" is an upper one, like "at most"."""
    return [
        Bound("upper" if bool(match["upper"]) != bool(match["denied"]) else "lower", *match.span())
        for match in _pattern(language).finditer(text)
    ]


@cache
def _pattern(language: str) -> re.Pattern[str]:
    grammar = words_of(language).grammar
    denied, upper, lower = map(either, (grammar.bound_negation, grammar.upper_bound, grammar.lower_bound))
    return re.compile(rf"(?<!\w)(?P<denied>{denied})?(?:(?P<upper>{upper})|{lower})(?![^\W\d])", re.I)
