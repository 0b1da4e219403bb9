"""Each statement with what it cites, and with its wording as a judge reads it."""

from collections import Counter
from dataclasses import dataclass, replace

from evaluators.answers.authorities.library import Library
from evaluators.answers.citing.citation import Citation
from evaluators.answers.citing.resolver import Resolver
from evaluators.answers.citing.statements import CitingStatement, CitingText
from evaluators.answers.citing.wording import opens, without_citations
from evaluators.answers.citing.written import Written
from evaluators.document import Block
from evaluators.files.provisions import find_references
from evaluators.text.statements import Part
from evaluators.text.words import words

_RESTATED = 0.45
"""A provision that holds this much of a statement's words is what the statement restates."""


@dataclass(frozen=True)
class Cited:
    statement: CitingStatement
    claim: Part
    citations: list[Citation]
    """What it gives as its sources."""
    topics: list[Citation]
    """The provisions and acts that it only speaks of."""
    text: str
    """The whole answer, into which all offsets point."""


def cited(text: CitingText, library: Library) -> tuple[list[Cited], list[Citation]]:
    """Return the statements, and the citations that belong to none."""
    resolver = Resolver(text, library)
    claims: dict[int, str] = {}
    topics: set[int] = set()
    for statement in reversed(text.statements):
        claim = without_citations(statement.part, statement.citations).text
        claims |= dict.fromkeys(map(id, statement.citations), claim)
        topics |= _topics(statement, library)
    resolved = {
        id(one): resolver.resolve(one, claims.get(id(one), ""), id(one) in topics) for one in text.citations
    }
    found = [_of_statement(statement, resolved, library, text) for statement in text.statements]
    _share_out(found, library, text.language)
    used = {*claims, *(id(one) for statement in text.statements for one in statement.inherited)}
    return found, [citation for key, own in resolved.items() if key not in used for citation in own]


def _topics(statement: CitingStatement, library: Library) -> set[int]:
    """Find the provisions that a statement only speaks of, because a case or a separate citation backs it.

    But a chatbot that opens with "Under Article 5" says where the context behind its marker is from.
    """
    firm = [
        one
        for one in statement.citations
        # A footnote counts by the citations in it.
        if _is_firm(one) and not (one.marker and statement.notes and not library.has_contexts)
    ]
    by_markers = bool(library.excerpts) and all(one.marker or one.note for one in firm)
    return {
        id(one)
        for one in (statement.citations if firm else ())
        if not (_is_firm(one) or (by_markers and opens(statement.part, one)))
    }


def _share_out(statements: list[Cited], library: Library, language: str) -> None:
    """Give a marker at the end of several sentences to the earlier one that it plainly belongs to."""

    def fit(citation: Citation, one: Cited) -> float:
        assert citation.authority
        return library.around(citation.authority).fit(one.claim.text, language, citation.blocks)

    waiting: list[Cited] = []
    for one in statements:
        if waiting and "\n" in one.text[waiting[-1].statement.span[1] : one.statement.span[0]]:
            waiting = []
        markers = [c for c in one.citations if c.label and c.blocks] if waiting else []
        fits = {marker: fit(marker, one) for marker in markers}
        for marker in (marker for marker in markers if 2 * fits[marker] < max(fits.values())):
            there, earlier = max((fit(marker, other), at) for at, other in enumerate(waiting))
            if there >= max(_RESTATED, 2 * fits[marker]):
                one.citations.remove(marker)
                waiting[earlier].citations.append(replace(marker, guessed=True))
        waiting = [] if one.citations else [*waiting, one]


def _is_firm(one: Written) -> bool:
    of_a_case = any(name.is_case for name in one.names) or any(p.of_a_judgment for p in one.pinpoints)
    return one.formal or of_a_case or one.refers_back


def _of_statement(
    statement: CitingStatement, resolved: dict[int, list[Citation]], library: Library, text: CitingText
) -> Cited:
    language = text.language
    own = [citation for one in statement.citations for citation in resolved[id(one)]]
    if library.has_contexts:
        listed = {note.label: note for note in statement.notes if not note.is_footnote}
        for citation in list(own):
            if (note := listed.get(citation.written.note or "")) and library.is_marker(note.label):
                source, marked = library.marked(note.label)
                if _is_its_title(text.text[slice(*note.content)], source.title or source.id):
                    own.remove(citation)
                elif citation.fault and not any(context.identity.keys for context in marked):
                    citation.fault = None
                    citation.doubt = f"The context doesn't show whether it is from {citation.name}."
    spoken = _topics(statement, library)
    plain = without_citations(statement.part, statement.citations).text
    citations = [
        citation
        for citation in own
        if not (id(citation.written) in spoken or _is_mention(citation, statement, plain, library, language))
    ]
    if not citations:
        inherited = [citation for one in statement.inherited for citation in resolved[id(one)]]
        citations = [replace(c) for c in inherited if c.references or _is_firm(c.written)]
    # "In Planet49 the Court held … (paragraph 65)" is one citation.
    pinpointed = {c.name for c in citations if c.references or c.label}
    citations = [c for c in citations if c.references or c.label or c.name not in pinpointed]
    citations = list({(c.name, c.place): c for c in reversed(citations)}.values())[::-1]
    names = Counter(c.name for c in own if c.written.names)
    for citation in citations:
        citation.named_twice = names[citation.name] > bool(citation.written.names)
    topics = [c for c in own if not _is_firm(c.written) and c not in citations]
    for topic in topics:
        if topic.fault and _is_passed_on(topic, citations, library):
            topic.fault = None
    spoken_of = [c.written for c in topics if not (c.references and opens(statement.part, c.written))]
    dropped = [c.written for c in own if not any(c.written is one for one in spoken_of)]
    # The number of an act would be read as a figure that the source doesn't give.
    dropped += [
        Written([name])
        for one in spoken_of
        for name in one.names
        if name.key and any(map(str.isdigit, text.text[slice(*name.span)]))
    ]
    return Cited(statement, without_citations(statement.part, dropped), citations, topics, text.text)


def _is_its_title(entry: str, title: str) -> bool:
    """Tell whether an entry in the list of sources under an answer only repeats its context's title."""
    return bool(title) and set(words(entry)) <= set(words(title))


def _is_mention(
    citation: Citation, statement: CitingStatement, claim: str, library: Library, language: str
) -> bool:
    """Tell "a breach of the GDPR" and "the measures under Article 32" from a statement's own source."""
    if _is_firm(citation.written):
        return False
    if library.excerpts and any(one.marker for one in statement.citations):
        return not opens(statement.part, citation.written)
    if not citation.references:
        return not (citation.fault and opens(statement.part, citation.written) and citation.keys != ()) or (
            _is_passed_on(citation, [], library)
        )
    if opens(statement.part, citation.written):
        return False
    for authority in [citation.authority] if citation.authority else library.excerpts:
        best = authority.likeliest(claim, language)
        restates = authority.fit(claim, language) >= max(
            _RESTATED, authority.fit(claim, language, citation.blocks)
        )
        if (
            restates
            and _refers_to(best, citation)
            and not {b.id for b in best} & {b.id for b in citation.blocks}
        ):
            return True
    return False


def _is_passed_on(topic: Citation, citations: list[Citation], library: Library) -> bool:
    """Tell whether a statement has an absent act or provision from a source that speaks of it itself."""
    read = [c.authority for c in citations if c.authority]
    if not topic.references:
        return True if citations else any(a.mentions(topic.keys, topic.name) for a in library.authorities)
    return any(
        _refers_to(authority.blocks, topic)
        and (topic.authority or authority.mentions(topic.keys, topic.name))
        for authority in read
    )


def _refers_to(blocks: list[Block], citation: Citation) -> bool:
    wanted = [[number for _, number in reference.place] for reference in citation.references]
    places = ([number for _, number in r.place] for block in blocks for r in find_references(block.text))
    return any(place[: len(own)] == own for place in places for own in wanted)
