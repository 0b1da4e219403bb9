"""Has the judge read each statement at the place that it cites and, where that fails, in the sources.

The questions go out in three rounds, so that a judge can batch them and reads no more than it must.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

from evaluators.answers.authorities.authority import Authority
from evaluators.answers.authorities.library import Library
from evaluators.answers.checks.differences import tempered
from evaluators.answers.citing.citation import Citation
from evaluators.answers.citing.cited import Cited
from evaluators.answers.citing.places import locate
from evaluators.document import Block
from evaluators.judges import Claim, Failure, Judge, Judgment
from evaluators.languages import phrase, words_of

Answered = Judgment | Failure
Question = tuple[Sequence[Block], Callable[[Answered], None]]
"""What to read, and where the answer goes."""

_OTHERS = 2
"""So many other sources are read for a statement that is not where it points, or that cites nothing."""
_TRANSLATED = 4
"""And so many in another language, as their words don't show which is the likeliest."""
_FOUND, _FOUND_FOR_AN_ABSENT_ONE = 0.85, 0.9
UNLIKELY = 0.4
"""Under this probability, the cited place may be wrong although the judge is not sure of it."""
_LIKELIEST = 3
_BEHIND = 0.7
"""A source is not worth reading if it holds a statement's words less well than this share of the best."""


@dataclass
class Reading:
    cited: Cited
    language: str
    library: Library
    by_words: bool
    """The judge compares words, and doesn't read for meaning."""
    here: Answered | None = None
    """The answer on all that it cites. None if none of that can be read."""
    alone: dict[Citation, Answered] = field(default_factory=dict)
    """The answer on each of several citations."""
    searched: list[tuple[Sequence[Block], Answered]] = field(default_factory=list)

    @property
    def text(self) -> str:
        return self.cited.claim.text

    @cached_property
    def readable(self) -> dict[Citation, list[Block]]:
        """What there is to read for each citation that was found."""
        return {
            citation: authority.with_lead_ins(citation.blocks) if citation.blocks else authority.blocks
            for citation in self.cited.citations
            if (authority := citation.authority)
            and authority.blocks
            and (citation.blocks or not citation.fault)
        }

    @cached_property
    def blocks(self) -> list[Block]:
        """What is read first: all the places that it cites, or else the first whole authority."""
        places = [own for citation, own in self.readable.items() if citation.blocks]
        if not places:
            return next(iter(self.readable.values()), [])
        return list({block.id: block for own in places for block in own}.values())

    @cached_property
    def cited_ids(self) -> set[str]:
        chunks = (chunk.blocks for one in self.readable if one.label for chunk in one.named)
        return {block.id for own in (*self.readable.values(), *chunks) for block in own}

    @cached_property
    def is_about_the_matter(self) -> bool:
        """Tell whether it gives advice, or speaks of the writer or the client where its source doesn't."""
        ours = phrase(words_of(self.language).citing.ours)
        said = {word.lower() for word in ours.findall(self.text)}
        if self.cited.statement.is_advice or self.library.has_contexts or not said:
            return self.cited.statement.is_advice
        best = (source.likeliest(self.text, self.language) for source in self.fits)
        blocks = self.blocks or next(best, [])
        return bool(said - {word.lower() for block in blocks for word in ours.findall(block.text)})

    @cached_property
    def fits(self) -> dict[Authority, float]:
        """How well each source's best provision holds its words, the best first."""
        fits = {source: source.fit(self.text, self.language) for source in self.library.searchable}
        return dict(sorted(fits.items(), key=lambda entry: -entry[1]))

    def fit_of(self, citation: Citation) -> float:
        assert citation.authority
        return self.library.around(citation.authority).fit(self.text, self.language, self.readable[citation])

    @property
    def answers(self) -> list[Answered]:
        return [*filter(None, [self.here]), *self.alone.values(), *(answer for _, answer in self.searched)]

    @property
    def found(self) -> Judgment | None:
        """The surest answer by which a search backs it.

        Among hundreds of passages one will seem to, so this takes more than it does at the cited place.
        """
        absent = any(one.fault and not one.authority and not one.label for one in self.cited.citations)
        least = _FOUND_FOR_AN_ABSENT_ONE if absent else _FOUND if self.cited.citations else 0
        backing = [a for _, a in self.searched if isinstance(a, Judgment) and is_backed(a) and a.evidence]
        enough = (a for a in backing if a.probability >= least or a.evidence[0].block in self.cited_ids)
        return max(enough, key=lambda answer: answer.probability, default=None)

    def search(self, source: Authority, blocks: Sequence[Block] = ()) -> Question:
        """Ask whether a source backs it, in these blocks or anywhere."""
        # To find where else it stands, a judge of words needs only the provisions that share most of them.
        if not blocks and self.by_words and self.cited.citations and not source.is_excerpt:
            blocks = source.with_lead_ins(source.likeliest(self.text, self.language, _LIKELIEST))
        else:
            blocks = blocks or source.blocks
        return blocks, lambda answer: self.searched.append((blocks, answer))


def is_backed(answer: Answered | None) -> bool:
    return isinstance(answer, Judgment) and answer.outcome == "backed"


def is_flagged(answer: Answered | None) -> bool:
    return isinstance(answer, Judgment) and answer.outcome == "flagged"


def read_all(statements: Sequence[Cited], language: str, library: Library, judge: Judge) -> list[Reading]:
    readings = [Reading(one, language, library, judge.confidence != "HIGH") for one in statements]
    for questions_of in (_at_the_place, _in_the_same_source, _in_other_sources):
        going_on = [r for r in readings if not any(isinstance(answer, Failure) for answer in r.answers)]
        asked = [(reading, *question) for reading in going_on for question in questions_of(reading)]
        claims = [Claim(reading.text, blocks, language, on_excerpt=True) for reading, blocks, _ in asked]
        for (reading, blocks, keep), answer in zip(asked, judge.judge(claims) if claims else [], strict=True):
            if isinstance(answer, Judgment) and reading.by_words:
                answer = tempered(reading.cited.claim, language, blocks, answer)
            keep(answer)
    return readings


def _at_the_place(reading: Reading) -> Iterator[Question]:
    if reading.blocks:
        yield reading.blocks, partial(setattr, reading, "here")


def _in_the_same_source(reading: Reading) -> Iterator[Question]:
    if is_backed(reading.here):
        for citation, blocks in reading.readable.items() if len(reading.readable) > 1 else ():
            yield blocks, partial(reading.alone.__setitem__, citation)
        return
    for source in _cited_sources(reading) or list(reading.fits)[:1]:
        if not {block.id for block in reading.blocks}.issuperset(source.positions):
            yield reading.search(source, _main_part(source, reading))


def _main_part(source: Authority, reading: Reading) -> list[Block]:
    """Return the articles, or the court's own paragraphs, if the statement cites only such.

    Recitals and quoted law say much the same in other words, and would be suggested in their place.
    """
    own = [c for c in reading.cited.citations if c.authority is source]
    if reading.by_words or source.is_excerpt or not own or not all(c.references for c in own):
        return []
    cites_a_recital = any(r.place[0][0] == "recital" for c in own for r in c.references)
    main = {block.id for block in source.main_part}
    return [] if cites_a_recital or any(b.id not in main for c in own for b in c.blocks) else source.main_part


def _in_other_sources(reading: Reading) -> Iterator[Question]:
    if is_backed(reading.here) or reading.found or _is_likely_in_place(reading):
        return
    read = _cited_sources(reading) or list(reading.fits)[:1]
    others = [source for source in reading.fits if source not in read]
    # A statement that is given to the wrong authority often keeps its own pinpoint.
    for citation in reading.cited.citations if reading.here is None or is_flagged(reading.here) else ():
        places = {o: locate(citation.references, o).blocks for o in others if not o.is_excerpt}
        alike = [o for o, blocks in places.items() if blocks and o.identity.is_case == citation.is_case]
        alike.sort(key=lambda other: -other.fit(reading.text, reading.language, places[other]))
        for other in alike[:_TRANSLATED]:
            if other.language != reading.language:
                yield reading.search(other, other.with_lead_ins(places[other]))
    best = max(reading.fits.values(), default=0)
    own = max((reading.fits[source] for source in read), default=0) if reading.readable else _BEHIND * best
    likely = [o for o in others if o.language == reading.language and reading.fits[o] > own][:_OTHERS]
    if not reading.cited.citations:
        likely += [other for other in others if other.language != reading.language][:_TRANSLATED]
    yield from (reading.search(source) for source in likely)


def _is_likely_in_place(reading: Reading) -> bool:
    """Tell whether the cited place fits it so well that no other source could make the citation wrong."""
    here = reading.here
    return isinstance(here, Judgment) and not is_flagged(here) and here.probability >= UNLIKELY


def _cited_sources(reading: Reading) -> list[Authority]:
    found = (citation.authority for citation in reading.cited.citations)
    return list(dict.fromkeys(reading.library.around(a) for a in found if a and a.blocks))
