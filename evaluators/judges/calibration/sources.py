"""A labelled row's source, read as the evaluators read one, with the way back to offsets in its text."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from rapidfuzz.distance import Levenshtein

from evaluators.compare.statement import Statement, languages
from evaluators.document import Block, Span
from evaluators.errors import InputError
from evaluators.files.documents.formats import read_text
from evaluators.judges.protocol import Claim, Judgment
from evaluators.search.provisions import LONGEST
from evaluators.search.retrieval import indexed
from evaluators.text.words import Range

_RANGES = 5
_RUN = 3


class RowSource:
    def __init__(self, text: str) -> None:
        self.text = text
        try:
            self.blocks: Sequence[Block] = tuple(read_text(text).blocks)
        except InputError:  # It is only markup, or over a document's limits.
            self.blocks = (Block(id="source", text=text),)

    def evidence(self, claim: Claim, answer: Judgment) -> list[Range]:
        """Return the provisions that a reviewer would be shown, the likeliest first."""
        source = indexed(self.blocks)
        ours, theirs = languages(claim.text, source, claim.language)
        pointed = answer.evidence[:1] if answer.outcome == "unchecked" else answer.evidence
        pointed = [*pointed[:1], *answer.likeliest, *pointed[1:]]
        provisions = Statement(claim.text, ours, source, theirs).likeliest(_RANGES, pointed)
        found = (self._range(provision.spans[0], provision.spans[-1]) for provision in provisions)
        return list(dict.fromkeys(filter(None, found)))

    def _range(self, first: Span, last: Span) -> Range | None:
        starts = self._letters[first.block]
        ends = self._letters[last.block]
        start = next((there for here, there in starts if here >= first.start), None)
        end = next((there + 1 for here, there in reversed(ends) if here < last.end), None)
        if start is None or end is None or end <= start:
            return None
        while end < len(self.text) and self.text[end] in ".,;:!?)’”»%":
            end += 1
        return start, min(end, start + LONGEST)

    @cached_property
    def _letters(self) -> dict[str, list[tuple[int, int]]]:
        """For each block, the offsets of its letters in its own text and in the row's, between any markup."""
        ours = [(b.id, at, sign) for b in self.blocks for at, sign in enumerate(b.text) if sign.isalnum()]
        theirs = [at for at, sign in enumerate(self.text) if sign.isalnum()]
        read, written = "".join(sign for *_, sign in ours), "".join(self.text[at] for at in theirs)
        found: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for same in Levenshtein.opcodes(read, written, score_hint=64).as_matching_blocks():
            # A letter or two may match by chance, in a tag or a link's address.
            for step in range(same.size if same.size >= min(_RUN, len(read)) else 0):
                block, at, _ = ours[same.a + step]
                found[block].append((at, theirs[same.b + step]))
        return found
