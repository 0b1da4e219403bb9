"""Chooses as much of a long source as a reader has room for: whole provisions, the likeliest first."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

import numpy as np

from evaluators.document import Block, Span
from evaluators.files.provisions import find_references
from evaluators.languages import detect_language
from evaluators.search.definitions import definitions_for
from evaluators.search.provisions import provisions_of
from evaluators.search.retrieval import Floats, IndexedSource, indexed
from evaluators.text.sentences import sentences

Meaning = Callable[[str, Sequence[str]], Floats | None]
"""Gives how near each of some texts is in meaning to a sentence, or None if it can't tell."""

_PROVISIONS = 200
_CITED = 2
"""A cited article may be long, so only its best provisions go before the rest of the source."""
_NEW_WORDS = 0.05


def best_passages(
    text: str, blocks: Sequence[Block], language: str | None, max_chars: int, meaning: Meaning | None = None
) -> list[Span]:
    """Return the spans likeliest to settle a text, in the source's order and of at most `max_chars`."""
    source, language = indexed(blocks), language or detect_language(text)
    if not source.passages:
        return []
    wishes = [_wishes(sentence, source, language, meaning) for sentence in sentences(text) or [text]]
    # Each sentence of the claim gets its first wish before any gets its second.
    turns = sorted(
        (rank, own, group) for own, groups in enumerate(wishes) for rank, group in enumerate(groups)
    )
    chosen: dict[Span, None] = {}
    room = max_chars
    for *_, group in turns:
        new = [span for span in source.spans(group) if span not in chosen]
        size = sum(span.end - span.start for span in new)
        if size <= room:
            chosen |= dict.fromkeys(new)
            room -= size
    if max_chars > 0 and not chosen:
        best = source.spans(turns[0][2])[0]
        return [Span(block=best.block, start=best.start, end=min(best.end, best.start + max_chars))]
    return [span for passage in source.passages for span in passage.spans if span in chosen]


def _wishes(text: str, source: IndexedSource, language: str, meaning: Meaning | None) -> Iterator[list[int]]:
    """Give groups of passages, each to be taken whole or not at all."""
    index, match = provisions_of(source), source.index(language).match(text)
    ranking = index.ranking(text, language)
    scores = _standard(match.scores + ranking.scores[list(ranking.owners)])
    if meaning and (near := meaning(text, [passage.reading for passage in source.passages])) is not None:
        scores = scores + _standard(near)
    ranked: list[int] = np.argsort(-scores, kind="stable").tolist()
    cited = {number for reference in find_references(text) for number in index.passages_of(reference)}
    best, held = ranked[0], match.held(ranked[:1])
    first = [best, *islice((number for number in ranked if number in cited), _CITED), *match.cover(3, best)]
    yield from ([number] for number in dict.fromkeys(first))
    yield from (list(provision.numbers) for provision in dict.fromkeys(map(index.holding, first)))
    for number in definitions_for(source, best):
        if match.weights @ np.maximum(match.found[:, number] - held, 0) >= _NEW_WORDS:
            yield [number]
    for number in ranked[:_PROVISIONS]:
        yield list(index.holding(number).numbers)
        yield [number]


def _standard(scores: Floats) -> Floats:
    return np.asarray((scores - scores.mean()) / (scores.std() or 1), dtype=np.float32)
