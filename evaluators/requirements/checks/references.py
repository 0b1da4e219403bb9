"""Finds the provisions that a row cites, and checks that they exist and are where its words stand."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from evaluators.document import Block, Document, Span
from evaluators.files.provisions import place_name
from evaluators.languages import detect_language
from evaluators.report import Finding, Mark
from evaluators.requirements.checks.quotes import Located
from evaluators.requirements.law.cells import read_cell
from evaluators.requirements.law.index import Candidate, Law, paragraph_of
from evaluators.requirements.model import Extraction, Requirement
from evaluators.search.excerpt import Excerpt
from evaluators.search.quotes import QuoteFinder

_ROWS_TRIED = 30
_FITS = 0.6
"""A row fits its provision if that holds its words this well, as a share of the best provision's score."""
_RELATED = 0.2
"""Under this score, a provision is on another subject."""


def law_of(extraction: Extraction) -> Law | None:
    """Return the law that a table's or a register's references point into."""
    cites = extraction.is_register or extraction.is_table
    return Law(extraction.source.document) if extraction.source and cites else None


def with_references(
    extraction: Extraction, law: Law | None, rows: list[Requirement], located: list[Located]
) -> list[Located]:
    """Add what each of these rows cites. In a register, that is the passage of a row without a quote."""
    # An extractor's chunks may be any part of the law, and have lost its numbering.
    if law is None or not (extraction.is_register or (extraction.source and extraction.source.split_here)):
        return located
    others = _other_acts(law, list({row.id: row for row in [*extraction.requirements, *rows]}.values()))
    return [
        _cite(requirement, place, law, others, extraction.is_register)
        for requirement, place in zip(rows, located, strict=True)
    ]


def share_that_fits(document: Document, requirements: Sequence[Requirement]) -> float:
    """Estimate the share of rows whose words stand in the provision that they cite."""
    law = Law(document)
    tried = requirements[:: max(1, len(requirements) // _ROWS_TRIED)]
    return sum(_fits(law, row, _blocks(law, row)) for row in tried) / max(1, len(tried))


def _blocks(law: Law, row: Requirement) -> list[Block]:
    return [block for cited in read_cell(row.location or "") for block in law.resolve(cited.reference) or []]


def _fits(law: Law, row: Requirement, blocks: list[Block]) -> bool:
    if not blocks:
        return False
    here, best = law.fit(row.quote or row.description, blocks)
    return here >= max(_RELATED, _FITS * best[0].score if best else 0)


def _other_acts(law: Law, requirements: Sequence[Requirement]) -> set[str]:
    """Find the acts that are not this law: by its title, or else by whether their rows fit its provisions."""
    rows: dict[str, list[tuple[Requirement, list[Block]]]] = defaultdict(list)
    for row in requirements:
        for cited in read_cell(row.location or ""):
            if (name := cited.act or row.act) and len(rows[name]) < _ROWS_TRIED:
                rows[name].append((row, law.resolve(cited.reference) or []))
    called = {name: law.is_called(name) for name in rows}
    opening = " ".join(row.description for row in requirements[:_ROWS_TRIED])
    if rows and not any(called.values()) and detect_language(opening, law.language) != law.language:
        # Words can't tell across languages, so the law is taken for the act that is cited most.
        [(most, _)] = Counter({name: len(own) for name, own in rows.items()}).most_common(1)
        called[most] = called[most] is None
    # Where the register has another name for this law, one row that fits by chance proves nothing.
    least = 2 if any(called.values()) else 1
    for name in (name for name in rows if called[name] is None):
        called[name] = sum(_fits(law, *one) for one in rows[name]) >= max(least, len(rows[name]) / 2)
    return {name for name in rows if not called[name]}


def _cite(row: Requirement, place: Located, law: Law, others: set[str], is_register: bool) -> Located:
    every = read_cell(row.location or "")
    own = [cited.reference for cited in every if (cited.act or row.act) not in others]
    found = [(reference, law.resolve(reference)) for reference in own]
    parts = [blocks for _, blocks in found if blocks]
    cited = law.with_lead_ins([block for blocks in parts for block in blocks])
    absent = [place_name(reference.last or reference.place) for reference, blocks in found if blocks == []]
    findings = [_absent(absent)] if absent else []
    is_whole = len(parts) == len(every)
    if row.quote or not is_register:
        if place.verified and place.passage and row.quote and (absent or (cited and is_whole)):
            findings = _against_quote(row.quote, place.passage, cited, findings, row, law)
        return replace(place, findings=place.findings + findings, provisions=parts)
    if not row.location:
        return place
    why = None
    if foreign := [name for one in every if (name := one.act or row.act) in others]:
        why = f"It cites {foreign[0]}, which the source doesn't seem to be."
    elif (not is_whole and not absent) or not every:
        why = f"“{row.location}” could not be looked up in the source's numbering."
    passage = Excerpt.of(cited) if cited else None
    marks = [Mark(role="cited", span=Span.whole(block)) for block in cited]
    return Located(passage, findings=findings, marks=marks, provisions=parts, by_reference=True, beyond=why)


def _absent(names: list[str]) -> Finding:
    message = f"The source has no {' and no '.join(names)}."
    return Finding(check="reference_not_found", severity="high", message=message)


def _against_quote(
    quote: str, passage: Excerpt, cited: list[Block], findings: list[Finding], row: Requirement, law: Law
) -> list[Finding]:
    blocks = [law.by_id[block.id] for block in passage.blocks]
    inside = blocks[-1].id in {block.id for block in cited} or (cited and QuoteFinder(cited).find(quote))
    if inside or not blocks[-1].place:
        return findings
    there = Candidate(place_name(paragraph_of(blocks[-1].place)), blocks, 1)
    return [pointing_to(there, row, findings[0] if findings else None, "The quote is in")]


def pointing_to(there: Candidate, row: Requirement, absent: Finding | None, says: str) -> Finding:
    """Make the finding that names the right provision. `absent` says that the cited one doesn't exist."""
    message = f"{says} {there.name}, not in {' '.join((row.location or '').split())}."
    return Finding(
        check="reference_not_found" if absent else "reference_elsewhere",
        severity="high",
        message=f"{absent.message} {says} {there.name}." if absent else message,
        evidence=[Span.whole(block) for block in there.blocks],
        suggestion=there.name,
    )
