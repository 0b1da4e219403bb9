"""Chooses the snippet for a block that a reviewer cites without selecting words."""

from collections.abc import Sequence

from evaluators.citations.checks.accuracy import LONGEST, SHORTEST, place
from evaluators.citations.decision import Decision
from evaluators.citations.model import Citation, Teaching
from evaluators.document import Span
from evaluators.text.sentences import sentence_spans
from evaluators.text.words import stems


def snippet_for(
    block_id: str, teaching: Teaching, dropped: Sequence[str], named: Sequence[Span], source: Decision
) -> str:
    """Return a `dropped` snippet that is from this block, or else its sentence nearest to the teaching.

    `named` are the places that name a linked provision or decision.
    """
    for snippet in dropped:
        placed = place(Citation(block_id, snippet), source)
        stretch = placed.found or (placed.damaged and placed.damaged.alignment.span)
        if stretch and placed.position is not None:
            return source.blocks[placed.position].text[slice(*stretch)]
    text = max((source.blocks[position].text for position in source.positions[block_id]), key=len)
    wanted = set(stems(f"{teaching.text} {teaching.court_verbatim}", source.language))

    def fitness(stretch: tuple[int, int]) -> float:
        own = set(stems(text[slice(*stretch)], source.language))
        names = any(span.block == block_id and stretch[0] <= span.start < stretch[1] for span in named)
        return len(own & wanted) ** 2 / (len(own) or 1) + 5 * names

    return text[slice(*max(_stretches(text), key=fitness, default=(0, 0)))].strip()


def _stretches(text: str) -> list[tuple[int, int]]:
    """Split a text into sentences, joined or cut between words to a snippet's allowed length."""
    found: list[tuple[int, int]] = []
    spans = sentence_spans(text)
    for index, (start, _) in enumerate(spans):
        end = next((end for _, end in spans[index:] if end - start >= SHORTEST), spans[-1][1])
        while end - start > LONGEST:
            cut = text.rfind(" ", start + SHORTEST, start + LONGEST)
            found.append((start, cut if cut > 0 else start + LONGEST))
            start = found[-1][1]
        found.append((start, end))
    return [(start, end) for start, end in found if end - start >= SHORTEST] or found[:1]
