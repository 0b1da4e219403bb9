"""Negations that a statement adds or leaves out."""

import re
from collections.abc import Iterator

from evaluators.compare.difference import Difference
from evaluators.compare.kinds.limits import opposed_bounds
from evaluators.compare.wording import Place, Wording
from evaluators.text.terms import opposites
from evaluators.text.words import Range, words

_NEGATIVE_PREFIX = re.compile(r"^(?:un|i[nmrl]|on|non|dis)(?=\w{4})")


def changed_negations(ours: Wording, theirs: Wording) -> Iterator[Difference]:
    yield from (ours.difference("negation", span, theirs, None) for span in _unanswered(ours, theirs))
    yield from (ours.difference("negation", None, theirs, span) for span in _unanswered(theirs, ours))


def _unanswered(text: Wording, other: Wording) -> list[Range]:
    """Find the negations whose sentence the other text has without them."""
    reach = 6 if text.grammar.verb_comes_late else 2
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
        elif _is_restated(span, text, other) and not _is_said_otherwise(span, place, text, other):
            found.append(span)
    # A negation that only moved, as when a clause is turned round, is neither lost nor added.
    moved = [s for s, _ in other.denials if other.gap(s) in free and not _is_restated((s, s), other, text)]
    moved = [s for s in moved if text.share(other.stems_in(*other.phrase(s))) >= 0.5]
    return [] if moved else sorted(found)


def _is_restated(span: Range, text: Wording, other: Wording) -> bool:
    start, end = text.phrase(span[0])
    if place := text.place(span[0], other):
        opens, closes = not text.stems_in(start, span[0]), not text.stems_in(span[1], end)
        if (place.left or opens) and (place.right or closes) and place.strength >= min(2, len(text.stems)):
            return True
        if place.right >= 4:
            return True
    # The whole phrase is denied on one side only, however it is worded.
    on_modal = other.modals and any(
        m.negated or m.start == span[0] for m in text.modals if start <= m.start < end
    )
    whole = text.stems_in(start, end)
    restated = min(other.share(text.stems_in(span[1], end) or whole), other.share(whole))
    own = text.stems_in(*text.clause(span[0]))
    is_its_clause = len(whole) > 2 and 2 * sum(text.holds(word, own) for word in other.stems) > len(
        other.stems
    )
    return not other.denials and bool(on_modal or is_its_clause) and restated >= (0.7 if on_modal else 0.85)


def _is_said_otherwise(span: Range, place: Place | None, text: Wording, other: Wording) -> bool:
    """Tell whether the other text carries the negation in words of its own."""
    grammar, (start, end) = text.grammar, text.phrase(span[0])
    clause = other.clause(other.offset(place)) if place else (0, len(other.text))
    denied = text.stems_in(start, end)
    # "Must reject what is not signed" denies twice, and "must be signed" says the same without.
    if text.find(grammar.prevents, (start, span[0])) and not other.find(grammar.prevents):
        return True
    # "Shall not be kept for more than a year" is "shall be kept for at most a year".
    if any(start <= bound.start < end for bound, _ in opposed_bounds(text, other)):
        return True
    if len(other.exceptions) > len(text.exceptions) and any(  # "Unless it is exempt" for "if it is not".
        text.share(other.stems_in(last, other.phrase(last + 2)[1])) >= 0.7 for _, last in other.exceptions
    ):
        return True
    implied = "\n".join((grammar.implied_negation, grammar.prevents, grammar.only))
    own = {other.text[slice(*at)].lower() for at in other.find(implied, clause)}
    own -= {text.text[slice(*at)].lower() for at in text.find(implied)}
    new = set(words(other.text[slice(*clause)])) - set(words(text.text))
    prefixed = {_NEGATIVE_PREFIX.sub("", word) for word in new} & set(words(text.text[start:end]))
    against = {o for word in denied for o in opposites(text.language).get(word, ())} - set(text.stems)
    shorter, longer = (" ".join(stems) for stems in sorted((text.stems, other.stems), key=len))
    # Where one text is only a stretch of the other, the further words are about something else.
    return bool(prefixed or against.intersection(other.stems_in(*clause)) or (own and shorter not in longer))
