"""An "and" that a statement turns into "or", or the other way round."""

from collections.abc import Iterator

from evaluators.compare.difference import Difference
from evaluators.compare.wording import Wording
from evaluators.text.words import Range


def changed_conjunctions(ours: Wording, theirs: Wording) -> Iterator[Difference]:
    words = ours.grammar.conjunction, ours.grammar.disjunction
    for said, given in (words, words[::-1]):
        for span in _joints(ours, said):
            place = ours.place(span[0], theirs)
            if not (place and place.left and place.right):
                continue
            same, other = (
                [s for s in _joints(theirs, p) if theirs.gap(s[0]) == place.gap] for p in (said, given)
            )
            # "Shall not copy or sell" is "shall not copy and shall not sell".
            if other and not same and _denials_after(span, ours) == _denials_after(other[0], theirs):
                yield ours.difference("conjunction", span, theirs, other[0])


def _joints(text: Wording, pattern: str) -> list[Range]:
    """Leave out the "or" of "25% or more"."""
    return [s for s in text.find(pattern) if not any(b.start <= s[0] < b.end for b in text.bounds)]


def _denials_after(span: Range, text: Wording) -> int:
    return sum(start > span[0] and text.gap(start) == text.gap(span[0]) for start, _ in text.denials)
