"""A text as its content words, with its figures, modals, denials and bounds standing between them.

Two wordings of one rule share runs of content words. Those runs say which "not" or "30 days" of one
answers to which of the other, whatever the order of the clauses.
"""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache

from evaluators.compare.bounds import Bound, bounds
from evaluators.compare.modality import Modal, Range, exceptions, modals, negations, prohibitions
from evaluators.text.measures import Measure, measures
from evaluators.text.words import STOP_WORDS, stem

_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+")
_FILLERS = frozenset({"ne", "n"})
_LONGEST_RUN = 12


@dataclass(frozen=True)
class Place:
    """A gap between two content words, and how many words before and after it the two texts share."""

    gap: int
    left: int
    right: int

    @property
    def strength(self) -> int:
        return self.left + self.right


class Wording:
    """Each part is worked out when first asked for."""

    def __init__(self, text: str, language: str) -> None:
        self.text = text
        self.language = language

    @cached_property
    def measures(self) -> list[Measure]:
        return measures(self.text, self.language)

    @cached_property
    def modals(self) -> list[Modal]:
        return modals(self.text, self.language)

    @cached_property
    def exceptions(self) -> list[Range]:
        return exceptions(self.text, self.language)

    @cached_property
    def bounds(self) -> list[Bound]:
        return bounds(self.text, self.language)

    @cached_property
    def denials(self) -> list[Range]:
        found = negations(self.text, self.language) + prohibitions(self.text, self.language)
        return sorted(span for span in found if not any(b.start < span[1] <= b.end for b in self.bounds))

    @cached_property
    def _content(self) -> dict[int, str]:
        parts: list[Measure | Modal | Bound] = [*self.measures, *self.modals, *self.bounds]
        spans = [(part.start, part.end) for part in parts] + self.exceptions + self.denials
        taken = {offset for start, end in spans for offset in range(start, end)}
        skipped = STOP_WORDS.get(self.language, frozenset()) | _FILLERS
        found = {m.start(): unicodedata.normalize("NFC", m[0]).lower() for m in _WORD.finditer(self.text)}
        return {at: stem(w, self.language) for at, w in found.items() if at not in taken and w not in skipped}

    @cached_property
    def starts(self) -> list[int]:
        return list(self._content)

    @cached_property
    def stems(self) -> list[str]:
        return list(self._content.values())

    def gap(self, offset: int) -> int:
        """How many content words lie before the offset."""
        return bisect_left(self.starts, offset)

    def stems_in(self, start: int, end: int) -> list[str]:
        return self.stems[self.gap(start) : self.gap(end)]

    def around(self, gap: int) -> Range:
        """The content word on either side of a gap, as offsets."""
        if not self.starts:
            return 0, len(self.text)
        last = _WORD.match(self.text, self.starts[min(gap, len(self.starts) - 1)])
        return self.starts[max(gap - 1, 0)], last.end() if last else len(self.text)

    def place(self, offset: int, other: "Wording") -> Place | None:
        """Where the other text says what this one says at the offset, if that is nowhere better matched."""
        gap = self.gap(offset)
        best = self._likeliest(gap, other)
        if best.strength == 0 or other._likeliest(best.gap, self).strength > best.strength:
            return None
        return best

    def _likeliest(self, gap: int, other: "Wording") -> Place:
        before, after = self.stems[:gap][::-1][:_LONGEST_RUN], self.stems[gap : gap + _LONGEST_RUN]
        places = (
            Place(
                there,
                _run(before, other.stems[max(0, there - _LONGEST_RUN) : there][::-1]),
                _run(after, other.stems[there : there + _LONGEST_RUN]),
            )
            for there in range(len(other.stems) + 1)
        )
        return max(places, key=lambda place: (place.strength, place.right))

    @property
    def substance(self) -> tuple[object, ...]:
        """Equal for two texts with the same figures, duties, denials, exceptions and bounds."""
        return (
            Counter(measure.key for measure in self.measures),
            {modal.force for modal in self.modals},
            (len(self.denials), len(self.exceptions)),
            {bound.direction for bound in self.bounds},
        )


@lru_cache(maxsize=2048)
def wording(text: str, language: str) -> Wording:
    return Wording(text, language)


def _run(ours: list[str], theirs: list[str]) -> int:
    pairs = list(zip(ours, theirs, strict=False))
    return next((index for index, (one, other) in enumerate(pairs) if one != other), len(pairs))
