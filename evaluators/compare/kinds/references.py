"""Provisions and quotations that a statement names, and that the source lacks or has elsewhere."""

import re
from collections.abc import Iterator

from evaluators.compare.difference import Difference
from evaluators.compare.statement import Statement
from evaluators.document import Place
from evaluators.files.provisions import Reference, find_references, place_name
from evaluators.search.provisions import provisions_of
from evaluators.search.quotes import QuoteFinder
from evaluators.search.retrieval import IndexedSource, kept_with_source

_CLEAR_LEAD = 0.17
"""By this much another provision must hold a statement's words better than the one that it cites."""
_FAR_BEHIND = 0.45
"""And the one that it cites may have no more than this share of the other's score."""
_QUOTED = re.compile(r'[“"„«]\s?((?:[^\s“”"„«»]+\s+){3,}[^\s“”"„«»]+)\s?[”"“»]')


def wrong_references(statement: Statement) -> Iterator[tuple[Difference, int | None]]:
    """Give each wrong reference, with the passage that the statement is really about, if that is plain."""
    index = provisions_of(statement.source)
    for reference in statement.references:
        said = statement.text[reference.start : reference.end]
        where = reference.start, reference.end
        elsewhere = _really_in(statement, reference)
        if elsewhere is not None:
            given = place_name(index.block_of(elsewhere).place)
            yield Difference("reference", where, said, None, given), elsewhere
        elif _is_absent(reference, statement.source):
            yield Difference("reference", where, place_name(reference.place), None, ""), None


def points_to(statement: Statement, passage: int) -> bool:
    """Tell whether the provisions that a statement gives as its source are where this passage stands."""
    mentioned = [r.place for r in find_references(statement.reading(passage))]
    named = (any(_agree(r.place, place) for place in mentioned) for r in statement.pointers)
    index = provisions_of(statement.source)
    return all(named) or any(passage in index.passages_of(pointer) for pointer in statement.pointers)


def mentions(statement: Statement, passage: int, reference: Reference) -> bool:
    """Tell whether the provision that holds a passage itself refers to what the statement does."""
    index = provisions_of(statement.source)
    own = [r for n in index.holding(passage).numbers for r in find_references(statement.reading(n))]
    # Its own "paragraph 1" is the statement's "Article 10(1)".
    meant = {block.id for r in own for block in index.numbering.resolve(r, index.block_of(passage))}
    return any(_agree(reference.place, other.place) for other in own) or any(
        block.id in meant for block in index.numbering.resolve(reference)
    )


def absent_quotations(statement: Statement) -> Iterator[Difference]:
    """Find quotations of four words or more that the source doesn't have. Shorter ones are often names."""
    for match in () if statement.translated else _QUOTED.finditer(statement.text):
        if "[" not in match[1] and not _quotes(statement.source).find(match[1]):
            yield Difference("quotation", match.span(1), match[1], None, "")


@kept_with_source
def _quotes(source: IndexedSource) -> QuoteFinder:
    return QuoteFinder(source.blocks)


def _really_in(statement: Statement, reference: Reference) -> int | None:
    index, body = provisions_of(statement.source), statement.body
    if not index.passages_of(reference) or len(body.wording.terms) < 4:
        return None
    here = body.ranking.score(statement.cited)
    for provision in body.ranking.first(1):
        there, best = body.ranking.score(provision.numbers), max(provision.numbers, key=body.share)
        place = index.block_of(best).place
        # A recital often says in plainer words what the article that is rightly cited lays down.
        explains = not place or (place[0][0] == "recital" != reference.place[0][0])
        named = mentions(body, best, reference)
        if here <= min(there - _CLEAR_LEAD, there * _FAR_BEHIND) and not (named or explains):
            return best
    return None


def _is_absent(reference: Reference, source: IndexedSource) -> bool:
    """Tell whether a source that numbers or cites such provisions neither has this one nor mentions it."""
    index, (outermost, *_) = provisions_of(source), reference.place
    if reference.last or index.numbering.resolve(reference):
        return False
    if index.numbering.resolve(Reference(reference.place[:1])):
        # Only a part is missing. That is plain where the source numbers the parts beside it.
        depth = next(
            n for n in range(1, 99) if not index.numbering.resolve(Reference(reference.place[: n + 1]))
        )
        unit, number = reference.place[depth]
        first = (unit, "1" if number[:1].isdigit() else "a")
        numbered = unit in ("paragraph", "point") and index.numbering.resolve(
            Reference((*reference.place[:depth], first))
        )
        return bool(numbered) and not any(_agree(reference.place, p) for p in index.mentioned if len(p) > 1)
    steps = {step for block in index.blocks.values() for step in block.place}
    # "Paragraph 11" may be that of any article, and "section B.10" the tenth clause under a heading B.
    if outermost in steps or re.match(r"[A-Z]\.\d", outermost[1]):
        return False
    own = any(unit == outermost[0] for unit, _ in steps)
    cited = [place for place in index.mentioned if place[0][0] == outermost[0]]
    in_text = re.compile(rf"(?<![\d.,]){re.escape(outermost[1])}(?![\d]|[.,]\d)")
    return (own or len(cited) > 2) and not any(in_text.search(block.text) for block in source.blocks)


def _agree(one: Place, other: Place) -> bool:
    """Tell whether one place lies within the other."""
    return all(ours[1] == theirs[1] for ours, theirs in zip(one, other, strict=False))
