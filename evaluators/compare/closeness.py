"""Tells whether a difference lies in a close restatement, where it is a fault, or in a free paraphrase."""

from evaluators.compare.difference import Difference
from evaluators.compare.wording import Wording

_RESTATED = 0.65
"""A passage that holds this share of a statement's wording is taken to be the one that it restates."""
_RESTATED_WHOLE = 0.85
"""The same for "and" against "or", which a rewording often exchanges without changing the rule."""
_MUTUAL = 0.6
"""The share of a clause's words that a statement must have in turn, unless the two share a `_RUN`."""
_RUN = 4
"""So many content words in a row, around the difference."""


def closeness(ours: Wording, theirs: Wording, difference: Difference) -> float:
    """Return how much a passage holds of the statement's other words, or of the clause that differs."""
    start, end = difference.output if difference.said else (difference.output[0],) * 2
    whole, clause = (
        ours.stems_in(first, start) + ours.stems_in(end, last)
        for first, last in ((0, len(ours.text)), ours.phrase(start))
    )
    return max(theirs.share(whole) if whole else 1, theirs.share(clause) ** 2 if len(clause) > 3 else 0)


def is_close(ours: Wording, theirs: Wording, difference: Difference, share: float, absent: bool) -> bool:
    """Tell whether a difference is placed well enough to decide. `share` is its `closeness`.

    Half as much will do for a figure that is `absent` from the source, or a limit on the very same figure.
    """
    turned = difference.kind == "bound" and any(
        0 <= m.start - difference.output[1] <= 4 for m in ours.measures
    )
    needed = _RESTATED_WHOLE if difference.kind == "conjunction" else _RESTATED
    if share < (needed / 2 if turned or absent else needed):
        return False
    return turned or difference.kind == "figure" or _is_same_rule(ours, theirs, difference)


def _is_same_rule(ours: Wording, theirs: Wording, difference: Difference) -> bool:
    """Tell whether the source's clause that differs is restated, and not only a few words taken from it.

    A long clause has many modals, negations and exceptions, most of which bear on something else.
    """
    place = ours.place(difference.output[0], theirs)
    start, end = difference.source or (theirs.offset(place) if place else 0,) * 2
    first, last = theirs.clause(start)
    rest = theirs.stems_in(first, start) + theirs.stems_in(end, last)
    back = theirs.place(start, ours)
    run = max(each.strength if each else 0 for each in (place, back))
    return not rest or ours.share(rest) >= _MUTUAL or run >= _RUN
