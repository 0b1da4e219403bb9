"""Where a restatement departs from its source: a figure, must or may, a denial, an exception, a bound."""

import re
from dataclasses import dataclass
from typing import Literal

from evaluators.compare.bounds import Bound
from evaluators.compare.figures import changed_figures
from evaluators.compare.modality import Modal, Range
from evaluators.compare.wording import Wording, wording
from evaluators.text.sentences import sentence_spans
from evaluators.text.words import words

Kind = Literal["figure", "modality", "negation", "exception", "bound"]

# These can carry a denial or an exception in other words: "must prevent" for "must not allow".
_SOFT_DENIAL = re.compile(
    r"prevent\w*|reject\w*|block\w*|exclu\w*|missing|absen\w+|lack\w*|fail\w*|non|null|only|avoid\w*|unable"
    r"|insufficient|invalid|in(?:complete|eligible)|un[a-z]{3,}(?:ed|able)|unique|free|rather|instead|regardless"
    r"|seule?s?|seulement|uniquement|défaut|empêch\w*|refus\w*|alleen|enkel|slechts|uitsluitend|ontbre\w+"
    r"|weiger\w*|voorkom\w*"
)
_STOPS = re.compile(r"(?:prevent|reject|block|refus|empêch|weiger|voorkom)\w*")
_ONLY = re.compile(
    r"\b(?:only|solely|seule?s?|seulement|uniquement|alleen|enkel|slechts|uitsluitend)\b", re.I
)
_CLAUSE_EDGE = re.compile(r"[.;:,()]")


@dataclass(frozen=True)
class Difference:
    kind: Kind
    output: Range | None
    """None when the output leaves out what the source says."""
    source: Range | None
    """None when the output adds it."""


def differences(output: str, source: str, language: str, context: str = "") -> list[Difference]:
    """Compare a sentence or two with the few that they restate. Leaving out a whole rule changes nothing.

    `context` is the text around the source: a figure may be taken from there.
    """
    ours, theirs = wording(output, language), wording(source, language)
    figures = changed_figures(ours, theirs)
    if figures and context:
        figures = changed_figures(ours, theirs, wording(context, language).measures)
    return [
        *(
            Difference("figure", (m.start, m.end), (rival.start, rival.end) if rival else None)
            for m, rival in figures
        ),
        *_modality(ours, theirs),
        *(Difference("modality", span, None) for span in _permissions(ours, theirs, 0.75)),
        *(Difference("modality", None, span) for span in _permissions(theirs, ours, 1)),
        *(Difference("negation", span, None) for span in _unanswered(ours, theirs, language)),
        *(Difference("negation", None, span) for span in _unanswered(theirs, ours, language)),
        *(Difference("exception", span, None) for span in _exceptions(ours, theirs)),
        *(Difference("exception", None, span) for span in _exceptions(theirs, ours)),
        *_bounds(ours, theirs),
    ]


def _modality(ours: Wording, theirs: Wording) -> list[Difference]:
    pairs: list[tuple[Modal, Modal]] = []
    for modal in ours.modals:
        place = ours.place(modal.start, theirs)
        there = [m for m in theirs.modals if place and theirs.gap(m.start) == place.gap]
        if there and not any(m.force == modal.force for m in there):
            pairs.append((modal, there[0]))
        elif not there and not any(m.force == modal.force for m in theirs.modals):
            # Reworded too much to be placed, but the source has no such duty or right anywhere.
            rivals = [m for m in theirs.modals if not _kept(m, ours)]
            pairs += [
                (modal, rival)
                for rival in rivals[:1]
                if "can" not in (_said(ours, modal), _said(theirs, rival))
            ]
    return [
        Difference("modality", (one.start, one.end), (other.start, other.end))
        for one, other in pairs
        if {one.force, other.force} == {"must", "may"}
        and one.negated == other.negated
        and not _restricts(
            *((ours, one, theirs, other) if one.force == "may" else (theirs, other, ours, one))
        )
    ]


def _permissions(text: Wording, other: Wording, shared: float) -> list[Range]:
    """French and Dutch law lays down a duty in the plain present tense, so a lone "peut" changes it."""
    if text.language not in ("fr", "nl") or other.modals or len(text.modals) != 1:
        return []
    (modal,) = text.modals
    place = text.place(modal.start, other)
    same_rule = place is not None and place.left > 0 and _share(other.stems, text.stems) >= shared
    return [(modal.start, modal.end)] if same_rule and modal.force == "may" and not modal.negated else []


def _said(text: Wording, modal: Modal) -> str:
    return text.text[modal.start : modal.end].lower()


def _kept(modal: Modal, other: Wording) -> bool:
    return any(m.force == modal.force for m in other.modals)


def _restricts(text: Wording, may: Modal, other: Wording, must: Modal) -> bool:
    """ "May only be sold to adults" is a duty, and can be restated as one."""

    def only(wording: Wording, modal: Modal) -> bool:
        return bool(_ONLY.search(wording.text, max(0, modal.start - 20), modal.end + 20))

    return only(text, may) and not only(other, must)


def _unanswered(text: Wording, other: Wording, language: str) -> list[Range]:
    """The denials whose sentence the other text has, without them."""
    if _says_it_otherwise(text, other):
        return []
    reach = 6 if language == "nl" else 2
    places = {span: text.place(span[0], other) for span in text.denials}
    free = [other.gap(start) for start, _ in other.denials]

    def distance(span: Range) -> int:
        place = places[span]
        return min((abs(gap - place.gap) for gap in free), default=99) if place else 99

    found = []
    for span in sorted(text.denials, key=distance):
        place = places[span]
        if place and distance(span) <= reach:
            free.remove(min(free, key=lambda gap: abs(gap - place.gap)))
        elif _is_restated(span, text, other) and not _is_doubled(span, text, other):
            found.append(span)
    # A denial that only moved, as when a clause is turned round, is neither lost nor added.
    moved = [s for s, _ in other.denials if other.gap(s) in free and not _is_restated((s, s), other, text)]
    return [] if moved and len(other.denials) >= len(text.denials) else sorted(found)


def _is_restated(span: Range, text: Wording, other: Wording) -> bool:
    place = text.place(span[0], other)
    if place:
        opens = not text.stems_in(_edge_before(text.text, span[0]), span[0])
        closes = not text.stems_in(span[1], _edge_after(text.text, span[1]))
        if (place.left or opens) and (place.right or closes) and place.strength >= min(2, len(text.stems)):
            return True
        if place.right >= 4:
            return True
    # The whole rule is a prohibition on one side only, however it is worded.
    forces = {modal.force for modal in text.modals}
    on_modal = any(abs(text.gap(m.start) - text.gap(span[0])) <= 1 for m in text.modals)
    shared = len(set(text.stems) & set(other.stems)) / max(
        1, min(len(set(text.stems)), len(set(other.stems)))
    )
    return (
        forces == {"prohibited"} and on_modal and bool(other.modals) and not other.denials and shared >= 0.6
    )


def _says_it_otherwise(text: Wording, other: Wording) -> bool:
    """Whether the other text has, of its own, a word that may stand for a denial."""
    for _, end in other.exceptions if len(other.exceptions) > len(text.exceptions) else []:
        if _share(other.stems_in(end, _edge_after(other.text, end + 2)), text.stems) >= 0.7:
            return True  # "Unless it is exempt" for "if it is not exempt".
    own = set(words(other.text)) - set(words(text.text))
    return any(map(_SOFT_DENIAL.fullmatch, own)) and _rewritten(text, other)


def _is_doubled(span: Range, text: Wording, other: Wording) -> bool:
    """ "Must reject what is not signed" denies twice, and "must be signed" says the same without."""
    stop = _STOPS.search(text.text, _edge_before(text.text, span[0]), span[0])
    return stop is not None and not _STOPS.search(other.text)


def _rewritten(text: Wording, other: Wording) -> bool:
    """Neither is just a stretch of the other, whose further words would then be about something else."""
    shorter, longer = sorted((text.stems, other.stems), key=len)
    return " ".join(shorter) not in " ".join(longer)


def _exceptions(text: Wording, other: Wording) -> list[Range]:
    """The exceptions to a rule that the other text states without them."""
    found = []
    for start, end in text.exceptions:
        first, last = next((s for s in sentence_spans(text.text) if s[1] > start), (0, len(text.text)))
        close = _edge_after(text.text, end + 2)
        clause, before = text.stems_in(end, close), text.stems_in(first, start)
        rule = before[-4:] if len(before) >= 2 else text.stems_in(close, last)
        kept = _share(clause, other.stems) >= 0.7
        answered = any(_share(clause[:3], other.stems[other.gap(e) :][:6]) for e, _ in other.exceptions)
        reworded = len(other.denials) > len(text.denials) or len(other.exceptions) >= len(text.exceptions)
        if answered or (kept and (reworded or _says_it_otherwise(text, other))):
            continue
        if _share(rule, other.stems) >= 0.75 and len(other.exceptions) < len(text.exceptions):
            found.append((start, end if kept else close))
    return found


def _bounds(ours: Wording, theirs: Wording) -> list[Difference]:
    found = []
    for bound in ours.bounds:
        figure = _figure_of(bound, ours)
        there = [other for other in theirs.bounds if figure and _figure_of(other, theirs) == figure]
        place = ours.place(bound.start, theirs)
        last = ours.gap(bound.end) == len(ours.stems)
        if place and (place.right or last) and place.strength >= 2:
            placed = [other for other in theirs.bounds if theirs.gap(other.start) == place.gap]
            there = [other for other in placed if bool(_figure_of(other, theirs)) == bool(figure)] or there
        if there and all(other.direction != bound.direction for other in there):
            found.append(Difference("bound", (bound.start, bound.end), (there[0].start, there[0].end)))
    return found


def _figure_of(bound: Bound, text: Wording) -> object:
    """The figure that a bound limits: the one after it, or before it in "25% or more"."""
    after = [m.key for m in text.measures if 0 <= m.start - bound.end <= 5]
    before = [m.key for m in text.measures if 0 <= bound.start - m.end <= 1]
    trailing = text.text[bound.start : bound.end].lower().startswith(("or ", "au ", "at the "))
    return next(iter(before + after if trailing else after), None)


def _share(wanted: list[str], among: list[str]) -> float:
    return sum(stem in among for stem in wanted) / len(wanted) if wanted else 0.0


def _edge_before(text: str, offset: int) -> int:
    return max((match.end() for match in _CLAUSE_EDGE.finditer(text, 0, offset)), default=0)


def _edge_after(text: str, offset: int) -> int:
    match = _CLAUSE_EDGE.search(text, offset)
    return match.start() if match else len(text)
