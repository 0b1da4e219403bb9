"""Faithfulness: each claim with the judge's answer, and what exactly differs where it fails."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from evaluators.compare.conflicts import Conflict
from evaluators.document import Span
from evaluators.files.documents.gaps import unread_pages
from evaluators.judges import Failure, Judgment
from evaluators.judges.protocol import NotOffered
from evaluators.report import Finding
from evaluators.summaries.model import Metric, Range
from evaluators.summaries.source import Source
from evaluators.summaries.statements import Part, Sentence


@dataclass
class Checked:
    part: Part
    answer: Judgment | Failure
    passages: list[Span] = field(default_factory=list)
    """The judge's evidence or, where it gave none, the nearest passages."""
    findings: list[Finding] = field(default_factory=list)
    differs: list[Range] = field(default_factory=list)
    """In the summary's text."""
    mismatches: list[Span] = field(default_factory=list)

    @property
    def label(self) -> str:
        return "unassessed" if isinstance(self.answer, Failure) else self.answer.label


def check(part: Part, sentence: Sentence, answer: Judgment | Failure, source: Source) -> Checked:
    if isinstance(answer, Failure):
        return Checked(part, answer)
    checked = Checked(part, answer, source.within(answer.evidence) or source.nearest(part.text))
    found = [conflict for conflict in source.conflicts(part.text) if conflict.decisive]
    if answer.label == "supported":
        # Only a figure that replaces another, and that the source gives nowhere, overrules a judge.
        found = [conflict for conflict in found if conflict.absent and conflict.spans]
    checked.differs = [part.in_summary(conflict.difference.output) for conflict in found]
    if located := [conflict for conflict in found if conflict.passage is not None]:
        _name_differences(checked, located, sentence, source)
        reason = " ".join(finding.message for finding in checked.findings)
        checked.answer = replace(answer, label="contradicted", reason=reason, probability=0.0)
    elif answer.label == "supported":
        checked.passages = source.traced(part.text, checked.passages)
    elif answer.label == "not_stated" and (unread := unread_pages(source.summary.documents)):
        return Checked(part, NotOffered(unread))
    else:
        silent = answer.label == "not_stated"
        checked.findings.append(
            Finding(
                check="unsupported" if silent else "contradicted",
                severity="high" if silent else "critical",
                message=answer.reason,
                evidence=checked.passages[:3],
                certainty=answer.certainty,
            )
        )
    return checked


def _name_differences(checked: Checked, found: list[Conflict], sentence: Sentence, source: Source) -> None:
    checked.mismatches = source.within(span for conflict in found for span in conflict.spans)
    if all(conflict.difference.kind == "figure" and conflict.spans for conflict in found):
        checked.passages = source.whole(checked.mismatches)
    for conflict in found:
        start, end = (at - sentence.span[0] for at in checked.part.in_summary(conflict.difference.output))
        said = conflict.difference.said and sentence.text[start:end]
        difference = replace(conflict.difference, output=(start, end), said=said)
        evidence = source.within(conflict.spans) or checked.passages[:3]
        checked.findings.append(difference.finding(sentence.text, evidence, "critical"))


def faithfulness(claims: Sequence[tuple[str, Checked]], source: Source) -> Metric:
    """Return the share of claims that are supported. `claims` are paired with their sentence's id."""
    proof = [
        {
            "sentence": id,
            "claim": checked.part.text,
            "result": checked.label,
            "reason": checked.answer.reason,
            "passages": source.quoted(checked.passages),
        }
        for id, checked in claims
    ]
    labels = [checked.label for _, checked in claims]
    if "unassessed" in labels:
        return Metric.unanswered(claims=proof)
    return Metric.share(labels.count("supported"), len(labels), claims=proof)
