"""Cuts an answer into statements, each with the citations that belong to it."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from evaluators.answers.authorities.library import Library
from evaluators.answers.citing.grouping import grouped, mark_formal
from evaluators.answers.citing.markers import Note, notes_in, take_markers
from evaluators.answers.citing.names import follows_a_case, take_act_names, take_case_names, take_numbers
from evaluators.answers.citing.pinpoints import take_bare_numbers, take_pinpoints, take_square_paragraphs
from evaluators.answers.citing.quotations import Quotation, quotations
from evaluators.answers.citing.scan import Scan
from evaluators.answers.citing.sentences import STOPS, cut
from evaluators.answers.citing.wording import blanked, without_citations
from evaluators.answers.citing.written import Written
from evaluators.answers.model import MAX_STATEMENTS
from evaluators.errors import within
from evaluators.languages import detect_language, in_any, phrase
from evaluators.text.statements import Aside, Part
from evaluators.text.words import Range, words

_LONG_QUOTATION = 4
_PROSE_IN_A_NOTE = 8
"""A footnote with so many words beside its citations states something of its own."""
_GOVERNS = phrase(
    in_any(
        lambda each: "\n".join(
            [each.grammar.dependent_clause, each.grammar.negation, each.grammar.prohibited]
        )
    )
)
_WHOLE_SENTENCE = 7
_LIST_ENTRY = re.compile(r"\s*(?:[-*+•]|\d+[.)])\s")


@dataclass
class CitingStatement:
    number: int
    span: Range
    """With its markers and other citations."""
    part: Part
    citations: list[Written] = field(default_factory=list)
    """Its own, then those of its footnotes, in the order in which they are read."""
    inherited: list[Written] = field(default_factory=list)
    """Those of the words that introduce the list that it stands in."""
    notes: list[Note] = field(default_factory=list)
    quotations: list[Quotation] = field(default_factory=list)
    is_advice: bool = False
    """It is checked only because it cites or quotes."""

    @property
    def id(self) -> str:
        return f"S{self.number}"


@dataclass(frozen=True)
class CitingText:
    text: str
    language: str
    statements: list[CitingStatement]
    asides: list[Aside]
    citations: list[Written]
    """All of them, also those in headings and advice, in the order in which they are read."""
    notes: dict[str, Note]


def read_text(text: str, library: Library) -> CitingText:
    language, notes = detect_language(text), notes_in(text)
    labels = [(note.line[0], note.content[0]) for note in notes.values()]
    all_quoted = quotations(text)
    quoted = [
        (start, start + len(text[start:end].rstrip(f"{STOPS}*_")))
        for start, end in (one.span for one in all_quoted)
        if len(words(text[start:end])) >= _LONG_QUOTATION
    ]
    scan = Scan(text, [*quoted, *labels])
    take_numbers(scan)
    if not library.has_contexts:
        take_square_paragraphs(scan, _paragraph_test(scan, notes, library))
    take_markers(scan, notes, library.is_marker)
    take_pinpoints(scan)
    take_act_names(scan, library)
    take_case_names(scan, library, language)
    take_bare_numbers(scan)
    plain = blanked(scan.plain, labels)
    citations = grouped(scan.found, plain)
    apart = mark_formal(citations, plain)
    apart += [_read_note(note, citations, blanked(text, apart), library) for note in notes.values()]
    read, advice = cut(text, citations, quoted, apart, language)
    within(sum(isinstance(one, Part) for one in read), MAX_STATEMENTS, "statements", "answer")
    ordered = _in_reading_order(citations, notes)
    found = _attach(text, read, ordered, notes, apart)
    for one in found:
        one.quotations = [own for own in all_quoted if one.span[0] <= own.span[0] < one.span[1]]
        one.is_advice = one.part.start in advice
    return CitingText(text, language, found, [one for one in read if isinstance(one, Aside)], ordered, notes)


def _paragraph_test(scan: Scan, notes: dict[str, Note], library: Library) -> Callable[[int], bool]:
    """Return a test of whether the "[35]" at an offset is a judgment's paragraph rather than a marker."""
    always = bool(re.search(r"\bat \[\d", scan.text))
    may_be = all(note.is_footnote for note in notes.values()) and any(
        authority.identity.is_case for authority in library.authorities
    )
    return lambda at: (
        any(note.content[0] < at < note.content[1] for note in notes.values())
        or (may_be and (always or follows_a_case(scan.rest, at, library)))
    )


def _read_note(note: Note, citations: Sequence[Written], rest: str, library: Library) -> Range:
    """Mark a footnote's citations as its own, and return as much of its line as states nothing."""
    for one in citations:
        if note.content[0] <= one.span[0] < note.content[1]:
            one.note, one.formal = note.label, True
    prose = [word for word in rest[slice(*note.content)].split() if word.islower()]
    has_prose = len(prose) >= _PROSE_IN_A_NOTE and not library.is_marker(note.label)
    return (note.line[0], note.content[0]) if has_prose else note.line


def _in_reading_order(citations: Sequence[Written], notes: dict[str, Note]) -> list[Written]:
    """Put a footnote's citations after its first marker, since "ibid." counts from there."""
    waiting = {label: [one for one in citations if one.note == label] for label in notes}
    ordered = []
    for one in (one for one in citations if one.note is None):
        labels = one.marker.labels if one.marker else ()
        ordered += [one, *(inner for label in labels for inner in waiting.pop(label, []))]
    return ordered + [one for own in waiting.values() for one in own]


def _attach(
    text: str,
    read: Sequence[Part | Aside],
    citations: list[Written],
    notes: dict[str, Note],
    apart: list[Range],
) -> list[CitingStatement]:
    """Give each citation to the statement that it stands in or after."""
    spans = [(one.start, one.end) if isinstance(one, Part) else one.span for one in read]
    starts, lines = [start for start, _ in spans], {note.line for note in notes.values()}

    def owner(span: Range) -> int:
        at = bisect_right(starts, span[0]) - 1
        line = text.rfind("\n", 0, span[0]) + 1
        if at >= 0 and spans[at][1] > line:
            return at
        if at + 1 < len(spans) and "\n" not in text[span[0] : starts[at + 1]]:
            return at + 1
        # On a line of its own, it is of the statement above, unless it is an entry in a list of sources.
        return -1 if _LIST_ENTRY.match(text, line) or any(a <= span[0] < b for a, b in lines) else at

    own: list[list[Written]] = [[] for _ in range(len(read) + 1)]
    used: list[list[Note]] = [[] for _ in own]
    by_note = {label: [one for one in citations if one.note == label] for label in notes}
    for written in citations:
        at = owner(written.span)
        cited = [
            notes[label] for label in (written.marker.labels if written.marker else ()) if label in notes
        ]
        own[at] += [written, *(inner for note in cited for inner in by_note[note.label])]
        used[at] += cited
    extents = list(spans)
    for span in apart:
        if (at := owner(span)) >= 0 and not any(span[0] == line[0] for line in lines):
            extents[at] = min(extents[at][0], span[0]), max(extents[at][1], span[1])
    found: list[CitingStatement] = []
    leads: list[tuple[Aside, list[Written]]] = []
    for at, one in enumerate(read):
        if isinstance(one, Aside):
            leads = [*leads, (one, own[at])] if one.kind == "lead_in" else []
            continue
        part, inherited = _with_lead_ins(one, leads, text, bool(own[at]))
        span = _balanced(text, extents[at], found[-1].span[1] if found else 0)
        found.append(CitingStatement(len(found) + 1, span, part, own[at], inherited, used[at]))
    return found


def _with_lead_ins(
    part: Part, leads: Iterable[tuple[Aside, list[Written]]], text: str, cites: bool
) -> tuple[Part, list[Written]]:
    """Take over the citations of a list's lead-in, and leave them out of the words that it is read with."""
    inherited: list[Written] = []
    for lead, citations in leads if part.added else ():
        (at, added), said = part.added[0], lead.text.rstrip(": ")
        if citations and said in added:
            whole = Part(lead.span[0], text[slice(*lead.span)].replace("*", " "))
            plain = without_citations(whole, citations).text.rstrip(": ")
            part = replace(part, added=((at, added.replace(said, plain).lstrip(": ")), *part.added[1:]))
            inherited = citations
    # "Three points matter here:" is no part of a whole sentence that has a citation of its own.
    own = part.spaced.strip()
    is_whole = cites and own[:1].isupper() and own[-1] in '.”"»“' and len(own.split()) >= _WHOLE_SENTENCE
    if is_whole and part.added and part.added[0][0] == part.start and not _GOVERNS.search(part.added[0][1]):
        part = replace(part, added=part.added[1:])
    return part, inherited


def _balanced(text: str, span: Range, earliest: int) -> Range:
    """Widen a statement to the signs of emphasis at its two ends."""
    start, end = max(span[0], earliest), span[1]
    while start > earliest and text[start - 1] in "*_":
        start -= 1
    while end < len(text) and text[end] in "*_":
        end += 1
    return start, start + len(text[start:end].rstrip())
