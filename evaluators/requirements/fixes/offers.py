"""Combines a requirement's findings into one fix that a reviewer can accept."""

import re

from evaluators.compare.difference import mended
from evaluators.compare.wording import wording
from evaluators.correction import Fix, Offer, Quote
from evaluators.report import Finding, Item
from evaluators.requirements.checks.fidelity import UNITS, VALUES
from evaluators.requirements.checks.testability import unfilled
from evaluators.requirements.formats.fields import key_of

BARE_FIGURE = re.compile(r"\d[\d.,]*")
_MENDS = {
    "reference_not_found": "reference",
    "reference_elsewhere": "reference",
    "addressee_changed": "applies_to",
}


def offer(item: Item) -> Offer | None:
    if "rule_type" not in item.tags:
        return None  # An uncited chunk.
    block = next((mark.span.block for mark in item.marks if mark.role == "snippet"), None)
    quotes = [Quote(block=block, text=item.details["quote"])] if item.details["quote"] else []
    attributes = {key_of(label): str(value) for label, value in item.details["attributes"].items()}
    cells = {name: cell for name, cell in item.details.get("cells", {}).items() if name not in attributes}
    right = {_MENDS[f.check]: f.suggestion for f in item.findings if f.check in _MENDS and f.suggestion}
    draft = Fix(text=item.text, quotes=quotes, attributes=cells | attributes)
    suggested = Fix(
        text=mended(item.text, [finding for finding in item.findings if finding.check not in _MENDS]),
        quotes=[_requoted(quote, item.findings) for quote in quotes],
        attributes={name: right.get(name, cell) for name, cell in cells.items()}
        | _refigured(attributes, item),
    )
    most_quotes = int(bool(quotes) or "reference" not in cells)
    return Offer(draft=draft, suggested=suggested if suggested != draft else None, most_quotes=most_quotes)


def _requoted(quote: Quote, findings: list[Finding]) -> Quote:
    for finding in findings:
        if finding.check == "quote_not_in_source" and finding.suggestion:
            return Quote(block=finding.evidence[0].block, text=finding.suggestion)
        if finding.check == "quote_wrong_chunk":
            return Quote(block=finding.evidence[0].block, text=quote.text)
    return quote


def _refigured(given: dict[str, str], item: Item) -> dict[str, str]:
    """Mend a wrong figure in every attribute that has it, as one finding stands for them all."""
    changes = (change for f in item.findings if f.check == "number_changed" for change in f.difference)
    true = {change.output.lower(): change.source for change in changes if change.output and change.source}
    attributes = dict(given)
    if true:
        wrong = re.compile(rf"(?<![\w.,])(?:{'|'.join(map(re.escape, true))})(?![\w]|[.,]\d)", re.IGNORECASE)
        unit = next((name for name in UNITS if name in given), None)
        for name, value in given.items():
            if name not in VALUES or not BARE_FIGURE.fullmatch(value):
                attributes[name] = wrong.sub(lambda m: true.get(m[0].lower(), m[0]), attributes[name])
            elif theirs := _for_figure(value, given[unit] if unit else "", true):
                attributes |= _apart(name, unit, theirs)
    for name, stated in unfilled(
        item.tags["rule_type"], given, wording(item.text, item.tags["language"])
    ).items():
        if stated:  # It was read from the description, which may be the thing that is wrong.
            attributes[name] = true.get(stated.lower(), stated)
    return attributes


def _for_figure(value: str, unit: str, true: dict[str, str]) -> str | None:
    starting = (theirs for ours, theirs in true.items() if BARE_FIGURE.findall(ours)[:1] == [value])
    return true.get(f"{value} {unit}".strip().replace("_", " ").lower()) or next(starting, None)


def _apart(name: str, unit: str | None, theirs: str) -> dict[str, str]:
    """Split the source's figure into its number and its unit, for an attribute that holds a bare number."""
    if not (figure := BARE_FIGURE.match(theirs)):
        return {name: theirs}
    rest = theirs[figure.end() :].strip()
    return {name: figure[0]} | ({unit: rest} if unit and rest and rest != "%" else {})
