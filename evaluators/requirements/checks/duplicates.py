"""Finds requirements of one type that say the same, or nearly the same and so may conflict."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, islice, product

from evaluators.requirements.model import Requirement

PAIRS_LISTED = 10_000

Pair = tuple[int, int, float]


@dataclass
class Duplicates:
    pairs: list[Pair] = field(default_factory=list)
    """Each pair's indexes and similarity, in order. The list is cut short, as copies can make millions."""
    pair_count: int = 0
    unique_count: int = 0
    likest: dict[int, tuple[int, float]] = field(default_factory=dict)
    """Maps each requirement that repeats earlier ones to the most similar of them and the similarity."""


def find_duplicates(requirements: Sequence[Requirement], limit: float) -> Duplicates:
    by_type: dict[str, dict[int, str]] = defaultdict(dict)
    for index, requirement in enumerate(requirements):
        by_type[requirement.rule_type][index] = requirement.description
    found = Duplicates()
    for texts in by_type.values():
        _search(texts, limit, found)
    found.pairs.sort()
    return found


def _search(texts: dict[int, str], limit: float, found: Duplicates) -> None:
    import numpy as np

    from evaluators.requirements.checks.similarity import merged, similar_pairs, word_sets

    indexes = list(texts)
    sets, rows = word_sets(texts.values())
    members = [[indexes[row] for row in same] for same in rows]

    def keep(pairs: Iterator[Pair]) -> None:
        found.pairs += islice(pairs, PAIRS_LISTED - len(found.pairs))

    for same in members:
        if len(same) > 1:
            found.pair_count += len(same) * (len(same) - 1) // 2
            found.likest |= dict.fromkeys(same[1:], (same[0], 1.0))
            keep((one, other, 1.0) for one, other in combinations(same, 2))
    sizes = np.fromiter(map(len, members), np.int64, len(members))
    groups = np.arange(len(members), dtype=np.int64)
    for later, earlier, similarity in similar_pairs(sets, limit):
        groups = merged(groups, later, earlier)
        found.pair_count += int((sizes[later] * sizes[earlier]).sum())
        room = PAIRS_LISTED - len(found.pairs)
        keep(
            (min(one, other), max(one, other), alike)
            for a, b, alike in zip(
                later[:room].tolist(), earlier[:room].tolist(), similarity[:room].tolist(), strict=True
            )
            for one, other in product(members[a], members[b])
        )
        best, first = np.zeros(len(members)), np.full(len(members), len(members))
        np.maximum.at(best, later, similarity)
        top = similarity == best[later]
        np.minimum.at(first, later[top], earlier[top])
        for index in np.flatnonzero(best).tolist():
            found.likest[members[index][0]] = (members[first[index]][0], float(best[index]))
    found.unique_count += len(np.unique(groups))
