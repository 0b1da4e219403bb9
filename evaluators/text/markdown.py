"""The layout of Markdown as chat models write it, by offsets into the text.

A Markdown library gives no offsets within a line, and a reviewer's fix must land on the very words.
"""

import re
from dataclasses import dataclass, replace
from typing import Literal

from evaluators.text.words import Range

Kind = Literal["heading", "entry", "header", "row", "paragraph"]

_LINE = re.compile(r"[^\r\n]+")
_OPENING = re.compile(
    r"(?P<indent>[ \t]*)(?:>[ \t]*)*"
    r"(?:(?P<hashes>#{1,6})[ \t]+|(?P<marker>[-*+•–]|\d{1,2}[.)]|\([a-z]\))[ \t]+)?"
)
_RULE = re.compile(r"\s*(?:(?:[-*_=]\s*){3,}|```\w*\s*)")
_UNDER_HEADER = re.compile(r"\s*\|?\s*:?-+:?\s*(?:\|\s*:?-+:?\s*)+\|?\s*|\s*\|\s*:?-+:?\s*\|\s*")
_CELL = re.compile(r"(?:\\\||[^|])+|(?<=\|)(?=\|)")
_STYLED = re.compile(
    r"(\*\*|__)(?=\S)(.+?)(?<=\S)\1|(?<![\w*])([*_`])(?=[^\s*_])(.+?)(?<=[^\s*_])\3(?![\w*])"
)
_LINK = re.compile(r"(\[)[^\[\]\n]+(\]\([^\s()]+\))")
_WRAPPED = 55
"""A line of so many characters may have been broken only to fit a page."""


@dataclass(frozen=True)
class Line:
    """A heading, list entry, table row or paragraph, without its marker. It may wrap over several lines."""

    kind: Kind
    start: int
    end: int
    depth: int = 0
    """A heading's level, or how far an entry is indented."""
    marker: str = ""


def lines(text: str) -> list[Line]:
    found: list[Line] = []
    previous: re.Match[str] | None = None
    for line in _LINE.finditer(text):
        opening = _OPENING.match(line[0])
        assert opening  # Every part of the pattern is optional.
        start, end = line.start() + opening.end(), line.start() + len(line[0].rstrip())
        last = found[-1] if previous and text.count("\n", previous.end(), line.start()) < 2 else None
        if _UNDER_HEADER.fullmatch(line[0]):
            if last and "|" in text[last.start : last.end]:
                found[-1] = replace(last, kind="header")
        elif _RULE.fullmatch(line[0]) or start >= end:
            previous = None
            continue
        elif opening["hashes"]:
            found.append(Line("heading", start, end, len(opening["hashes"])))
        elif opening["marker"]:
            found.append(Line("entry", start, end, len(opening["indent"].expandtabs(4)), opening["marker"]))
        elif text[start] == "|" or (last and last.kind in ("header", "row") and "|" in line[0]):
            found.append(Line("row", start, end))
        elif (
            last and previous and last.kind in ("entry", "paragraph") and _wraps(previous[0], text[start:end])
        ):
            found[-1] = replace(last, end=end)
        else:
            found.append(Line("paragraph", start, end))
        previous = line
    return found


def cells(text: str, row: Line) -> list[Range]:
    start, end = row.start + (text[row.start] == "|"), row.end
    return [match.span() for match in _CELL.finditer(text, start, end)]


def styles(text: str) -> list[tuple[Literal["strong", "em"], int, int]]:
    """Return the emphasised stretches, without their signs."""
    return [
        ("strong", *match.span(2)) if match[1] else ("em", *match.span(4)) for match in _STYLED.finditer(text)
    ]


def signs(text: str) -> list[Range]:
    """Return the signs of emphasis, links and footnotes, which are no part of the wording."""
    found = [match.span() for match in re.finditer(r"\*\*|__|\[\^?\d{1,3}\](?!\()", text)]
    for match in _STYLED.finditer(text):
        found += [] if match[1] else [match.span(3), (match.end() - 1, match.end())]
    return sorted(found + [match.span(group) for match in _LINK.finditer(text) for group in (1, 2)])


def _wraps(before: str, content: str) -> bool:
    labelled = re.match(r"\*\*|__|[^\W\d]+(?: \w+)?\s?:\s", content) or "|" in content
    return not labelled and (len(before) >= _WRAPPED or content[0].islower())
