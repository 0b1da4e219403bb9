"""What a statement says once the words that only give its source are taken out."""

import re
from collections.abc import Iterable
from dataclasses import replace

from evaluators.answers.authorities.words import citing, whole
from evaluators.answers.citing.written import Written
from evaluators.languages import in_any
from evaluators.text.statements import Part
from evaluators.text.words import Range

_UNDER = whole(in_any(lambda language: language.statements.under))
_SMALL = citing("filler", "decision", "signal", "based_on")
_LEADS = re.compile(rf"(?:{_UNDER}|{_SMALL})\s*$")
_READS = whole(in_any(lambda language: f"{language.statements.provides}\n{language.numbering.law_reads}"))
_TAIL = re.compile(
    rf"(?:[\s-]{citing('decision')})?"
    rf"(?:\s+{citing('states_that')}|\s+{_READS}(?:\sas\sfollows)?\s?:|\s*,)?"
)
_FROM_THE_SOURCES = re.compile(rf"{citing('based_on')}\s{citing('given_sources')}\s?[,:]")
_ENUMERATOR = re.compile(r"(?<=[a-z:;,]\s)\(\d\)(?=\s[a-z])")
_REACH = 60


def blanked(text: str, spans: Iterable[Range]) -> str:
    characters = list(text)
    for start, end in spans:
        characters[start:end] = " " * (end - start)
    return "".join(characters)


def without_citations(part: Part, citations: Iterable[Written]) -> Part:
    """Blank these citations with the words around them: "Under Article 5,", "Article 5 provides that"."""
    text = part.spaced
    spans = [match.span() for match in _FROM_THE_SOURCES.finditer(text)]
    if len(counted := list(_ENUMERATOR.finditer(text))) > 1:
        spans += [match.span() for match in counted]
    for one in citations:
        start, end = (at - part.start for at in one.span)
        if 0 <= start < len(text) and text[start:end].strip():
            own = text[start:end]
            end += own.count("(") > own.count(")") and text[end : end + 1] == ")"
            tail = _TAIL.match(text, end)
            spans.append((_lead_start(text, start), min(len(text), tail.end() if tail else end)))
    rest = blanked(text, spans)
    return replace(part, spaced=rest) if any(map(str.isalpha, rest)) else part


def opens(part: Part, citation: Written) -> bool:
    """Tell whether a statement starts with a citation, after any label, and so gives it as its source."""
    before = part.spaced[: max(0, citation.span[0] - part.start)].rpartition(":")[2]
    rest = _FROM_THE_SOURCES.sub("", before)
    return len(rest[: _lead_start(rest, len(rest))].split()) <= 1 and not before.endswith("The ")


def _lead_start(text: str, end: int) -> int:
    """Step back over the small words before a citation, one by one: a pattern for all would backtrack."""
    reach = max(0, end - _REACH)
    while lead := _LEADS.search(text, reach, end):
        end = lead.start()
    return end
