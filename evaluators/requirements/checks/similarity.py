"""Finds the pairs of word sets with a Jaccard similarity over a limit, without comparing every pair.

Two sets that share most of their words must share several of their rarest. One sparse product over those
rare words gives the candidates, which are then counted exactly.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count, pairwise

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


def word_sets(texts: Iterable[str]) -> tuple[csr_array, list[list[int]]]:
    """Return a matrix with a row per distinct word set, rarest words first, and each row's texts."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    flat: list[int] = []
    ends = [0]
    for text in texts:
        flat.extend(map(numbers.__getitem__, text.lower().split()))
        ends.append(len(flat))
    columns = np.array(flat, np.int32)
    rank = np.argsort(np.argsort(np.bincount(columns), kind="stable")).astype(np.int32)
    words = csr_array((np.ones(len(flat), np.int32), rank[columns], ends), (len(ends) - 1, len(numbers)))
    words.sum_duplicates()
    words.data[:] = 1
    members = defaultdict(list)
    for index, (start, end) in enumerate(pairwise(words.indptr.tolist())):
        members[words.indices[start:end].tobytes()].append(index)
    return words[[same[0] for same in members.values()]], list(members.values())


def similar_pairs(words: csr_array, limit: float) -> Iterator[Batch]:
    """Yield the similar pairs as (later rows, earlier rows, similarities), in batches to bound memory."""
    sizes = np.diff(words.indptr).astype(np.int64)
    needed = np.ceil(limit * sizes - 1e-9).astype(np.int64)
    rare = _first_of_each_row(words, np.minimum(sizes, sizes - needed + _RARE_WORDS_SHARED))
    step = max(1, _CELLS_AT_ONCE // len(sizes))
    for start in range(0, len(sizes), step):
        stop = min(start + step, len(sizes))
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


def _first_of_each_row(words: csr_array, kept: Numbers) -> csr_array:
    early = np.arange(words.nnz) < np.repeat(words.indptr[:-1] + kept, np.diff(words.indptr))
    ends = np.concatenate([[0], np.cumsum(kept)])
    return csr_array((words.data[early], words.indices[early], ends), words.shape)


def _overlaps(matrix: csr_array, start: int, stop: int, least: Numbers) -> tuple[Numbers, Numbers, Numbers]:
    product = matrix[start:stop] @ matrix[:stop].T
    enough = np.flatnonzero(product.data >= np.repeat(least[start:stop], np.diff(product.indptr)))
    later = np.searchsorted(product.indptr, enough, side="right") - 1 + start
    earlier = product.indices[enough].astype(np.int64)
    below = earlier < later
    return later[below], earlier[below], product.data[enough][below]


def merged(groups: Numbers, one: Numbers, other: Numbers) -> Numbers:
    """Return each set's group, after joining the groups of these pairs."""
    links = csr_array((np.ones(len(one), bool), (groups[one], groups[other])), (len(groups),) * 2)
    return np.asarray(connected_components(links, directed=False)[1][groups], np.int64)
