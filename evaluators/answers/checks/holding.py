"""What is given as the court's own view must not be a party's, the referring court's or a question's."""

import re
from collections.abc import Sequence

from evaluators.answers.authorities.authority import Authority
from evaluators.answers.checks.readings import Reading
from evaluators.answers.checks.verdict import Verdict
from evaluators.compare.speakers import said_by_others, speaks_for
from evaluators.compare.statement import Statement
from evaluators.document import Block, Span
from evaluators.files.provisions import place_name
from evaluators.languages import either, phrase, words_of
from evaluators.report import Finding

_OPENING = 250
_RESTATES, _LEAD = 0.4, 0.15
"""Without a pinpoint, a passage is the one meant if it holds so much of the words, and leads by so much."""


def check_holding(reading: Reading, verdict: Verdict) -> bool:
    """Flag someone else's view that is given as the court's, and tell whether it was."""
    found = _rests_on(reading)
    authority = reading.library.owner(found[0].id) if found else None
    if authority is None or not all(_is_not_the_courts(block, reading) for block in found):
        return False
    known, text = words_of(reading.language), reading.cited.statement.part.text
    court = f"{known.judgments.deciding_court}\n{known.judgments.court}\n{known.citing.court}"
    is_view = all(_is_a_view(block, reading.library.owner(block.id)) for block in found)
    rules = phrase(known.citing.holds).search(text)
    where = f"{place_name(found[0].place[:1])} of {authority.name}" if found[0].place else authority.name
    spans = [Span.whole(block) for block in found[:3]]
    as_the_courts = speaks_for(court, Statement(text, reading.language, authority.index, authority.language))
    decides = found[0].role == "view" or phrase(known.judgments.decided).search(text)
    if as_the_courts and (rules or (is_view and decides)):
        whose = _whose(found, authority) if is_view else "tells the story of the case"
        message = f"Gives this as the court's own view, but {where} {whose}."
        verdict.content = "flagged"
        verdict.passages += spans
        verdict.add(Finding(check="not_the_holding", severity="high", message=message, evidence=spans))
        for citation in reading.readable:
            citation.outcome = "flagged"
        return True
    if as_the_courts and is_view:
        verdict.doubts.append(f"It speaks of the court, but {where} {_whose(found, authority)}.")
    elif all(block.role == "view" for block in found) and not _reports_a_view(reading):
        verdict.doubts.append(f"It doesn't say whose view this is, and {where} {_whose(found, authority)}.")
    return False


def would_misattribute(block: Block, reading: Reading) -> bool:
    """Tell whether citing this block would give someone else's view as the law."""
    owner = reading.library.owner(block.id)
    return owner.identity.is_case and _is_a_view(block, owner) and not _reports_a_view(reading)


def _reports_a_view(reading: Reading) -> bool:
    known = words_of(reading.language)
    reported = [known.numbering.party, known.numbering.referring_court, known.numbering.argues]
    return bool(
        phrase("\n".join([*reported, known.judgments.asked])).search(reading.cited.statement.part.text)
    )


def _rests_on(reading: Reading) -> list[Block]:
    """Return the paragraphs that a statement cites or, without a pinpoint, the one that it restates."""
    cited = [c.authority for c in reading.readable if c.authority and c.authority.identity.is_case]
    if pinpointed := [block for c in reading.readable if c.references for block in c.blocks]:
        return pinpointed if len(cited) == len(reading.readable) else []
    for source in cited or ([] if reading.cited.citations else list(reading.fits)[:1]):
        if source.identity.is_case:
            best = source.likeliest(reading.text, reading.language)
            own = [block for block in source.blocks if block.role in ("reasoning", "ruling")]
            there, courts = (source.fit(reading.text, reading.language, blocks) for blocks in (best, own))
            return best if there >= max(_RESTATES, courts + _LEAD) else []
    return []


def _is_not_the_courts(block: Block, reading: Reading) -> bool:
    return block.role == "facts" or _is_a_view(block, reading.library.owner(block.id))


def _is_a_view(block: Block, authority: Authority) -> bool:
    numbers = {number for number, _ in authority.index.by_block.get(block.id, [])}
    if not numbers.isdisjoint(said_by_others(authority.index, authority.language)):
        return True
    # Within the reasoning a party goes by its name, which only the judgment's caption gives.
    known, opening = words_of(authority.language).numbering, block.text[:_OPENING]
    names = "|".join(re.escape(word) for word in authority.identity.title_words if len(word) > 1) or "(?!)"
    party = rf"(?=(?-i:[A-Z]))(?:{names})\b"
    pleads = words_of(authority.language).citing.pleads
    speaks = rf"""
        {party}[^.;:]{{0,110}}?\b{either(known.argues, pleads)}|(?:{names}) {either(pleads)}
        {either(known.according_to)} (?:\w+ )?{party}"""
    return bool(phrase(speaks).search(opening)) and not phrase(known.court_speaks).search(block.text)


def _whose(blocks: Sequence[Block], authority: Authority) -> str:
    text = " ".join(block.text for block in blocks)
    if "?" in text:
        return "is a question that was put to the court"
    if phrase(words_of(authority.language).numbering.referring_court).search(text[:_OPENING]):
        return "gives the referring court's view or question"
    return "reports the view of a party or of another court"
