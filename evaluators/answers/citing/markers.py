"""Markers such as [1], [1-3], [^2] and a context's id, and the footnotes for which some of them stand."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain

from evaluators.answers.citing.scan import HIDDEN, TAKEN, Scan
from evaluators.answers.citing.written import Marker
from evaluators.languages import in_any
from evaluators.text.words import Range

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_FIGURES = str.maketrans(_RAISED, "0123456789")
_NOTE = re.compile(
    rf"^[ \t]*(?:[-*][ \t]+)?(?:\[\^([^\]\s]{{1,40}})\]:?|\[(\d{{1,4}})\]:?|([{_RAISED}]{{1,3}}))"
    r"[ \t]*(\S.*)",
    re.M,
)
_SOURCES = in_any(lambda language: language.documents.source)
_SOURCE = rf"(?i:{_SOURCES}|doc(?:ument)?|context|chunk|passage|ref|cite|citation)"
_LIST_OF_SOURCES = re.compile(
    rf"^[#*_ \t]*(?i:{_SOURCES}|r[eé]f[eé]rences)[*_: \t\r]*\n((?:\s*\d{{1,4}}[.)][ \t].*)+)", re.M
)
_LISTED = re.compile(r"^[ \t]*()(\d{1,4})[.)]()[ \t]+(\S.*)", re.M)
"""An entry of that list, with the same groups as `_NOTE`."""
_BRACKETED = re.compile(
    r"(?:<sup>)?\\?\[\[?([^\[\]\n]{1,200}?)\\?\]\]?(?:\((?=[^\s()]*[/#.])[^\s()]+\))?(?:</sup>)?"
    rf"|(?<!\d)(?<![\s\d]m)<sup>([^<\n]{{1,40}})</sup>|【([^】\n]{{1,80}})】|\(({_SOURCE}[^()\n]{{1,40}})\)"
)
_NUMBERED = re.compile(rf"(?:{_SOURCE}s?[\s:#_-]*)?\^?(\d{{1,4}})(?:\s?[-–]\s?(\d{{1,4}}))?")
_REMARK = re.compile(r"(?<=\d)(?:†.*|:\s\D.*|,?\s(?i:pp?\.?|pages?|s\.|blz\.)\s?\d[\d–-]*)")
"""The title or the page that a chatbot adds to a marker's number."""
_SUPERSCRIPT = re.compile(rf"(?<![\d{_RAISED}])[{_RAISED}]{{1,3}}")
_LONGEST_RANGE = 50


@dataclass(frozen=True)
class Note:
    """A footnote, or an entry of the list of sources under an answer."""

    label: str
    line: Range
    content: Range
    is_footnote: bool


def notes_in(text: str) -> dict[str, Note]:
    """Find the lines that say what a marker above them stands for."""
    found: dict[str, Note] = {}
    listed = (_LISTED.finditer(text, *entries.span(1)) for entries in _LIST_OF_SOURCES.finditer(text))
    for line in chain(_NOTE.finditer(text), *listed):
        label = line[1] or line[2] or line[3].translate(_FIGURES)
        used = rf"[\[,^>-]\s?{re.escape(label)}[\],<\\-]" + (f"|{line[3]}" if line[3] else "")
        if line[1] or line.re is _LISTED or re.search(used, text[: line.start()]):
            content = line.start(4), line.start(4) + len(line[4].rstrip())
            found.setdefault(label, Note(label, line.span(), content, not line[2]))
    return found


def take_markers(scan: Scan, notes: dict[str, Note], is_id: Callable[[str], bool]) -> None:
    rest = scan.rest
    for match in _BRACKETED.finditer(scan.text):
        start, end = match.span(match.lastindex or 1)
        if rest[start] != HIDDEN and (labels := _labels(scan.text[start:end].strip(), notes, is_id)):
            # An act's number in its title is a citation of its own.
            number = rest.find(TAKEN, start, end)
            scan.take(Marker((match.start(), match.end() if number < 0 else number), labels))
    for match in scan.matches(_SUPERSCRIPT):
        if (label := match[0].translate(_FIGURES)) in notes:
            scan.take(Marker(match.span(), (label,)))


def _labels(content: str, notes: dict[str, Note], is_id: Callable[[str], bool]) -> tuple[str, ...]:
    """Read what stands between brackets. It is no marker unless every entry is one."""
    labels: list[str] = []
    for entry in [content] if is_id(content) else re.split(r"\s?[,;&]\s*|\sand\s", _REMARK.sub("", content)):
        named = re.sub(rf"^(?:{_SOURCE}\s?:\s*|\^)", "", entry)
        if is_id(entry) or is_id(named) or named in notes or (entry.startswith("^") and " " not in entry):
            labels.append(entry if is_id(entry) else named)
        elif (numbered := _NUMBERED.fullmatch(entry)) and not re.fullmatch(r"(?:1[89]|20)\d\d", entry):
            first, last = int(numbered[1]), int(numbered[2] or numbered[1])
            in_order = 0 <= last - first <= _LONGEST_RANGE
            labels += map(str, range(first, last + 1) if in_order else (first, last))
        else:
            return ()
    return tuple(labels)
