"""TracedSentences a teaching's `courtVerbatim` to the blocks that hold it.

It is traced sentence by sentence and loosely: the pipeline joins separate passages and tidies them,
and a page break can cut a sentence in two.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass

from evaluators.citations.decision import Decision, shingles
from evaluators.search.quotes import OMISSION
from evaluators.text.sentences import sentences
from evaluators.text.words import words

_JOINT = re.compile(rf"""[\[(]?(?:{OMISSION.pattern})[\])]?|(?<=[;:])\s+(?=["“«A-Z])""")
"""An omission, or the start of a quotation: either may join two passages."""
_FEWEST_WORDS = 7
"""Shorter sentences ("This is not so here") stand anywhere and carry no rule."""
_LOCATED = 0.65
_NEARLY_ALL = 0.85
_REACH = 14
_MOST_PLACES = 3


@dataclass(frozen=True)
class TracedSentence:
    sentence: str
    places: list[dict[int, float]]
    """Each place where it stands, as the share of it in each block. The likeliest comes first."""


def trace(verbatim: str, cited: Collection[int], source: Decision) -> list[TracedSentence]:
    pieces = [piece.strip() for part in _JOINT.split(verbatim) for piece in sentences(part)]
    long_enough = [piece for piece in pieces if len(words(piece)) >= _FEWEST_WORDS]
    return [
        TracedSentence(piece, _places(words(piece), cited, source)) for piece in dict.fromkeys(long_enough)
    ]


def _places(wanted: list[str], cited: Collection[int], source: Decision) -> list[dict[int, float]]:
    runs = [run for run, _ in shingles(wanted)]
    for position in cited:
        if sum(map(source.plain(position).__contains__, runs)) >= _NEARLY_ALL * len(runs):
            return [{position: 1.0}]
    shared = source.sharing(wanted)
    most = max(map(len, shared.values()), default=0)

    def likelihood(position: int) -> tuple[int, ...]:
        distance = min((abs(position - other) for other in cited), default=0)
        return position not in cited, -len(shared[position]), distance, len(source.plain(position))

    # A cited block that says nearly the same makes the others mere repetition.
    starts = sorted(
        (p for p in shared if len(shared[p]) >= most * (0.8 if p in cited else 0.9)), key=likelihood
    )
    places = [_with_continuations(start, shared, len(wanted), cited) for start in starts[:_MOST_PLACES]]
    return [place for place in places if sum(place.values()) >= _LOCATED]


def _with_continuations(
    start: int, shared: dict[int, set[int]], length: int, cited: Collection[int]
) -> dict[int, float]:
    covered = set(shared[start])
    place = {start: len(covered) / length}
    while True:
        near = [p for p in shared if p not in place and any(abs(p - other) <= _REACH for other in place)]
        best = max(near, key=lambda p: (len(shared[p] - covered), p in cited, -abs(p - start)), default=None)
        if best is None or len(added := shared[best] - covered) < 6:
            return place
        place[best] = len(added) / length
        covered |= added
