"""A law's provisions by their references and by their words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from evaluators.document import Block, Document, Place, Span, Unit
from evaluators.files.provisions import Reference, find_references, place_name
from evaluators.files.provisions.patterns import GROUPS, PARTS
from evaluators.glossary import reworded
from evaluators.languages import LANGUAGES, detect_language, phrase
from evaluators.requirements.law.cells import ACRONYM, ACT_NUMBER, ACT_WORD
from evaluators.search.provisions import provisions_of
from evaluators.search.retrieval import indexed
from evaluators.text.words import stop_words, words

_NUMBERED: tuple[Unit, ...] = ("article", "§", "section", "clause")
_TITLE_BLOCKS = 12
_CANDIDATES = 8


@dataclass(frozen=True)
class Candidate:
    """A provision that holds a row's words."""

    name: str
    blocks: list[Block]
    score: float


def paragraph_of(place: Place) -> Place:
    """Cut a place down to its article's numbered paragraph, or else to the article."""
    article = article_of(place)
    inner = place[len(article) : len(article) + 1]
    is_numbered = inner and (inner[0][0] in ("paragraph", "clause") or article[-1][0] != "article")
    return article + inner if is_numbered and inner[0][0] != "subparagraph" else article


def article_of(place: Place) -> Place:
    for at, (unit, _) in enumerate(place):
        if unit in ("article", "§", "clause", "recital"):
            return place[: at + 1]
        if unit in PARTS:
            return place[: at + (at == 0 or place[at - 1][0] in GROUPS[:4])]
    return place


class Law:
    def __init__(self, document: Document) -> None:
        self.document = document
        self._source = indexed(document.blocks)
        self._index = provisions_of(self._source)
        self.blocks = self._index.numbering.blocks
        self.size = self._source.size
        self.by_id = self._index.blocks
        self._order = {block.id: number for number, block in enumerate(self.blocks)}
        self._units = {unit for block in self.blocks for unit, _ in block.place}

    @cached_property
    def language(self) -> str:
        return detect_language(self._source.sample, self.document.language or "en")

    @property
    def is_numbered(self) -> bool:
        return bool(self._units)

    def in_its_terms(self, text: str) -> str:
        """Put a text's abbreviations and house terms in the form that this law uses."""
        return reworded(text, self._text).text

    @cached_property
    def _text(self) -> str:
        return "\n".join(block.text for block in self.blocks)

    def text_of(self, span: Span) -> str:
        return self.by_id[span.block].text[span.start : span.end]

    def resolve(self, reference: Reference) -> list[Block] | None:
        """Return a provision's blocks: none if it plainly doesn't exist, and None if that can't be told.

        A part that the law doesn't number, such as a sentence or an indent, gives the provision around it.
        """
        resolve, (unit, number) = self._index.numbering.resolve, reference.place[0]
        # People write "Art." and "s." for whatever the law calls its provisions.
        for other in (unit, *_NUMBERED) if unit in _NUMBERED and unit not in self._units else (unit,):
            if resolve(Reference(((other, number),))):
                last = reference.last and ((other, reference.last[0][1]), *reference.last[1:])
                reference = replace(reference, place=((other, number), *reference.place[1:]), last=last)
                break
        if found := resolve(reference):
            return found
        place = reference.place
        if len(place) == 1 and "/" in number:  # "Art. 13/14" was no single number.
            each = [resolve(Reference(((place[0][0], one),))) for one in number.split("/")]
            if all(each):
                return [block for blocks in each for block in blocks]
        if len(place) == 1 and "-" in number:  # "Art. 5-1-e"
            return self.resolve(Reference(((unit, number.replace("-", ".")),)))
        for depth in range(len(place) - 1, 0, -1):
            if around := resolve(Reference(place[:depth])):
                unit, number = place[depth]
                first = Reference((*place[:depth], (unit, "1" if number[:1].isdigit() else "a")))
                siblings = resolve(first) if unit in ("paragraph", "point") else []
                return [] if siblings else around
        outermost = place[0][0]
        is_such = outermost in self._units or (outermost in _NUMBERED and self._units & {"article", "§"})
        return [] if is_such and not self.document.unread_pages else None

    def with_lead_ins(self, blocks: Sequence[Block]) -> list[Block]:
        own = {block.id: block for block in blocks if block.text}
        for block in list(own.values()):
            own |= {lead.id: lead for lead in self._index.numbering.lead_ins(block)}
        return sorted(own.values(), key=lambda block: self._order[block.id])

    def refers_to(self, blocks: Sequence[Block], other: Sequence[Block]) -> bool:
        resolve, wanted = self._index.numbering.resolve, {block.id for block in other}
        meant = (resolve(found, block) for block in blocks for found in find_references(block.text))
        return any(block.id in wanted for each in meant for block in each)

    def fit(self, text: str, blocks: Sequence[Block]) -> tuple[float, list[Candidate]]:
        """Return how well these blocks hold a text's words, and the provisions that hold them best."""
        ranking = self._index.ranking(self.in_its_terms(text), self.language)
        here = ranking.score([n for block in blocks for n, _ in self._source.by_block.get(block.id, [])])
        found: dict[Place, Candidate] = {}
        for provision in ranking.first(_CANDIDATES):
            place = paragraph_of(self.by_id[provision.spans[-1].block].place)
            # A recital says in plainer words what an article lays down, and binds nobody.
            if place and place[0][0] != "recital" and place not in found:
                own = self.with_lead_ins(self.paragraphs[place])
                found[place] = Candidate(place_name(place), own, ranking.score(provision.numbers))
        return here, sorted(found.values(), key=lambda candidate: -candidate.score)

    @cached_property
    def paragraphs(self) -> dict[Place, list[Block]]:
        found: dict[Place, list[Block]] = {}
        for block in self.blocks:
            if block.place and block.text:
                found.setdefault(paragraph_of(block.place), []).append(block)
        return found

    def is_called(self, name: str) -> bool | None:
        """Tell from its title whether an act's name is this law's. None if the title doesn't show."""
        given, own = ACT_NUMBER.search(name), ACT_NUMBER.search(self._title)
        if given and own:
            return given[0] == own[0]
        if self._has_in_title(name) or self._has_in_title(self.in_its_terms(name)):
            return True
        known = (each.citing.short_names.items() for each in LANGUAGES.values())
        numbers = [key for names in known for key, pattern in names if phrase(pattern).search(name)]
        return any(number.endswith(own[0]) for number in numbers) if numbers and own else None

    def _has_in_title(self, name: str) -> bool:
        title = [word for word in words(self._title) if word not in stop_words(self.language)]
        initials = "".join(word[0] for word in title)
        short = {word.lower() for word in ACRONYM.findall(name)} - {"eu", "ue"}
        if short:
            return all(word in title or word in initials for word in short)
        said = [word for word in words(name) if word not in stop_words(self.language)]
        is_telling = any(not ACT_WORD.fullmatch(word) for word in said) or len(said) == 1
        return is_telling and f" {' '.join(said)} " in f" {' '.join(title)} "

    @cached_property
    def _title(self) -> str:
        opening = []
        for block in self.blocks[:_TITLE_BLOCKS]:
            if block.place or re.search(r"[,;]$", block.text):
                break
            opening.append(block.text)
        return " ".join([*opening, self.document.title, self.document.id])
