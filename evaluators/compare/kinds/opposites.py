"""Words that a statement replaces by their opposites: "allowed" for "dismissed"."""

from collections.abc import Iterator

from evaluators.compare.difference import Difference
from evaluators.compare.wording import Wording
from evaluators.text.terms import opposites, synonyms


def reversed_words(ours: Wording, theirs: Wording, *, by_negation: bool = False) -> Iterator[Difference]:
    """Find a word that the source has only reversed beside the same neighbour.

    With `by_negation`, the same word counts as reversed where only one of the two texts denies it.
    """
    for index, word in enumerate(ours.stems):
        if not (others := opposites(ours.language).get(word)):
            continue
        alike = {word, *synonyms(ours.language).get(word, ())} - others
        beside = [
            at
            for at, given in enumerate(theirs.stems)
            if given in alike | others and _neighbours(ours, index) & _neighbours(theirs, at)
        ]
        # A neighbour that follows is the word's object, and tells more than the one before it.
        beside = [at for at in beside if theirs.stems[at + 1 :][:1] == ours.stems[index + 1 :][:1]] or beside
        denied = is_denied(ours, index)
        agree = [(theirs.stems[at] in alike) == (is_denied(theirs, at) == denied) for at in beside]
        if beside and not any(agree) and (by_negation or theirs.stems[beside[0]] in others):
            yield ours.difference("opposite", _phrase(ours, index), theirs, _phrase(theirs, beside[0]))


def is_denied(text: Wording, index: int) -> bool:
    """Tell whether a negation bears on the content word with this index."""
    return bool(_denials(text, index))


def _denials(text: Wording, index: int) -> list[tuple[int, int]]:
    start, end = text.phrase(text.spans[index][0])
    return [span for span in text.denials if start <= span[0] < end and -1 <= index - text.gap(span[0]) <= 1]


def _phrase(text: Wording, index: int) -> tuple[int, int]:
    starts, ends = zip(text.spans[index], *_denials(text, index), strict=True)
    return min(starts), max(ends)


def _neighbours(text: Wording, index: int) -> set[str]:
    start, end = text.clause(text.spans[index][0])
    return {text.stems[at] for at in (index - 1, index + 1) if text.gap(start) <= at < text.gap(end)}
