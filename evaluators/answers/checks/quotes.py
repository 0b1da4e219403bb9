"""Words in quotation marks must be the source's. Marked omissions and words in brackets are allowed."""

import re
from collections.abc import Iterable, Sequence

from evaluators.answers.authorities.authority import Authority
from evaluators.answers.checks.misplaced import add_misplaced
from evaluators.answers.checks.readings import Reading
from evaluators.answers.checks.verdict import Edit, Verdict
from evaluators.answers.citing.quotations import Quotation
from evaluators.document import Span
from evaluators.languages import detect_language, phrase, words_of
from evaluators.report import Finding
from evaluators.search.alignment import Alignment
from evaluators.search.excerpt import Excerpt
from evaluators.search.quotes import QuoteFinder
from evaluators.text.modals import negations
from evaluators.text.terms import terms
from evaluators.text.words import Range, shortened, words

_SHORT, _LONG = 2, 4
"""One word is never checked. Under four, quotation marks often only name something."""
_TELLS_THE_PLACE = 6
_LONGEST_OMISSION = 1_500
_NEAR = 0.5
"""The share of a quotation that a passage holds before it counts as the one that was meant."""
_MARKED = re.compile(r"[(\[]\s?(?:…|\.\s?\.\s?\.)\s?[)\]]|\S*\[[^\[\]]*\]\S*")
_CAPITAL = re.compile(r"(?<!\w)\[(\w)\](?=\w)")


def check_quotes(reading: Reading, question: str, verdict: Verdict) -> None:
    statement, text = reading.cited.statement, reading.cited.text
    for quotation in statement.quotations:
        span = quotation.span
        quote = _MARKED.sub(
            " … ", _CAPITAL.sub(r"\1", re.sub(r"[*_]|(?<=\n)[ \t>]+", "", text[slice(*span)]))
        )
        is_cited = any(one.span[0] < span[1] and span[0] < one.span[1] for one in statement.citations)
        asked = " ".join(words(quote)) in " ".join(words(question))
        if len(words(quote)) >= (_LONG if asked or is_cited else _SHORT):
            _check(quote, quotation, asked, reading, verdict)


def _check(quote: str, quotation: Quotation, asked: bool, reading: Reading, verdict: Verdict) -> None:
    library, citations, size = reading.library, reading.cited.citations, len(words(quote))
    spoken_of = [block for topic in reading.cited.topics for block in topic.blocks]
    places = [block for citation, own in reading.readable.items() if citation.blocks for block in own]
    where_cited = [QuoteFinder([*places, *spoken_of])]
    where_cited += [c.authority.quotes for c in reading.readable if c.authority and not c.blocks]
    if found := _first(quote, where_cited):
        verdict.passages += found[0].spans
        return
    cited = [citation.authority for citation in citations if citation.authority]
    sources = list(dict.fromkeys([*map(library.around, cited), *reading.fits]))
    found = _first(quote, (source.quotes for source in sources))
    if not all(
        (c.authority and not c.guessed) or (library.excerpts and not (c.label and c.doubt)) for c in citations
    ):
        verdict.doubts += [] if found else ["Its quotation is in none of the sources that were given."]
        return
    near = _nearest(quote, where_cited)
    if found and not (
        near and size >= _LONG and near[1].similarity < 1 and _is_other_text(found[0], cited, reading)
    ):
        _found_elsewhere(found[0], size, reading, verdict)
        return
    language = detect_language(quote, reading.language)
    if not any(source.language == language for source in cited or sources):
        if size >= _LONG and sources:
            verdict.doubts.append(
                "Its quotation is in another language than the source, and wasn't compared."
            )
        return
    if size < _LONG:
        shared = set(terms(quote, language)) & set(terms(" ".join(b.text for b in reading.blocks), language))
        if not shared or not any(citation.blocks for citation in citations):
            return
    near = near or _nearest(quote, [source.quotes for source in sources[:3]])
    if any(source.document.unread_pages for source in sources) or (library.unreadable and not cited):
        verdict.doubts.append("Its quotation wasn't found, but a part of the sources could not be read.")
    elif _may_be_anothers(quotation, asked, near is not None, reading):
        verdict.doubts.append("Its quotation is not in the sources, but may be of someone else's words.")
    elif near or citations or library.has_contexts:
        _add_altered(quotation.span, near, reading, verdict)


def _may_be_anothers(quotation: Quotation, asked: bool, is_near: bool, reading: Reading) -> bool:
    """Tell whether it may quote the question or the client, or be a block that is only set off."""
    statement, (start, end) = reading.cited.statement, quotation.span
    before, after = reading.cited.text[statement.span[0] : start], reading.cited.text[end : statement.span[1]]
    if is_near:
        return asked and bool(negations(f"{before} {after}", reading.language))
    known = words_of(reading.language).citing
    is_introduced = phrase(known.court).search(before) or any(
        one.span[0] < start and not one.note for one in statement.citations
    )
    is_ours = reading.is_about_the_matter and phrase(f"{known.ours}\n{known.advises}").search(before)
    return asked or (not is_introduced and bool(quotation.is_block or is_ours))


def _first(quote: str, finders: Iterable[QuoteFinder]) -> list[Excerpt]:
    places = (finder.find(quote, longest_omission=_LONGEST_OMISSION) for finder in finders if finder.blocks)
    return next(filter(None, places), [])


def _is_other_text(found: Excerpt, cited: Sequence[Authority], reading: Reading) -> bool:
    """An altered quotation may happen to be the wording of another act. Then it is still altered."""
    owner = reading.library.owner(found.blocks[0].id)
    return owner not in cited and not owner.is_excerpt


def _found_elsewhere(found: Excerpt, size: int, reading: Reading, verdict: Verdict) -> None:
    citation = next(iter(reading.readable), None)
    if found.blocks[0].id in reading.cited_ids:
        verdict.passages += found.spans
    elif citation is None or size < _TELLS_THE_PLACE or verdict.has("wrong_pinpoint", "wrong_source"):
        verdict.passages += found.spans if citation is None else []
    elif any(one.guessed or one.doubt for one in reading.cited.citations):
        verdict.doubts.append(f"Its quotation is not in {citation.description}, but in another passage.")
    else:
        add_misplaced(verdict, citation, found.spans, reading, 1.0)


def _nearest(quote: str, finders: Sequence[QuoteFinder]) -> tuple[Excerpt, Alignment] | None:
    found = filter(None, (finder.nearest(quote) for finder in finders))
    return max((f for f in found if f[1].similarity >= _NEAR), key=lambda f: f[1].similarity, default=None)


def _add_altered(
    span: Range, near: tuple[Excerpt, Alignment] | None, reading: Reading, verdict: Verdict
) -> None:
    said = reading.cited.text[slice(*span)]
    names = " or ".join(dict.fromkeys(c.name for c in reading.readable)) or "the sources"
    message, spans, edit = f"Quotes “{shortened(said, 160)}”, which is not in {names}.", list[Span](), None
    if near:
        excerpt, alignment = near
        spans, given = excerpt.spans, " ".join(excerpt.text.split())
        message += f" The nearest words there are “{shortened(given, 240)}”."
        # Where the first or last words differ, it isn't known how far the source's own would reach.
        is_whole = not any(one.at_end for one in alignment.edits) and not re.search(r"[\[…]|\.\.\.", said)
        edit = Edit(span, given) if is_whole else None
    verdict.content = "flagged"
    verdict.mismatches += spans
    difference = near[1].difference if near else []
    finding = Finding(
        check="quote_altered", severity="high", message=message, evidence=spans, difference=difference
    )
    verdict.add(finding, span, edit)
    for citation in reading.readable:
        citation.outcome = "flagged"
