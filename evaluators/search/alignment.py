"""Aligns a damaged quote with its source, to show which words differ."""

import re
from dataclasses import dataclass
from difflib import Match, SequenceMatcher

from evaluators.report import Change
from evaluators.search.whole_words import WORD
from evaluators.text.folding import Folded

_TOKEN = re.compile(rf"(?:{WORD.pattern})(?:_\w+)?|\S")

Range = tuple[int, int]


@dataclass(frozen=True)
class Edit:
    """Words that differ, as offsets into the two original texts. One side may be empty."""

    quote: Range
    source: Range
    at_end: bool
    """True if it lies before the first or after the last word that the two share."""


@dataclass(frozen=True)
class Alignment:
    span: Range
    """The source's offsets from the first shared word to the last."""
    similarity: float
    """The share of the quote's characters that stand in the source, in order."""
    edits: list[Edit]
    difference: list[Change]


def align(quote: str, source: Folded) -> Alignment | None:
    """Align a quote with a block or a few, word by word. Return None when they share no word."""
    folded = Folded(quote)
    ours, theirs = list(_TOKEN.finditer(folded.text)), list(_TOKEN.finditer(source.text))
    matcher = SequenceMatcher(None, [t[0] for t in ours], [t[0] for t in theirs], autojunk=False)
    runs = matcher.get_matching_blocks()[:-1]
    # A shared full stop doesn't put a garbled last word inside the quote.
    worded = [i for i, (a, _, n) in enumerate(runs) if any(t[0][-1].isalnum() for t in ours[a : a + n])]
    runs = _without_strays(runs[worded[0] : worded[-1] + 1]) if worded else []
    if not runs:
        return None
    shared = [
        ((ours[a].start(), ours[a + n - 1].end()), (theirs[b].start(), theirs[b + n - 1].end()))
        for a, b, n in runs
    ]
    first, last = shared[0][1][0], shared[-1][1][1]
    edits, difference = [], []
    here, there = 0, first
    closing = ((len(folded.text),) * 2, (last, last))
    for index, (in_quote, in_source) in enumerate([*shared, closing]):
        gap = Change(output=folded.text[here : in_quote[0]], source=source.text[there : in_source[0]])
        if gap.output.strip() or gap.source.strip():
            spans = _trimmed(folded, here, in_quote[0]), _trimmed(source, there, in_source[0])
            edits.append(Edit(*spans, at_end=index in (0, len(shared))))
            difference.append(gap)
        if same := source.text[slice(*in_source)]:
            difference.append(Change(output=same, source=same))
        here, there = in_quote[1], in_source[1]
    kept = sum(len(token[0]) for a, _, n in runs for token in ours[a : a + n])
    return Alignment(source.span(first, last), kept / sum(len(t[0]) for t in ours), edits, difference)


def _without_strays(runs: list[Match]) -> list[Match]:
    """Drop outer matches that are chance: a word or two, found far from the rest."""

    def stray(run: Match, left: Match, right: Match) -> bool:
        skipped = (right.b - left.b) - (right.a - left.a)
        return run.size < 4 and abs(skipped) > 3 * run.size

    while len(runs) > 1 and runs[0].size <= runs[1].size and stray(runs[0], runs[0], runs[1]):
        runs = runs[1:]
    while len(runs) > 1 and stray(runs[-1], runs[-2], runs[-1]):
        runs = runs[:-1]
    return runs


def _trimmed(folded: Folded, start: int, end: int) -> Range:
    piece = folded.text[start:end]
    start = end - len(piece.lstrip())
    return folded.span(start, start + len(piece.strip()))
