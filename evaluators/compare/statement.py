"""One statement, laid beside the passages of a whole source."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from evaluators.compare.wording import wording
from evaluators.languages import detect_language, either, words_of
from evaluators.search.passages import plain
from evaluators.search.retrieval import IndexedSource, Match
from evaluators.text.terms import terms

_LONG = 120


def languages(text: str, source: IndexedSource, given: str | None) -> tuple[str, str]:
    """Return a text's language and its source's. The one that is given may be that of either alone."""
    theirs = detect_language(source.sample, given or detect_language(text))
    return detect_language(text, given or theirs), theirs


@dataclass(frozen=True)
class Statement:
    text: str
    language: str
    source: IndexedSource
    source_language: str

    @property
    def translated(self) -> bool:
        return self.language != self.source_language

    @cached_property
    def match(self) -> Match:
        """How all its terms stand in the passages."""
        return self.source.index(self.language).match(self.text)

    @cached_property
    def wording(self) -> Match:
        """The same without its figures, which are compared by value."""
        text = self.text
        for measure in reversed(wording(text, self.language).measures):
            text = text if measure.implied else f"{text[: measure.start]} {text[measure.end :]}"
        match = self.source.index(self.language).match(text)
        return match if match.terms else self.match

    @cached_property
    def verbatim(self) -> int | None:
        """The passage that it repeats word for word."""
        return self.source.by_text.get(plain(self.text))

    @cached_property
    def nearest(self) -> list[int]:
        return self.match.cover(3) if self.verbatim is None else [self.verbatim]

    @cached_property
    def clauses(self) -> "list[Statement]":
        """The parts of a long statement that have enough words to be looked for on their own."""
        grammar = words_of(self.language).grammar
        joint = rf"[;:,]\s|\s{either(grammar.subordinator, grammar.contrast)}[\s'’]"
        parts = re.split(joint, self.text) if len(self.text) > _LONG else []
        found = [part.strip() for part in parts if len(set(terms(part, self.language))) >= 3]
        return [replace(self, text=part) for part in found] if len(parts) > 1 else []

    def share(self, *chosen: int) -> float:
        """Return how much of its wording these passages hold."""
        return float(self.wording.weights @ self.wording.held(chosen))

    def reading(self, number: int) -> str:
        return self.source.passages[number].reading
