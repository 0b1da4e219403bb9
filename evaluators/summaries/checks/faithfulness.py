"""Each claim with the judge's answer, and what exactly differs where it is flagged."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from evaluators.compare.conflicts import Conflict, conflicts
from evaluators.document import Span
from evaluators.files.documents.gaps import unread_pages
from evaluators.glossary import reworded
from evaluators.judges import Failure, Judgment
from evaluators.judges.protocol import Outcome
from evaluators.report import Finding
from evaluators.search.provisions import Provision
from evaluators.summaries.model import Range
from evaluators.summaries.source import Source
from evaluators.summaries.statements import Sentence
from evaluators.text.statements import Part

_SHOWN = 3
_DISPUTES_A_RULE = 0.7


@dataclass
class Checked:
    part: Part
    answer: Judgment | Failure
    passages: list[Span] = field(default_factory=list)
    """The judge's evidence or, where it gave none, the nearest passages."""
    likeliest: list[Provision] = field(default_factory=list)
    """What a person should read, where the claim was not checked or has no passage of its own."""
    findings: list[Finding] = field(default_factory=list)
    differs: list[Range] = field(default_factory=list)
    """In the summary's text."""
    mismatches: list[Span] = field(default_factory=list)

    @property
    def outcome(self) -> Outcome:
        return "unchecked" if isinstance(self.answer, Failure) else self.answer.outcome

    @property
    def label(self) -> str:
        """The judge's label where it is sure, and otherwise `unassessed`."""
        if isinstance(self.answer, Failure) or self.outcome == "unchecked":
            return "unassessed"
        return self.answer.label


def check(part: Part, sentence: Sentence, answer: Judgment | Failure, source: Source) -> Checked:
    said = reworded(part.text, source.blocks, source.summary.language)
    statement = source.statement(said.text)
    if isinstance(answer, Failure):
        return Checked(part, answer, likeliest=statement.likeliest(_SHOWN))
    checked = Checked(part, answer, source.within(answer.evidence) or source.nearest(said.text))
    found = said.restored_in(conflict for conflict in conflicts(statement) if conflict.decisive)
    if answer.outcome == "backed" or answer.probability >= _DISPUTES_A_RULE:
        # A judge is overruled only by a wrong reference, or a changed figure that the source gives nowhere.
        found = [c for c in found if (c.absent and c.spans) or c.difference.kind == "reference"]
    unread = unread_pages(source.summary.documents)
    found = [conflict for conflict in found if not (unread and conflict.passage is None)]
    checked.differs = list(filter(None, (part.in_output(conflict.difference.output) for conflict in found)))
    if named := [c for c in found if c.passage is not None or c.difference.kind != "figure"]:
        _name_differences(checked, named, sentence, source)
        reason = " ".join(finding.message for finding in checked.findings)
        contradicted = any(c.passage is not None and c.difference.kind != "reference" for c in named)
        checked.answer = Judgment("contradicted" if contradicted else "not_stated", 0.0, reason, sure=True)
    elif answer.outcome == "backed":
        checked.passages = source.traced(said.text, checked.passages)
    elif answer.outcome == "unchecked" or (answer.label == "not_stated" and unread):
        checked.answer = replace(answer, reason=f"{answer.reason} {unread}".strip(), sure=False)
        checked.likeliest = statement.likeliest(_SHOWN, [*answer.evidence[:1], *answer.likeliest])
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
    if checked.label == "not_stated":
        elsewhere = statement.source.spans([c.passage for c in found if c.passage is not None])
        checked.likeliest = statement.likeliest(_SHOWN, [*elsewhere[:1], *answer.likeliest])
    return checked


def _name_differences(
    checked: Checked, found: Sequence[Conflict], sentence: Sentence, source: Source
) -> None:
    checked.mismatches = source.within(span for conflict in found for span in conflict.spans)
    if all(conflict.difference.kind == "figure" and conflict.spans for conflict in found):
        checked.passages = source.whole(checked.mismatches)
    for conflict in found:
        difference, own = conflict.difference, checked.part.in_output(conflict.difference.output)
        evidence = source.within(conflict.spans) or checked.passages[:3]
        if own:
            start, end = (at - sentence.span[0] for at in own)
            difference = replace(
                difference, output=(start, end), said=difference.said and sentence.text[start:end]
            )
        changes_meaning = difference.kind not in ("reference", "quotation")
        finding = difference.finding(sentence.text, evidence, "critical" if changes_meaning else "high")
        # What differs may stand in its lead-in, where a fix of this sentence can't reach.
        checked.findings.append(finding if own else finding.model_copy(update={"suggestion": None}))
