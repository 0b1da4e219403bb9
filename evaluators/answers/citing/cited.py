"""Each statement with what it cites, and with its wording as a judge reads it."""

from dataclasses import dataclass, replace

from evaluators.answers.authorities.library import Library
from evaluators.answers.citing.citation import Citation
from evaluators.answers.citing.resolver import Resolver
from evaluators.answers.citing.statements import CitingStatement, CitingText
from evaluators.answers.citing.wording import opens, without_citations
from evaluators.answers.citing.written import Written
from evaluators.document import Block
from evaluators.files.provisions import find_references
from evaluators.languages import detect_language, phrase, words_of
from evaluators.text.statements import Part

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

    @property
    def is_about_the_matter(self) -> bool:
        """Tell whether it speaks of the writer or the client, of whom the authorities say nothing."""
        return bool(phrase(words_of(detect_language(self.claim.text)).citing.ours).search(self.claim.text))


def cited(text: CitingText, library: Library) -> tuple[list[Cited], list[Citation]]:
    """Return the statements, and the citations that belong to none."""
    resolver = Resolver(text, library)
    hosts = {id(one): statement for statement in reversed(text.statements) for one in statement.citations}
    resolved: dict[int, list[Citation]] = {}
    for one in text.citations:
        host = hosts.get(id(one))
        claim = without_citations(host.part, host.citations).text if host else ""
        resolved[id(one)] = resolver.resolve(one, claim, bool(host and _is_topic(one, host)))
    found = [_of_statement(statement, resolved, library, text) for statement in text.statements]
    used = {*hosts, *(id(one) for statement in text.statements for one in statement.inherited)}
    return found, [citation for key, own in resolved.items() if key not in used for citation in own]


def _is_topic(one: Written, host: CitingStatement) -> bool:
    """Beside a citation that stands apart or a case's, a provision in the wording is what it is about."""
    return not _is_firm(one) and any(map(_is_firm, host.citations))


def _is_firm(one: Written) -> bool:
    of_a_case = any(name.is_case for name in one.names) or any(p.of_a_judgment for p in one.pinpoints)
    return one.formal or of_a_case or one.refers_back


def _of_statement(
    statement: CitingStatement, resolved: dict[int, list[Citation]], library: Library, text: CitingText
) -> Cited:
    language = text.language
    own = [citation for one in statement.citations for citation in resolved[id(one)]]
    if library.has_contexts:
        # "[1] Article 5" under an answer is the title of a context. "[^1]: Article 5" is a citation.
        listed = {note.label for note in statement.notes if not note.is_footnote}
        own = [c for c in own if not (c.written.note in listed and library.is_marker(c.written.note or ""))]
    plain = without_citations(statement.part, statement.citations).text
    citations = [
        citation
        for citation in own
        if not (
            _is_topic(citation.written, statement)
            or _is_mention(citation, statement, plain, library, language)
        )
    ]
    if not citations:
        inherited = [citation for one in statement.inherited for citation in resolved[id(one)]]
        citations = [replace(c) for c in inherited if c.references or _is_firm(c.written)]
    # "In Planet49 the Court held … (paragraph 65)" is one citation.
    pinpointed = {c.name for c in citations if c.references or c.label}
    citations = [c for c in citations if c.references or c.label or c.name not in pinpointed]
    citations = list({(c.name, c.place): c for c in reversed(citations)}.values())[::-1]
    topics = [c for c in own if c not in citations and not _is_firm(c.written)]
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


def _is_mention(
    citation: Citation, statement: CitingStatement, claim: str, library: Library, language: str
) -> bool:
    """Tell "a breach of the GDPR" and "the measures under Article 32" from a statement's own source."""
    if _is_firm(citation.written):
        return False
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
