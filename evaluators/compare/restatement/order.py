"""Lays a statement's tokens on a passage's, and tells whether the new order can change the meaning."""

import re
from collections.abc import Sequence
from itertools import combinations, pairwise

from evaluators.compare.restatement.tokens import AND, MUST, OR, Token
from evaluators.compare.wording import Wording
from evaluators.languages import phrase, words_of
from evaluators.text.words import stems

_WORDS_PER_MOVE = 7
_NAME = re.compile(r"(?<=[\w,] )[A-ZÀ-Ý]")


def laid_on(said: Sequence[Token], given: Sequence[Token]) -> list[int | None]:
    """Give each of the statement's tokens its place in the passage, the longest runs first."""
    places: list[int | None] = [None] * len(said)
    free = set(range(len(given)))
    pairs = [(a, b) for a, one in enumerate(said) for b, other in enumerate(given) if one.key == other.key]
    while pairs := [(a, b) for a, b in pairs if places[a] is None and b in free]:
        runs: dict[tuple[int, int], int] = {}
        for a, b in reversed(pairs):
            runs[a, b] = 1 + runs.get((a + 1, b + 1), 0)
        placed = [(a, b) for a, b in enumerate(places) if b is not None]
        longest = max(runs.values())
        # Of equal runs, take the one nearest to where its neighbours stand.
        _, a, b = min((_offset(a, b, placed), a, b) for (a, b), size in runs.items() if size == longest)
        places[a : a + longest] = range(b, b + longest)
        free -= set(range(b, b + longest))
    return places


def keeps_order(
    said: Sequence[Token], given: Sequence[Token], kept: Sequence[int], ours: Wording, theirs: Wording
) -> bool:
    """Allow a few phrases to move, but no party, figure or "not" to change its place in the rule."""
    firm = [at for at, token in enumerate(said) if token.key not in (AND, OR, MUST)]
    row = [kept[at] for at in firm]
    rank = {place: n for n, place in enumerate(sorted(row))}
    ranks = [rank[place] for place in row]
    heads = ranks[:1] + [b for a, b in pairwise(ranks) if b != a + 1]
    # "A prevails over B" and "B prevails over A" have the same three runs, turned round.
    if any(a > b > c for a, b, c in combinations(heads, 3)):
        return False
    moves = sum(a > b for a, b in pairwise(heads))
    if moves > 1 + ours.grammar.verb_comes_late + len(said) // _WORDS_PER_MOVE:
        return False
    # A whole clause may move with its parties. The only deadline of the only duty may stand anywhere.
    together = [
        (a, b)
        for a, b in pairwise(_parties(said, ours))
        if ours.phrase(said[a].start) == ours.phrase(said[b].start)
    ]
    signs = [at for at, token in enumerate(said) if not token.is_word and token.key != MUST]
    if len(theirs.modals) <= 1 and sum(token.is_figure for token in given) <= 1:
        signs = [at for at in signs if not (said[at].is_figure or said[at].is_bound)]
    return (
        all(kept[a] < kept[b] or _are_listed(said, a, b) for a, b in together)
        and all(_keeps_a_neighbour(at, said, kept) for at in signs)
        and _keeps_subject(said, given, kept, ours)
        and all(_keeps_small_words(said, at, ours, given, place, theirs) for at, place in enumerate(kept))
    )


def _offset(a: int, b: int, placed: Sequence[tuple[int, int]]) -> int:
    near = min(placed, key=lambda pair: abs(pair[0] - a), default=(0, 0))
    return abs((b - near[1]) - (a - near[0]))


def _parties(said: Sequence[Token], text: Wording) -> list[int]:
    """Return where each role and each name is first given."""
    vocabulary = words_of(text.language).vocabulary
    roles = set(stems(vocabulary.roles, text.language))
    first: dict[str, int] = {}
    for at, token in enumerate(said):
        named = not vocabulary.capitalises_nouns and _NAME.match(text.text, token.start)
        if token.is_word and (token.key in roles or named):
            first.setdefault(token.key, at)
    return list(first.values())


def _are_listed(said: Sequence[Token], one: int, other: int) -> bool:
    return other == one + 2 and said[one + 1].key in (AND, OR)


def _keeps_a_neighbour(at: int, said: Sequence[Token], kept: Sequence[int]) -> bool:
    """Tell whether nothing crossed a figure, limit or negation, or it moved with a word next to it."""
    if max(kept[: at + 1]) == kept[at] == min(kept[at:]):
        return True
    words = sorted(kept[n] for n, token in enumerate(said) if token.is_word)
    theirs = {*[p for p in words if p < kept[at]][-1:], *[p for p in words if p > kept[at]][:1]}
    before, after = ([kept[n] for n in side if said[n].is_word] for side in (range(at), range(at, len(said))))
    return not words or not theirs.isdisjoint([*before[-1:], *after[:1]])


def _keeps_subject(said: Sequence[Token], given: Sequence[Token], kept: Sequence[int], text: Wording) -> bool:
    """Tell whether each modal still follows words that stood before it."""
    modals = {modal.start for modal in text.modals}
    return text.grammar.verb_comes_late or all(
        any(place < kept[at] for place in kept[:at] if given[place].is_word)
        for at, token in enumerate(said)
        if token.start in modals and at and any(place < kept[at] for place in kept)
    )


def _keeps_small_words(
    said: Sequence[Token], at: int, ours: Wording, given: Sequence[Token], place: int, theirs: Wording
) -> bool:
    """Tell "paid to" from "paid by", "acquired" from "was acquired by", and "is" from "was"."""
    grammar, sides = ours.grammar, ((said, at, ours), (given, place, theirs))

    def before(pattern: str) -> list[set[str]]:
        gaps = (text.text[row[n - 1].end if n else 0 : row[n].start].lower() for row, n, text in sides)
        return [set(phrase(pattern).findall(gap)) for gap in gaps]

    one, other = before(grammar.direction)
    # Only between the same two words is it plain that nothing else was meant to be said.
    between_the_same = not (at or place) or (at and place and said[at - 1].key == given[place - 1].key)
    agents, telling = before(grammar.agent), before(grammar.telling)
    passive = [any(a <= row[n].start < b for a, b in text.find(grammar.passive)) for row, n, text in sides]
    return (
        not (one and other and one != other)
        and (agents[0] == agents[1] or not between_the_same)
        and (telling[0] == telling[1] if between_the_same else telling[0] <= telling[1])
        and (passive[0] == passive[1] or not said[at].is_word)
    )
