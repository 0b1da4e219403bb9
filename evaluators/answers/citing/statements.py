"""Cuts an answer into statements, each with the citations that belong to it."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from evaluators.answers.authorities.library import Library
from evaluators.answers.authorities.words import citing
from evaluators.answers.citing.grouping import grouped, mark_formal
from evaluators.answers.citing.markers import Note, notes_in, take_markers
from evaluators.answers.citing.names import follows_a_case, take_act_names, take_case_names, take_numbers
from evaluators.answers.citing.pinpoints import take_bare_numbers, take_pinpoints, take_square_paragraphs
from evaluators.answers.citing.quotations import BLOCK_SIGN, Quotation, quotations
from evaluators.answers.citing.scan import Scan
from evaluators.answers.citing.wording import blanked, without_citations
from evaluators.answers.citing.written import Written
from evaluators.answers.model import MAX_STATEMENTS
from evaluators.errors import within
from evaluators.languages import detect_language, in_any, phrase, words_of
from evaluators.text.markdown import signs
from evaluators.text.modals import modals
from evaluators.text.statements import Aside, Part, statements
from evaluators.text.words import Range, stop_words, words

_LONG_QUOTATION = 4
_PROSE_IN_A_NOTE = 8
"""A footnote with so many words beside its citations states something of its own."""
_NEGATION = in_any(lambda language: language.grammar.negation)
_ABOUT_THE_SOURCES = re.compile(
    rf"(?:\w+[,:]\s)?{citing('given_sources')}\s(?:\w+\s){{0,2}}(?i:{_NEGATION})\b"
)
_ADVICE_HEADING = re.compile(rf"(?:\w{{1,4}}[.)]\s)?{citing('advice_heading')}:?")
_STOPS, _NO_STOPS = ".!?…", "\ue000\ue001\ue002\ue003"
_MASKED, _UNMASKED = str.maketrans(f"{_STOPS}\r\n", f"{_NO_STOPS}  "), str.maketrans(_NO_STOPS, _STOPS)
_LEADS_TO_A_QUOTATION = re.compile(r":(?:[*_]|\s?\[[^\]\n]{1,40}\])*+(\s[\s>]*+)[*_]*(?:[“„«»\"‘']\s?)?\Z")
_GOVERNS = phrase(
    in_any(
        lambda each: "\n".join(
            [each.grammar.dependent_clause, each.grammar.negation, each.grammar.prohibited]
        )
    )
)
_BLANKS = re.compile(" *")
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
    quoted = [one.span for one in all_quoted if len(words(text[slice(*one.span)])) >= _LONG_QUOTATION]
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
    read, advice = _statements(text, citations, quoted, apart, language)
    within(sum(isinstance(one, Part) for one in read), MAX_STATEMENTS, "statements", "answer")
    ordered = _in_reading_order(citations, notes)
    found = _attach(text, read, ordered, notes, apart)
    for one in found:
        one.quotations = [own for own in all_quoted if one.span[0] <= own.span[0] < one.span[1]]
        one.is_advice = one.part.start in advice
    return CitingText(text, language, found, [one for one in read if isinstance(one, Aside)], ordered, notes)


def _paragraph_test(scan: Scan, notes: dict[str, Note], library: Library) -> Callable[[int], bool]:
    """Return what tells by its offset whether a "[35]" in a memo is a paragraph, and no marker."""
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


def _statements(
    text: str, citations: Sequence[Written], quoted: Sequence[Range], apart: Sequence[Range], language: str
) -> tuple[list[Part | Aside], set[int]]:
    """Set aside what isn't about the law. Also return where the advice starts that is kept all the same."""
    starts = sorted([*(one.span[0] for one in citations), *(start for start, _ in quoted)])
    joined = _kept_together(text, citations, quoted)
    spaced = blanked(joined, [*apart, *signs(text)]).translate(_UNMASKED)
    found: list[Part | Aside] = []
    heading, advice = "", set[int]()
    for one in statements(joined, apart):
        start, end = one.span if isinstance(one, Aside) else (one.start, one.end)
        reach = end + len(_BLANKS.findall(spaced, end, end + 10)[0])
        cites = bisect_right(starts, start - 1) < bisect_right(starts, reach - 1)
        if isinstance(one, Part):
            added = tuple((at, words.translate(_UNMASKED)) for at, words in one.added)
            one = Part(start, one.spaced.translate(_UNMASKED), added)
            if _ABOUT_THE_SOURCES.match(one.text):
                one = Aside("chat", (start, end), one.text)
            elif _ADVICE_HEADING.fullmatch(heading) and _advises(one.text, language):
                advice.add(start)
                if not (cites or any(map(str.isdigit, one.spaced))):
                    one = Aside("advice", (start, end), one.text)
        elif one.kind == "advice" and cites:
            advice.add(start)
            one = Part(start, spaced[start:end])
        else:
            heading = one.text if one.kind == "heading" else heading
            one = replace(one, text=one.text.translate(_UNMASKED))
        found.append(one)
    return found, advice


def _kept_together(text: str, citations: Sequence[Written], quoted: Sequence[Range]) -> str:
    """Mask what would end a statement in a citation or a quotation, or between that and its lead-in."""
    characters, bare = list(text), BLOCK_SIGN.sub(lambda sign: " " * len(sign[0]), text)
    for start, end in quoted:
        end = start + len(text[start:end].rstrip(f"{_STOPS}*_"))
        characters[start:end] = bare[start:end].translate(_MASKED)
        lead = _LEADS_TO_A_QUOTATION.search(text, max(0, start - 100), start)
        if lead and text[text.rfind("\n", 0, lead.start()) + 1] != "#":
            characters[slice(*lead.span(1))] = " " * len(lead[1])
    for at in (at for one in citations for at in range(one.span[0], one.span[1] - 1) if text[at] == "."):
        characters[at] = _NO_STOPS[0]
    return "".join(characters)


def _advises(text: str, language: str) -> bool:
    """Tell "Ask for the logbook" and "You should ask" from a sentence on the law under the same heading."""
    known, opening = words_of(language), words(text)[:3]
    if phrase(f"{known.citing.ours}\n{known.citing.advises}").search(text):
        return True
    has_verb = modals(" ".join(opening), language) or phrase(known.grammar.to_be).search(" ".join(opening))
    return not has_verb and stop_words(language).isdisjoint(opening[:1])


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
        found.append(
            CitingStatement(len(found) + 1, _balanced(text, extents[at]), part, own[at], inherited, used[at])
        )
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


def _balanced(text: str, span: Range) -> Range:
    """Widen a statement to the signs of emphasis at its two ends."""
    start, end = span
    while start and text[start - 1] in "*_":
        start -= 1
    while end < len(text) and text[end] in "*_":
        end += 1
    return start, start + len(text[start:end].rstrip())
