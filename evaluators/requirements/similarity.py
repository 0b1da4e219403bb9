"""Every pair of word sets with a Jaccard similarity over a limit, without comparing every pair.

Two sets that share most of their words must share several of their rarest. One sparse product over those
rare words gives the candidates, which are then counted exactly.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

Numbers = NDArray[np.int64]
Batch = tuple[Numbers, Numbers, NDArray[np.float64]]

_RARE_WORDS_SHARED = 4
_CELLS_AT_ONCE = 4_000_000
_CROWDED = 0.05
"""When more than this share of a block's pairs are candidates, counting all of them at once is quicker."""


def similar_pairs(sets: Sequence[Collection[str]], limit: float) -> Iterator[Batch]:
    """Batches of (later index, earlier index, similarity). Memory stays bounded however many there are."""
    if len(sets) < 2:
        return
    sizes = np.fromiter(map(len, sets), np.int64, len(sets))
    needed = np.ceil(limit * sizes - 1e-9).astype(np.int64)
    words, rare = _matrices(sets, sizes, np.minimum(sizes, sizes - needed + _RARE_WORDS_SHARED))
    step = max(1, _CELLS_AT_ONCE // len(sets))
    for start in range(0, len(sets), step):
        stop = min(start + step, len(sets))
        later, earlier, shared = _overlaps(rare, start, stop, np.minimum(needed, _RARE_WORDS_SHARED))
        if len(later) > _CROWDED * (stop - start) * stop:
            later, earlier, shared = _overlaps(words, start, stop, needed)
        else:
            possible = (sizes[later] >= needed[earlier]) & (sizes[earlier] >= needed[later])
            later, earlier = later[possible], earlier[possible]
            shared = words[later].multiply(words[earlier]).sum(axis=1)
        similarity = shared / (sizes[later] + sizes[earlier] - shared)
        close = similarity >= limit
        if close.any():
            yield later[close], earlier[close], similarity[close]


def _matrices(sets: Sequence[Collection[str]], sizes: Numbers, kept: Numbers) -> tuple[csr_array, csr_array]:
    """A row per set: all its words, and only its `kept` rarest."""
    total = int(sizes.sum())
    numbers: dict[str, int] = defaultdict(count().__next__)
    columns = np.fromiter(map(numbers.__getitem__, chain.from_iterable(sets)), np.int32, total)
    rank = np.argsort(np.argsort(np.bincount(columns), kind="stable")).astype(np.int32)
    shape = (len(sets), len(numbers))
    ends = np.concatenate([[0], np.cumsum(sizes)])
    words = csr_array((np.ones(total, np.int32), rank[columns], ends), shape)
    words.sort_indices()
    rarest = words.indices[np.arange(total) < np.repeat(ends[:-1] + kept, sizes)]
    return words, csr_array(
        (np.ones(len(rarest), np.int32), rarest, np.concatenate([[0], np.cumsum(kept)])), shape
    )


def _overlaps(matrix: csr_array, start: int, stop: int, least: Numbers) -> tuple[Numbers, Numbers, Numbers]:
    product = matrix[start:stop] @ matrix[:stop].T
    enough = np.flatnonzero(product.data >= np.repeat(least[start:stop], np.diff(product.indptr)))
    later = np.searchsorted(product.indptr, enough, side="right") - 1 + start
    earlier = product.indices[enough].astype(np.int64)
    below = earlier < later
    return later[below], earlier[below], product.data[enough][below]


def merged(groups: Numbers, one: Numbers, other: Numbers) -> Numbers:
    """Each set's group, after joining the groups of these pairs."""
    links = csr_array((np.ones(len(one), bool), (groups[one], groups[other])), (len(groups),) * 2)
    return np.asarray(connected_components(links, directed=False)[1][groups], np.int64)
