"""One statement, laid beside the passages of a whole source."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from evaluators.compare.wording import wording
from evaluators.document import Span
from evaluators.files.provisions import Reference, find_references
from evaluators.languages import detect_language, either, in_any, words_of
from evaluators.search.passages import plain
from evaluators.search.provisions import Provision, Ranking, provisions_of
from evaluators.search.retrieval import IndexedSource, Match
from evaluators.text.terms import terms
from evaluators.text.words import Range

_LONG, _LONGEST_LEAD = 120, 80
_SEE = in_any(lambda language: f"{language.documents.see}\n{language.statements.under}")
_OF = in_any(lambda language: language.numbering.of)
_ACT = rf"(?:,?\s(?:{_OF}\s)?(?-i:[A-Z][A-Za-z]*[A-Z])\b)?"
_SAYS = in_any(lambda language: language.statements.provides)
_ARTICLE = in_any(lambda language: language.statements.before_reference)
_LEAD = re.compile(rf"(?:\b{_SEE}\s(?:{_ARTICLE}\s?)?|\b{_ARTICLE}\s?)$", re.IGNORECASE)
_TAIL = re.compile(rf"{_ACT}(?:\s{_SAYS}(?!\w))?\s?[,:]?", re.IGNORECASE)
_OPENING = re.compile(rf"[(\[](?:{_SEE}\s)?(?:{_ARTICLE}\s?)?$", re.IGNORECASE)
_CLOSING = re.compile(rf"{_ACT}[)\]]", re.IGNORECASE)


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
    on_excerpt: bool = False
    """The source is only a part of a document, so a provision or a quotation may stand in the rest."""
    document_size: int = 0
    """The length of that document, where it is to be weighed as a statement on all of it."""

    @property
    def translated(self) -> bool:
        return self.language != self.source_language

    @cached_property
    def references(self) -> list[Reference]:
        return find_references(self.text)

    @cached_property
    def pointers(self) -> dict[Reference, Range]:
        """The references by which it names its own source, each with the words that do so."""
        found = {}
        for reference in self.references:
            before, after = self.text[: reference.start], self.text[reference.end :]
            near = max(0, len(before) - _LONGEST_LEAD)
            opening, closing = _OPENING.search(before, near), _CLOSING.match(after)
            lead, tail = _LEAD.search(before, near), _TAIL.match(after)
            start, end = (
                lead.start() if lead else reference.start,
                reference.end + len(tail[0] if tail else ""),
            )
            if opening and closing:
                found[reference] = opening.start(), reference.end + closing.end()
            elif not re.search(r"[^\W\d]", before[:start].rpartition(":")[2]) or self._is_its_place(
                reference
            ):
                found[reference] = start, end
        return found

    @cached_property
    def body(self) -> "Statement":
        """The same with blanks for its pointers, so that "Article 12(1)" is not read as two figures."""
        text = self.text
        for start, end in self.pointers.values():
            text = text[:start] + " " * (end - start) + text[end:]
        return replace(self, text=text) if self.pointers and terms(text, self.language) else self

    @cached_property
    def cited(self) -> list[int]:
        """The passages of the provisions that it names."""
        return [number for r in self.references for number in provisions_of(self.source).passages_of(r)]

    def likeliest(self, most: int, evidence: Sequence[Span] = ()) -> list[Provision]:
        """Return the provisions that a reader should see: those with the evidence, then the one it cites."""
        pointed = map(provisions_of(self.source).holding, self.source.numbers_of(evidence))
        return list(dict.fromkeys([*pointed, *self.body.ranking.first(most, self.cited)]))[:most]

    @cached_property
    def ranking(self) -> Ranking:
        return provisions_of(self.source).ranking(self.text, self.language)

    def _is_its_place(self, reference: Reference) -> bool:
        return not set(self.match.cover(1)).isdisjoint(provisions_of(self.source).passages_of(reference))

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
