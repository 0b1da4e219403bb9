"""A labelled row's source, read as the evaluators read one, with the way back to offsets in its text."""

from collections.abc import Sequence
from functools import cached_property

from evaluators.compare.statement import Statement, languages
from evaluators.document import Block, Span
from evaluators.errors import InputError
from evaluators.files.documents.formats import read_text
from evaluators.judges.protocol import Claim, Judgment
from evaluators.search.provisions import LONGEST
from evaluators.search.retrieval import indexed
from evaluators.text.words import Range

_RANGES = 5
_ANCHOR = 30
"""So many letters find the start or the end of a span, whatever markup stands between the two."""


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
        provisions = Statement(claim.text, ours, source, theirs).likeliest(_RANGES, pointed)
        found = (self._range(provision.spans[0], provision.spans[-1]) for provision in provisions)
        return list(dict.fromkeys(filter(None, found)))

    def _range(self, first: Span, last: Span) -> Range | None:
        start, end = (
            self._offset(first.block, first.start, ends=False),
            self._offset(last.block, last.end, True),
        )
        if start is None or end is None or end <= start:
            return None
        while end < len(self.text) and self.text[end] in ".,;:!?)’”»%":
            end += 1
        return start, min(end, start + LONGEST)

    def _offset(self, block: str, at: int, ends: bool) -> int | None:
        text, cursor = self._starts[block]
        letters, offsets = self._letters
        before, after = _letters_of(text[:at]), _letters_of(text[at:])
        anchor = before[-_ANCHOR:] if ends else after[:_ANCHOR]
        found = letters.find(anchor, cursor + len(before) - len(anchor) * ends) if anchor else -1
        if found < 0:
            return None
        return offsets[found + len(anchor) - 1] + 1 if ends else offsets[found]

    @cached_property
    def _letters(self) -> tuple[str, list[int]]:
        return _letters_of(self.text), [at for at, character in enumerate(self.text) if character.isalnum()]

    @cached_property
    def _starts(self) -> dict[str, tuple[str, int]]:
        """Each block's text, and where it starts among the source's letters."""
        found, cursor = {}, 0
        for block in self.blocks:
            own = _letters_of(block.text)
            start = self._letters[0].find(own[:_ANCHOR], cursor)
            found[block.id] = block.text, max(start, cursor)
            cursor = start + len(own) if start >= 0 else cursor
        return found


def _letters_of(text: str) -> str:
    return "".join(filter(str.isalnum, text))
