"""One way in which a statement departs from its source, and how a reviewer is told of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from evaluators.document import Span
from evaluators.report import Change, Finding, Severity
from evaluators.text.words import Range

Kind = Literal[
    "figure", "bound", "negation", "condition", "modality", "party", "conjunction", "opposite",
    "reference", "quotation",
]  # fmt: skip

CHECKS = {
    "number_changed": "Figure changed",
    "modality_changed": "Must or may changed",
    "negation_changed": "Negation, condition or limit changed",
    "party_changed": "Party changed",
    "conjunction_changed": "“And” or “or” changed",
    "contradicted": "The source says otherwise",
    "reference_wrong": "Wrong reference",
    "quote_not_in_source": "Quote not in the source",
}
"""The checks that differences give, in every evaluator, with their names in a reviewer's words."""
_CHECK_OF: dict[Kind, str] = {
    "figure": "number_changed",
    "modality": "modality_changed",
    "party": "party_changed",
    "conjunction": "conjunction_changed",
    "opposite": "contradicted",
    "reference": "reference_wrong",
    "quotation": "quote_not_in_source",
}
_ADDED: dict[Kind, str] = {
    "figure": "Says {said}, which {source} doesn't say of this.",
    "modality": "Makes it optional with “{said}”; {source} doesn't.",
    "negation": "Adds a negation that {source} doesn't have: “{said}”.",
    "condition": "Adds an exception that {source} doesn't make: “{said}”.",
    "reference": "Cites {said}, which {source} neither has nor mentions.",
    "quotation": "Quotes “{said}”, which is not in {source}.",
}
_REPLACED: dict[Kind, str] = {
    "figure": "Says {said}, {source} says {given}.",
    "reference": "Cites {said}, but this stands in {given}.",
}
_LOST: dict[Kind, str] = {
    "modality": "Makes a duty of what {source} leaves optional with “{given}”.",
    "negation": "Leaves out a negation: {source} says “{given}”.",
    "condition": "Leaves out a condition or exception: {source} says “{given}”.",
}


@dataclass(frozen=True)
class Difference:
    kind: Kind
    output: Range
    """The statement's words or, where it leaves something out, those around the gap."""
    said: str
    """Empty where the statement leaves out what the source says."""
    source: Range | None
    given: str
    """Empty where the statement adds something."""

    def message(self, source: str = "the source") -> str:
        form = _REPLACED.get(self.kind)
        if not (self.said and self.given):
            form = (_ADDED if self.said else _LOST)[self.kind]
        said, given = " ".join(self.said.split()), " ".join(self.given.split())
        return (form or "Says “{said}”, {source} says “{given}”.").format(
            said=said, given=given, source=source
        )

    def finding(
        self, text: str, evidence: Sequence[Span], severity: Severity, source: str = "the source"
    ) -> Finding:
        """Make the finding on the statement `text`. It suggests the text with the source's words put in."""
        mended = text[: self.output[0]] + " ".join(self.given.split()) + text[self.output[1] :]
        return Finding(
            check=_CHECK_OF.get(self.kind, "negation_changed"),
            severity=severity,
            message=self.message(source),
            evidence=list(evidence),
            suggestion=mended if self.said and self.given else None,
            difference=[Change(output=self.said, source=" ".join(self.given.split()))],
        )


def mended(text: str, findings: Sequence[Finding]) -> str:
    """Apply together what the findings suggest, each of which mends only its own difference."""
    edits = {
        (start, start + len(change.output), change.source)
        for finding in findings
        if finding.check in CHECKS and finding.suggestion
        for change in finding.difference
        for start in range(len(text))
        if text.startswith(change.output, start)
        and text[:start] + change.source + text[start + len(change.output) :] == finding.suggestion
    }
    untouched = len(text)
    for start, end, given in sorted(edits, reverse=True):
        if end <= untouched:
            text, untouched = text[:start] + given + text[end:], start
    return text
