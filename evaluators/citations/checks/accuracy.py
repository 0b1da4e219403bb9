"""Checks that each cited block exists and holds its quote."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from evaluators.citations.checks.snippets import Fit, fit, harm, quoted
from evaluators.citations.decision import Decision
from evaluators.citations.model import Citation
from evaluators.report import Finding, Mark, Severity
from evaluators.search.whole_words import WORD
from evaluators.text.folding import fold
from evaluators.text.words import words

SHORTEST, LONGEST = 50, 500
_LONGEST_ALIGNED = 5_000
"""The longest quote that is aligned with a block, since aligning takes quadratic time."""
_SHIFTED = 3
_NUMBER = re.compile(r"(?:^|block-?)0*(\d{1,9})$")


@dataclass(frozen=True)
class Placement:
    """Where a citation points, and where its quote really is."""

    citation: Citation
    position: int | None
    found: tuple[int, int] | None = None
    """The quote's place in the cited block, if it is there unharmed."""
    damaged: Fit | None = None
    elsewhere: Sequence[int] = ()


@dataclass
class CheckedCitation:
    citation: Citation
    position: int | None
    passes: bool = False
    exact: bool = False
    belongs_in: int | None = None
    findings: list[Finding] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)


def cited_label(block_id: str) -> str:
    number = _NUMBER.search(block_id)
    return number[1] if number else block_id


def place(citation: Citation, source: Decision) -> Placement:
    quote, positions = citation.snippet, source.positions.get(citation.block_id, [])
    for position in positions:
        if found := source.find(quote, position):
            return Placement(citation, position, found)
    cited = positions[0] if positions else None
    if not quote:
        return Placement(citation, cited)
    here = _best_fit(quote, positions, source)
    holders = source.holding(quote)
    if here and cited is not None and (outer := source.blocks[cited].inside) and outer[0] in holders:
        holders = []  # It only runs on into the rest of the list entry around the cited block.
    if not holders and not (here and here.explained > 0.9):
        likely = [p for p in source.finder.likeliest(quote) if source.blocks[p].id and p not in positions]
        there = _best_fit(quote, likely, source)
        if there and (not here or there.explained > here.explained + 0.1):
            holders = [there.position]
    if holders:
        return Placement(citation, cited, elsewhere=holders)
    return Placement(citation, here.position if here else cited, damaged=here)


def _best_fit(quote: str, positions: Sequence[int], source: Decision) -> Fit | None:
    def rank(fitted: Fit) -> tuple[float, bool, float]:
        opens = all(edit.quote[0] > 0 for edit in fitted.runs_on)
        return round(fitted.explained, 1), opens, fitted.alignment.similarity

    fits = (fit(quote, position, source) for position in positions if len(quote) <= _LONGEST_ALIGNED)
    return max(filter(None, fits), key=rank, default=None)


def _distance(placement: Placement, position: int, source: Decision) -> int | None:
    cited, true = cited_label(placement.citation.block_id), source.blocks[position].label
    return int(true) - int(cited) if true and _NUMBER.fullmatch(cited) else None


def common_shift(placements: Sequence[Placement], source: Decision) -> tuple[int, int] | None:
    """Find an offset in block numbers that several citations share. Return it and their count."""
    shifted = [
        (shift, placement.citation.block_id)
        for placement in placements
        for shift in sorted({_distance(placement, other, source) or 0 for other in placement.elsewhere} - {0})
    ]
    if not shifted:
        return None
    shift, count = Counter(shift for shift, _ in shifted).most_common(1)[0]
    blocks = {block for own, block in shifted if own == shift}
    return (shift, count) if count >= min(_SHIFTED, len(placements)) and len(blocks) > 1 else None


def shift_finding(shift: int, count: int) -> Finding:
    distance = f"{abs(shift)} block{'s' * (abs(shift) > 1)} too {'early' if shift > 0 else 'late'}"
    message = f"{count} citations point {distance}. The pipeline may have numbered the blocks differently."
    return Finding(check="numbering_shifted", severity="low", message=message)


def check(placement: Placement, source: Decision, shift: int | None, exact_match: bool) -> CheckedCitation:
    citation, position = placement.citation, placement.position
    checked = CheckedCitation(citation, position)
    if not citation.block_id or not citation.snippet:
        return checked  # The structure step reports it.
    if placement.elsewhere:
        away = {other: _distance(placement, other, source) for other in placement.elsewhere}
        checked.belongs_in = min(
            away, key=lambda p: (away[p] != shift or not shift, abs(away[p] or 0), len(source.blocks[p].text))
        )
        span = source.span(checked.belongs_in, source.find(citation.snippet, checked.belongs_in))
        checked.marks.append(Mark(role="suggested", span=span))
    well_formed = bool(re.fullmatch(rf"{re.escape(source.id)}:block-[0-9]{{3,}}", citation.block_id))
    if position is None or not well_formed:
        checked.findings += _id_findings(checked, well_formed, source)
    if position is not None and placement.found:
        checked.exact = well_formed and citation.snippet in source.blocks[position].text
        checked.passes = checked.exact if exact_match else well_formed
        checked.marks.append(Mark(role="snippet", span=source.span(position, placement.found)))
        if well_formed and not checked.passes:
            how = "differs in spacing or typography only"
            checked.findings.append(_altered(position, placement.found, "low", how, source))
    elif placement.damaged:
        _report_damage(checked, placement.damaged, source)
    elif position is not None:
        checked.findings.append(_absent(checked, position, source))
    if not SHORTEST <= (length := len(fold(citation.snippet))) <= LONGEST:
        label, expected = cited_label(citation.block_id), f"{SHORTEST} to {LONGEST} are expected"
        message = f"The quote from block {label} has {length} characters; {expected}."
        checked.findings.append(Finding(check="snippet_length", severity="low", message=message))
    return checked


def _id_findings(checked: CheckedCitation, well_formed: bool, source: Decision) -> list[Finding]:
    block_id, true = checked.citation.block_id, checked.belongs_in
    messages = {}
    if checked.position is None:
        name = cited_label(block_id) if well_formed else quoted(block_id)
        where = "nowhere in the decision" if true is None else f"in block {source.label(true)}"
        messages["block_missing"] = f"The decision has no block {name}. The quote is {where}."
    if not well_formed:
        messages["block_id_format"] = (
            f"{quoted(block_id)} is not written like this decision's block ids ({source.id}:block-001)."
        )
    return [
        Finding(
            check=name,
            severity="high" if checked.position is None else "medium",
            message=message,
            evidence=[mark.span for mark in checked.marks],
            suggestion=None if true is None else source.blocks[true].id,
        )
        for name, message in messages.items()
    ]


def _report_damage(checked: CheckedCitation, damaged: Fit, source: Decision) -> None:
    quote, position, alignment = checked.citation.snippet, damaged.position, damaged.alignment
    text, (start, end) = source.blocks[position].text, alignment.span
    severity, how = harm(quote, damaged, source)
    differing = [edit.source for edit in alignment.edits if edit.source[0] < edit.source[1]]
    # Where an end is garbled, the true text includes the word that stands in its place.
    before = [word.span() for word in WORD.finditer(text, 0, start)]
    after = [word.span() for word in re.compile(rf"(?:{WORD.pattern})\S*").finditer(text, end)]
    for edit in alignment.edits:
        if edit.at_end and edit not in damaged.runs_on and words(quote[slice(*edit.quote)]):
            differing += after[:1] if edit.source[0] >= end else before[-1:]
    whole = min([start, *(a for a, _ in differing)]), max([end, *(b for _, b in differing)])
    checked.marks.append(Mark(role="snippet", span=source.span(position, whole)))
    checked.marks += [Mark(role="mismatch", span=source.span(position, stretch)) for stretch in differing]
    checked.findings.append(finding := _altered(position, whole, severity, how, source))
    finding.difference = alignment.difference


def _altered(position: int, true: tuple[int, int], severity: Severity, how: str, source: Decision) -> Finding:
    return Finding(
        check="snippet_altered",
        severity=severity,
        message=f"The quote from block {source.label(position)} {how}.",
        evidence=[source.span(position, true)],
        suggestion=source.blocks[position].text[slice(*true)],
    )


def _absent(checked: CheckedCitation, position: int, source: Decision) -> Finding:
    label = source.label(position)
    if checked.belongs_in is None:
        return Finding(
            check="snippet_not_found",
            severity="high",
            message=f"The quote given for block {label} is nowhere in the decision: "
            f"{quoted(checked.citation.snippet)}.",
            evidence=[source.span(position)],
        )
    return Finding(
        check="snippet_wrong_block",
        severity="high",
        message=f"The quote is in block {source.label(checked.belongs_in)}, not {label}.",
        evidence=[*(mark.span for mark in checked.marks), source.span(position)],
        suggestion=source.blocks[checked.belongs_in].id,
    )
