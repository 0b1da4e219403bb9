"""A text as its content words, with its figures, modals, negations and bounds standing between them.

Two wordings of one rule share runs of content words. Those runs say which "not" or "30 days" of one
answers to which of the other, whatever the order of the clauses.
"""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from evaluators.compare.difference import Difference, Kind
from evaluators.languages import words_of
from evaluators.text.bounds import Bound, bounds
from evaluators.text.measures import Measure, measures
from evaluators.text.modals import Modal, modals, negations, spans
from evaluators.text.sentences import sentence_spans
from evaluators.text.terms import synonyms
from evaluators.text.words import Range, stem, stop_words

_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+")
_LIST_MARKER = re.compile(r"(?<!\S)\(?(?:[a-z]|[ivx]{1,4})\)")
_PAUSE = re.compile(r"[:()]|,(?!\d)")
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
    """Each part is worked out when it is first asked for."""

    def __init__(self, text: str, language: str) -> None:
        self.text, self.language, self.grammar = text, language, words_of(language).grammar
        self._found: dict[str, list[Range]] = {}
        self._held: dict[str, bool] = {}

    @cached_property
    def measures(self) -> list[Measure]:
        return measures(self.text, self.language)

    @cached_property
    def modals(self) -> list[Modal]:
        return modals(self.text, self.language)

    @cached_property
    def bounds(self) -> list[Bound]:
        return bounds(self.text, self.language)

    @cached_property
    def exceptions(self) -> list[Range]:
        return self.find(self.grammar.exception)

    @cached_property
    def denials(self) -> list[Range]:
        """The negations and prohibitions that are not part of a bound."""
        found = negations(self.text, self.language) + self.find(self.grammar.prohibited)
        return sorted(span for span in found if not any(b.start < span[1] <= b.end for b in self.bounds))

    @cached_property
    def _content(self) -> dict[Range, str]:
        parts: list[Measure | Modal | Bound] = [*self.measures, *self.modals, *self.bounds]
        ranges = [(part.start, part.end) for part in parts] + self.exceptions + self.denials
        ranges += [match.span() for match in _LIST_MARKER.finditer(self.text)]
        taken, skipped = {at for start, end in ranges for at in range(start, end)}, stop_words(self.language)
        found = {m.span(): unicodedata.normalize("NFC", m[0]).lower() for m in _WORD.finditer(self.text)}
        return {
            at: stem(w, self.language) for at, w in found.items() if at[0] not in taken and w not in skipped
        }

    @cached_property
    def spans(self) -> list[Range]:
        """Where each of `stems` stands."""
        return list(self._content)

    @cached_property
    def stems(self) -> list[str]:
        return list(self._content.values())

    @cached_property
    def _clause_edges(self) -> list[int]:
        sentences = [start for start, _ in sentence_spans(self.text)]
        return sorted({0, *sentences, *(m.end() for m in re.finditer(";", self.text)), len(self.text)})

    @cached_property
    def _phrase_edges(self) -> list[int]:
        return sorted({*self._clause_edges, *(match.start() for match in _PAUSE.finditer(self.text))})

    def find(self, pattern: str, within: Range | None = None) -> list[Range]:
        start, end = within or (0, len(self.text))
        if (found := self._found.get(pattern)) is None:
            found = self._found[pattern] = spans(pattern, self.text)
        return found[bisect_left(found, (start, 0)) : bisect_left(found, (end, 0))]

    def clause(self, offset: int) -> Range:
        """Return the stretch around an offset up to the nearest full stops or semicolons."""
        return _between(self._clause_edges, offset)

    def phrase(self, offset: int) -> Range:
        """Return the stretch around an offset up to the nearest punctuation of any kind."""
        return _between(self._phrase_edges, offset)

    def gap(self, offset: int) -> int:
        """Count the content words before an offset."""
        return bisect_left(self.spans, (offset, 0))

    def stems_in(self, start: int, end: int) -> list[str]:
        return self.stems[self.gap(start) : self.gap(end)]

    def offset(self, place: Place) -> int:
        """Return an offset at a place, on the side of it that the two texts share more of."""
        return self.spans[place.gap - (place.left >= place.right)][0]

    def place(self, offset: int, other: "Wording") -> Place | None:
        """Find where the other text says what this one says at the offset, unless that matches better."""
        best = self._likeliest(self.gap(offset), other)
        if best.strength == 0 or other._likeliest(best.gap, self).strength > best.strength:
            return None
        return best

    def _likeliest(self, gap: int, other: "Wording") -> Place:
        before, after = (
            self.stems[max(0, gap - _LONGEST_RUN) : gap][::-1],
            self.stems[gap : gap + _LONGEST_RUN],
        )
        ends = [at + 1 for at, word in enumerate(other.stems) if word in before[:1]]
        starts = [at for at, word in enumerate(other.stems) if word in after[:1]]
        places = (
            Place(
                there,
                _run(before, other.stems[max(0, there - _LONGEST_RUN) : there][::-1]),
                _run(after, other.stems[there : there + _LONGEST_RUN]),
            )
            for there in sorted({*ends, *starts})
        )
        return max(places, key=lambda place: (place.strength, place.right), default=Place(0, 0, 0))

    def holds(self, word: str, among: Collection[str] | None = None) -> bool:
        """Tell whether the text, or these stems of it, have a word, a form of it or a synonym."""
        if among is None:
            if word not in self._held:
                self._held[word] = self.holds(word, set(self.stems))
            return self._held[word]
        alike = synonyms(self.language).get(word, ())
        return word in among or any(other in alike or _is_form_of(word, other) for other in among)

    def share(self, wanted: Sequence[str]) -> float:
        """Return the share of these stems that the text holds."""
        return sum(map(self.holds, wanted)) / len(wanted) if wanted else 0.0

    def difference(
        self, kind: Kind, ours: Range | None, source: "Wording", theirs: Range | None
    ) -> Difference:
        """Describe a difference between this statement and its source. One side may be missing."""
        said, given = self.text[slice(*ours)] if ours else "", source.text[slice(*theirs)] if theirs else ""
        if theirs and not ours and (place := source.place(theirs[0], self)):
            ours = self.spans[max(place.gap - 1, 0)][0], self.spans[min(place.gap, len(self.spans) - 1)][1]
        return Difference(kind, ours or (0, len(self.text)), said, theirs, given)

    @property
    def substance(self) -> tuple[object, ...]:
        """Equal for two texts with the same figures, duties, negations, exceptions and bounds."""
        return (
            Counter(measure.key for measure in self.measures),
            {modal.force for modal in self.modals},
            (len(self.denials), len(self.exceptions)),
            {bound.direction for bound in self.bounds},
        )


wording = lru_cache(maxsize=2048)(Wording)


def _between(edges: list[int], offset: int) -> Range:
    index = min(max(bisect_right(edges, offset), 1), len(edges) - 1)
    return edges[index - 1], edges[index]


def _is_form_of(one: str, other: str) -> bool:
    """Stemmers leave apart a verb and its noun, and a word and its compounds."""
    short, long = sorted((one, other), key=len)
    compound = len(short) >= 4 and len(long) - len(short) >= 4 and long.endswith(short)
    return compound or (len(short) >= 3 and long.startswith(short) and len(long) <= 3 * len(short))


def _run(ours: list[str], theirs: list[str]) -> int:
    pairs = list(zip(ours, theirs, strict=False))
    return next((index for index, (one, other) in enumerate(pairs) if one != other), len(pairs))
