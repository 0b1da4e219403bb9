"""A statement as the item that a reviewer decides on."""

from collections.abc import Iterable, Sequence
from typing import Any

from evaluators.answers.authorities.library import Library
from evaluators.answers.checks.readings import Reading
from evaluators.answers.checks.verdict import Edit, Verdict
from evaluators.answers.citing.citation import Citation
from evaluators.answers.citing.markers import Note
from evaluators.document import Span
from evaluators.files.provisions import place_name
from evaluators.report import Item, Mark
from evaluators.text.words import Range, shortened

_PASSAGES, _PASSAGE, _MARKED = 4, 1_200, 60


def note_name(note: Note) -> str:
    return f"Footnote {note.label}"


def item_of(reading: Reading, verdict: Verdict) -> Item:
    cited, library, text = reading.cited, reading.library, reading.cited.text
    statement, (start, end) = cited.statement, cited.statement.span
    for at, finding in enumerate(verdict.findings):
        edit = verdict.edits.get(at)
        holders = [statement.span, *(note.content for note in statement.notes)]
        own = edit and next((span for span in holders if _holds(span, edit)), None)
        finding.suggestion = _edited(text, own, [edit]) if edit and own else None
    is_backed = verdict.content == "backed" and not verdict.doubts
    places = [Span.whole(block) for citation in cited.citations for block in citation.blocks[:_MARKED]]
    own_ids = {span.block for span in places}
    decided = sorted(verdict.passages, key=lambda span: span.block not in own_ids)
    marks = [
        *(Mark(role="mismatch", span=span) for span in verdict.mismatches),
        *(Mark(role="snippet", span=span) for span in decided if span.block in own_ids or not places),
        *(Mark(role="cited", span=span) for span in places),
        *(Mark(role="suggested", span=span) for span in verdict.suggested),
    ]
    shown = [*verdict.mismatches, *decided, *([] if decided else _best_cited(reading)), *verdict.suggested]
    passages = _passages(shown, library)
    notes = {note_name(note): note.content for note in statement.notes}
    return Item.of(
        statement.id,
        text[start:end],
        verdict.findings,
        evidence=_evidence(reading),
        assessed=is_backed,
        queue_unchecked=True,
        marks=list(dict.fromkeys(marks)),
        details={
            "span": [start, end],
            "differs": sorted([a - start, b - start] for a, b in verdict.differs if start <= a and b <= end),
            "why_unchecked": None if is_backed else next(iter(verdict.doubts), None),
            "passages": passages,
            "citations": list(map(_citation, cited.citations)),
            "notes": {name: text[slice(*span)] for name, span in notes.items()},
            "mended": {
                name: _edited(text, span, edits)
                for name, span in {"text": statement.span, **notes}.items()
                if (edits := [edit for edit in verdict.edits.values() if _holds(span, edit)])
            },
        },
    )


def _holds(span: Range, edit: Edit) -> bool:
    return span[0] <= edit.span[0] and edit.span[1] <= span[1]


def _edited(text: str, span: Range, edits: Iterable[Edit]) -> str:
    """Apply the edits to a stretch of the text. Of two that overlap, the later one counts."""
    result, untouched = "", span[1]
    for edit in sorted(edits, key=lambda edit: edit.span, reverse=True):
        if edit.span[1] <= untouched:
            result, untouched = edit.words + text[edit.span[1] : untouched] + result, edit.span[0]
    return text[span[0] : untouched] + result


def _evidence(reading: Reading) -> dict[str, Any]:
    """Return what a verdict rests on. That is nothing that the judge chose, so it holds under any judge."""
    cited, sources = reading.cited, reading.library.sources
    places = [reading.readable.get(one, [])[:_MARKED] for one in cited.citations]
    return {
        "read_with": [words for _, words in cited.statement.part.added],
        "notes": [cited.text[slice(*note.content)] for note in cited.statement.notes],
        "cited": [[block.text for block in blocks] for blocks in places],
        "sources": [] if places and all(places) else sorted(source.sha256 for source in sources),
    }


def _best_cited(reading: Reading) -> list[Span]:
    """Return the block of each cited place that shares most of the statement's words."""
    return [
        Span.whole(citation.authority.nearest(reading.text, reading.language, citation.blocks))
        for citation in reading.readable
        if citation.blocks and citation.authority
    ]


def _passages(spans: Sequence[Span], library: Library) -> list[dict[str, Any]]:
    found: dict[str, dict[str, Any]] = {}
    for span in spans:
        block, owner = library.block(span.block), library.owner(span.block)
        sentences = [owner.index.passages[number].text for number in owner.index.numbers_of([span])]
        words = block.text if len(block.text) <= _PASSAGE // 2 else " ".join(sentences) or block.text
        name = place_name(block.place) if block.place else ""
        words = words.removeprefix(f"{block.label} ") if name else words  # The name has the number already.
        if len(found) < _PASSAGES:
            where = {"name": name, "page": block.page_at(span.start), "source": owner.name}
            found.setdefault(block.id, {"text": shortened(words, _PASSAGE), "block": block.id, **where})
    return list(found.values())


def _citation(citation: Citation) -> dict[str, Any]:
    blocks = citation.blocks or (citation.authority.blocks if citation.authority else [])
    return {
        "words": citation.words,
        "authority": citation.authority.name if citation.authority else citation.name,
        "place": citation.place,
        "block": blocks[0].id if blocks else None,
        "outcome": citation.outcome,
    }
