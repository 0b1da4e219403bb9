"""Checks a citation by name against contexts, which are excerpts and often don't show where they are from."""

from evaluators.answers.authorities.authority import Authority
from evaluators.answers.authorities.library import Library
from evaluators.answers.checks.misplaced import add_misplaced
from evaluators.answers.checks.readings import Reading
from evaluators.answers.checks.verdict import Verdict
from evaluators.answers.citing.citation import Citation
from evaluators.document import Block, Place
from evaluators.files.provisions import Reference, find_references
from evaluators.files.provisions.patterns import GROUPS, PROVISIONS, comparable

_BY_ITS_NUMBER = 0.9


def check_named(reading: Reading, verdict: Verdict) -> None:
    """Confirm or fault each citation that no marker ties to a context, by the passage that backs it."""
    library = reading.library
    blocks = [library.block(span.block) for span in verdict.passages] if verdict.content == "backed" else []
    named = [citation for citation in reading.cited.citations if citation.label is None]
    for citation in named if library.excerpts else ():
        if citation.authority or citation.fault:
            continue
        if not blocks:
            citation.doubt = ""
        elif any(_bears_out(citation, block, library) for block in blocks):
            citation.outcome, citation.doubt = "backed", ""
        elif len(named) == 1 and all(_is_elsewhere(citation, b) for b in blocks):
            citation.doubt = ""
            add_misplaced(verdict, citation, verdict.passages, reading, _BY_ITS_NUMBER)
        else:
            citation.doubt = (
                f"A context backs it, but doesn't show that the passage is from “{citation.words}”."
            )


def _bears_out(citation: Citation, block: Block, library: Library) -> bool:
    context = library.owner(block.id)
    if not _may_be_from(citation, context):
        return False
    named = [r.place for text in (context.source.title, block.text) for r in find_references(text)]
    own = context.provisions.blocks[block.id].place
    return not citation.references or any(
        _agree(reference, place) for reference in citation.references for place in (own, *named)
    )


def _may_be_from(citation: Citation, context: Authority) -> bool:
    own = context.identity.keys
    if citation.is_case:
        is_named = context.mentions(citation.keys, citation.name) or not own.isdisjoint(citation.keys)
        return is_named or context in citation.named
    has_a_name = any(name.role != "kind" for name in citation.written.names)
    return (
        not (own and has_a_name)
        or not own.isdisjoint(citation.keys)
        or context in citation.named
        or context.mentions(citation.keys, citation.name)
    )


def _is_elsewhere(citation: Citation, block: Block) -> bool:
    """Tell whether the passage stands under another number of the same kind as the one that is cited."""
    place = _from_the_provision(block.place)
    return bool(place and citation.references) and all(
        place[0][0] in PROVISIONS and reference.place[0][0] == place[0][0] and not reference.last
        for reference in citation.references
    )


def _agree(reference: Reference, place: Place) -> bool:
    ours, theirs = _from_the_provision(reference.place), _from_the_provision(place)
    alike = bool(ours and theirs) and (ours[0][0] == theirs[0][0] or ours[0][0] not in PROVISIONS)
    return alike and all(comparable(a[1]) == comparable(b[1]) for a, b in zip(ours, theirs, strict=False))


def _from_the_provision(place: Place) -> Place:
    return tuple(step for step in place if step[0] not in GROUPS) or place
