"""Stretches taken out of a block's text, with all that points into the text kept in its place."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate

from evaluators.document import Block


def cut(block: Block, stretches: Iterable[tuple[int, int]]) -> Block:
    """Remove each (start, end), and the space that it would leave doubled, before a comma or at an edge.

    The stretches come in the text's order. An empty one only closes the gap that an aside has left.
    """
    text, gaps = block.text, _gaps(block.text, stretches)
    if not gaps:
        return block
    starts = [start for start, _ in gaps]
    removed = [0, *accumulate(end - start for start, end in gaps)]

    def moved(offset: int) -> int:
        before = bisect_right(starts, offset)
        return (max(offset, gaps[before - 1][1]) if before else offset) - removed[before]

    kept = zip([0, *(end for _, end in gaps)], [*starts, len(text)], strict=True)
    styles = [(style, moved(start), moved(end)) for style, start, end in block.styles]
    return block.model_copy(
        update={
            "text": "".join(text[start:end] for start, end in kept),
            "styles": tuple(each for each in styles if each[0] == "br" or each[1] < each[2]),
            "asides": tuple((aside, moved(offset), words) for aside, offset, words in block.asides),
            "page_breaks": tuple((moved(offset), page) for offset, page in block.page_breaks),
        }
    )


def _gaps(text: str, stretches: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    widened: list[tuple[int, int]] = []
    for start, end in stretches:
        done = widened[-1][1] if widened else 0
        start, end = max(start, done), max(end, done)
        while start > done and text[start - 1].isspace():
            start -= 1
        while end < len(text) and text[end].isspace():
            end += 1
        widened.append((widened.pop()[0] if widened and start == done else start, end))
    gaps = []
    for start, end in widened:
        if start < end < len(text) and start > 0 and text[end] not in ".,;:)]":
            if text[end - 1].isspace():
                end -= 1
            elif text[start].isspace():
                start += 1
        if start < end:
            gaps.append((start, end))
    return gaps
