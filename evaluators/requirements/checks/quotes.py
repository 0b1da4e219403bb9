"""Checks that a requirement's quote is in the source, and in the chunk that it names."""

from dataclasses import dataclass, field
from functools import lru_cache, partial

from evaluators.document import Block, Document
from evaluators.report import Finding, Mark
from evaluators.requirements.model import Chunk, Extraction, Regulation, Requirement
from evaluators.search.alignment import Alignment
from evaluators.search.excerpt import Excerpt, Piece
from evaluators.search.quotes import QuoteFinder
from evaluators.search.whole_words import skeleton
from evaluators.text.sentences import sentence_spans
from evaluators.text.words import words

_RECOGNISABLE = 0.6
"""From this share of shared text, a passage is the one that a damaged quote was taken from."""
_LONGEST_OMISSION = 2000
"""An ellipsis that stands for more letters than this joins unrelated rules."""


@dataclass(frozen=True)
class Located:
    """A requirement's place in the source, which its description is compared with."""

    passage: Excerpt | None
    context: str = ""
    """The chunk around the passage."""
    chunk_id: str | None = None
    """The chunk that it counts towards."""
    verified: bool = False
    findings: list[Finding] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    is_description: bool = False
    """True if there is no source and the quote is the description itself, so nothing can be compared."""
    maybe_unread: bool = False
    """True if it was not found, and may stand on a page that could not be read."""
    provisions: list[list[Block]] = field(default_factory=list)
    """The blocks of each provision that it cites."""
    by_reference: bool = False
    """True if it has no quote, and its passage is the provision that it cites."""
    beyond: str | None = None
    """Why some of what it cites can't be looked up in the source."""


def cites_chunks(extraction: Extraction) -> bool:
    """Tell whether the requirements name the source's chunks. If not, their quotes are located by text."""
    source = extraction.source
    if source is None or source.split_here:
        return False
    return not {c.id for c in source.chunks}.isdisjoint(r.chunk_id for r in extraction.requirements)


def only_cites(requirement: Requirement, extraction: Extraction) -> bool:
    """Tell whether a reference stands in for its quote."""
    return extraction.is_register and requirement.quote is None and requirement.location is not None


def locate(extraction: Extraction) -> tuple[Document, list[Located]]:
    """Return the document to show, and each requirement's place in it."""
    if extraction.source is None:
        return _in_quotes(extraction.requirements)
    locator = _Locator(extraction.source, cites_chunks(extraction))
    place = lru_cache(maxsize=None)(locator.locate)
    located = [
        Located(None) if only_cites(r, extraction) else place(r.quote, r.description, r.chunk_id)
        for r in extraction.requirements
    ]
    return extraction.source.document, located


def _in_quotes(requirements: list[Requirement]) -> tuple[Document, list[Located]]:
    blocks: dict[str, Block] = {}
    located = []
    for requirement in requirements:
        if requirement.quote is None:
            located.append(Located(None, chunk_id=requirement.chunk_id))
            continue
        number = len(blocks) + 1
        block = Block(id=f"quote-{number}", label=str(number), text=requirement.quote, kind="blockquote")
        passage = Excerpt.of([blocks.setdefault(requirement.quote, block)])
        same = skeleton(requirement.quote) == skeleton(requirement.description)
        marks = _quoted(passage)
        located.append(Located(passage, "", requirement.chunk_id, marks=marks, is_description=same))
    title = "The extractor's quotes (not verified: no source was given)"
    return Document(id="quotes", title=title, blocks=list(blocks.values())), located


def _quoted(passage: Excerpt) -> list[Mark]:
    cited = [Mark(role="cited", span=span) for span in Excerpt.of(passage.blocks).spans]
    return cited + [Mark(role="snippet", span=span) for span in passage.spans]


class _Locator:
    def __init__(self, source: Regulation, by_id: bool) -> None:
        self.blocks = source.document.blocks
        self.position = {block.id: index for index, block in enumerate(self.blocks)}
        finder = QuoteFinder(self.blocks)
        self.find = partial(finder.find, longest_omission=_LONGEST_OMISSION)
        self.nearest = lru_cache(maxsize=1024)(finder.nearest)
        self.by_id, self.has_unread_pages = by_id, bool(source.document.unread_pages)
        self.chunks = {chunk.id: chunk for chunk in source.chunks}
        self.chunk_of = {block.id: chunk for chunk in source.chunks for block in chunk.blocks}

    def locate(self, quote: str | None, description: str, chunk_id: str | None) -> Located:
        named = self.chunks.get(chunk_id or "") if self.by_id else None
        sought, own = quote or description, named.blocks if named else []
        among = range(self.position[own[0].id], self.position[own[-1].id] + 1) if own else range(0)
        places = self.find(sought, among) or self.find(sought)
        if not places:
            return self._not_found(quote, description, named)
        # Boilerplate recurs: the place meant is the one whose sentence the description restates.
        wanted = set(words(description))
        around = [(self._sentences_around(place), place) for place in places]
        passage, quoted = min(around, key=lambda pair: len(wanted ^ set(words(pair[0].text))))
        chunk = self.chunk_of[quoted.pieces[0].block.id]
        findings, marks = [], _quoted(quoted)
        if quote and self.by_id and chunk is not named:
            findings.append(_wrong_chunk(quoted, chunk, chunk_id, named))
            marks = [Mark(role="suggested", span=span) for span in quoted.spans] + _cited(named)
        return Located(passage, chunk.text, self._counted(named, chunk), bool(quote), findings, marks)

    def _sentences_around(self, quoted: Excerpt) -> Excerpt:
        """Widen a quote to its sentences and its list's lead-in, which may hold an "unless" or a "not"."""
        pieces: list[Piece] = []
        for piece in quoted.pieces:
            spans = [s for s in sentence_spans(piece.block.text) if s[0] < piece.end and s[1] > piece.start]
            start, end = (spans[0][0], spans[-1][1]) if spans else (piece.start, piece.end)
            if pieces and pieces[-1].block is piece.block:
                start = pieces.pop().start
            pieces.append(Piece(piece.block, start, end))
        while pieces and pieces[0].start == 0 and (lead := self._lead_in(pieces[0].block)):
            pieces.insert(0, Piece(lead, sentence_spans(lead.text)[-1][0], len(lead.text)))
        return Excerpt(pieces)

    def _lead_in(self, block: Block) -> Block | None:
        if block.kind != "li":
            return None
        index = self.position[block.id]
        for earlier in reversed(self.blocks[max(0, index - 80) : index]):
            if earlier.kind != "li" or earlier.depth < block.depth:
                return earlier if earlier.text.endswith(":") else None
        return None

    def _counted(self, named: Chunk | None, found: Chunk | None) -> str | None:
        chunk = named if self.by_id else found
        return chunk.id if chunk else None

    def _not_found(self, quote: str | None, description: str, named: Chunk | None) -> Located:
        near = self.nearest(quote or description)
        findings = [_not_in_source(near)] if quote else []
        marks = _cited(named) + ([Mark(role="suggested", span=s) for s in near[0].spans] if near else [])
        if self.has_unread_pages:
            return Located(None, chunk_id=self._counted(named, None), marks=marks, maybe_unread=True)
        if near is None or near[1].similarity < _RECOGNISABLE:
            return Located(None, chunk_id=self._counted(named, None), findings=findings, marks=marks)
        stretch, alignment = near
        for edit in alignment.edits if quote else []:
            differing = stretch.part(*(offset - alignment.span[0] for offset in edit.source))
            marks += [Mark(role="mismatch", span=span) for span in differing.spans]
        chunk = self.chunk_of[stretch.pieces[0].block.id]
        passage = self._sentences_around(stretch)
        return Located(passage, chunk.text, self._counted(named, chunk), False, findings, marks)


def _cited(chunk: Chunk | None) -> list[Mark]:
    return [Mark(role="cited", span=span) for span in Excerpt.of(chunk.blocks).spans] if chunk else []


def _wrong_chunk(quoted: Excerpt, chunk: Chunk, chunk_id: str | None, named: Chunk | None) -> Finding:
    message = f"The quote is in {chunk.id}, not {chunk_id}."
    if named is None:
        cited = f"There is no {chunk_id}" if chunk_id else "No chunk is named"
        message = f"{cited}. The quote is in {chunk.id}."
    return Finding(
        check="quote_wrong_chunk", severity="low", message=message, evidence=quoted.spans, suggestion=chunk.id
    )


def _not_in_source(near: tuple[Excerpt, Alignment] | None) -> Finding:
    finding = Finding(check="quote_not_in_source", severity="high", message="The quote is not in the source.")
    if near:
        stretch, alignment = near
        finding.evidence, finding.difference = stretch.spans, alignment.difference
        how = ", and no passage comes close"
        if alignment.similarity >= _RECOGNISABLE:
            how, finding.suggestion = " as given: the nearest passage is worded differently", stretch.text
        finding.message = f"The quote is not in the source{how}."
    return finding
