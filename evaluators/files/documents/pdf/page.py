"""What stands on a page. Lengths are points from the top left corner, with the text upright."""

from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

import numpy as np

Box = tuple[float, float, float, float]
"""A sheet in the PDF's own points: left, bottom, right, top."""
Length = TypeVar("Length", float, np.ndarray)
EDGE = 0.1
"""The share of a page, on each side, that is margin."""


@dataclass(slots=True)
class Run:
    """Characters that stand close together on one baseline, in one size."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    bold: bool = False
    struck: bool = False
    spaced: bool = False
    """A space was set before it."""
    order: int = 0
    """Its place in the order of drawing."""
    table: list[list[list["Run"]]] | None = None
    """For a run that stands for a whole table: its rows, their cells, and the runs in each."""


Row = list[Run]
"""The runs at one height, from left to right."""


class Rule(NamedTuple):
    """A straight line. `at` is a level line's height, or an upright one's distance from the left."""

    at: float
    start: float
    end: float


@dataclass(slots=True)
class Page:
    number: int
    width: float
    height: float
    runs: list[Run] = field(default_factory=list)
    sideways: list[list[Run]] = field(default_factory=list)
    """Text that is turned against the rest, for each direction."""
    level_rules: list[Rule] = field(default_factory=list)
    upright_rules: list[Rule] = field(default_factory=list)
    recognised: bool = False
    scanned: bool = False
    """Its wording is a picture that has not been read."""
    watermarks: list[str] = field(default_factory=list)


def turned(x: Length, y: Length, turn: int, box: Box) -> tuple[Length, Length]:
    """Convert a point of the PDF, for text that runs `turn` quarter turns anticlockwise."""
    left, bottom, right, top = box
    if turn == 0:
        return x - left, top - y
    if turn == 1:
        return y - bottom, x - left
    return (right - x, y - bottom) if turn == 2 else (top - y, right - x)
