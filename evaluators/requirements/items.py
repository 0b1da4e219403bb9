"""Runs every check on each requirement, and builds the item that a reviewer sees."""

from dataclasses import dataclass
from typing import Any

from evaluators.judges import Judge
from evaluators.judges.protocol import Failure, Judgment
from evaluators.languages import detect_language
from evaluators.report import Choice, Finding, Item, Mark, in_force
from evaluators.requirements.checks.confidence import Confidence, check_confidence
from evaluators.requirements.checks.duplicate_questions import Question
from evaluators.requirements.checks.fidelity import Compared, compare
from evaluators.requirements.checks.quotes import Located
from evaluators.requirements.checks.support import is_restated, judge_support, leans_on_context, unsupported
from evaluators.requirements.checks.testability import Testability, check_testability
from evaluators.requirements.model import Extraction, Requirement
from evaluators.requirements.settings import Tiers
from evaluators.severities import is_muted


@dataclass(slots=True)
class Assessment:
    requirement: Requirement
    language: str
    located: Located
    compared: Compared
    testability: Testability
    confidence: Confidence
    needs_source: bool
    """True if no source was given and the quote alone can't show whether the requirement is right."""
    judged: Judgment | Failure | None = None

    @property
    def is_flagged_by_judge(self) -> bool:
        return isinstance(self.judged, Judgment) and self.judged.outcome == "flagged"

    @property
    def why_unchecked(self) -> str | None:
        if self.needs_source:
            return "No source was given, and its quote alone doesn't show whether it is right."
        if self.located.maybe_unread:
            return "Its quote may stand on a page that could not be read."
        unsure = isinstance(self.judged, Failure) or (self.judged and self.judged.outcome == "unchecked")
        return self.judged.reason if self.judged and unsure else None

    @property
    def source_findings(self) -> list[Finding]:
        judged = []
        if isinstance(self.judged, Judgment) and self.is_flagged_by_judge and self.located.passage:
            judged = [unsupported(self.judged, self.located.passage.spans)]
        return self.located.findings + self.compared.findings + judged

    @property
    def is_unsupported(self) -> bool:
        return self.is_flagged_by_judge and not is_muted("unsupported")

    @property
    def ungrounded(self) -> bool:
        return bool(self.confidence.grounding_issues) or any(
            f.severity in ("high", "critical") for f in in_force(self.source_findings)
        )


def assess(extraction: Extraction, located: list[Located], judge: Judge, tiers: Tiers) -> list[Assessment]:
    usual = detect_language(" ".join(requirement.description for requirement in extraction.requirements[:50]))
    called = "the source" if extraction.source else "its quote"
    assessments, asked, questions = [], [], []
    for requirement, place in zip(extraction.requirements, located, strict=True):
        text, passage = requirement.description, place.passage
        language = detect_language(text, usual)
        compared = compare(requirement, passage, place.context, language, called) if passage else Compared()
        testability, confidence = (
            check_testability(requirement, language),
            check_confidence(requirement, tiers),
        )
        idle = extraction.source is None and (
            passage is None or place.is_description or leans_on_context(text, passage.text, language)
        )
        assessments.append(Assessment(requirement, language, place, compared, testability, confidence, idle))
        # A changed figure or duty is already a better reason than a judge could give.
        if passage and not idle and not compared.differs and not is_restated(text, passage, language):
            asked.append(assessments[-1])
            questions.append((text, passage, language))
    for assessment, outcome in zip(asked, judge_support(questions, judge), strict=True):
        assessment.judged = outcome
    return assessments


def item_of(
    assessment: Assessment, question: Question | None, has_source: bool, queue_unchecked: bool = False
) -> Item:
    requirement, located = assessment.requirement, assessment.located
    findings = assessment.source_findings + assessment.confidence.findings + assessment.testability.findings
    if requirement.id != requirement.given_id:
        message = f"An earlier requirement also has the id {requirement.given_id}."
        findings.append(Finding(check="repeated_id", severity="low", message=message))
    details: dict[str, Any] = {
        "attributes": {
            name.replace("_", " ").capitalize(): _shown(v) for name, v in requirement.attributes.items()
        },
        "quote": requirement.quote,
        "confidence": requirement.confidence,
        "location": requirement.location,
        "differs": [list(span) for span in sorted(set(assessment.compared.differs))],
        "needs_source": assessment.needs_source,
        "why_unchecked": assessment.why_unchecked,
    }
    choices = list(question.choices) if question else []
    wrong = f"wrong:{requirement.id}"
    if choices and any(finding.flags for finding in findings) and all(c.value != wrong for c in choices):
        choices.append(Choice(value=wrong, label=f"This one is wrong ({requirement.id})", verdict="reject"))
    other = question.other if question else None
    if question:
        findings.append(question.finding)
    if question and other:
        details |= {"other": {"id": other.id, "text": other.description}, "copies": question.copies}
    passage = located.passage and located.passage.text
    return Item.of(
        requirement.id,
        requirement.description,
        findings,
        evidence=[
            *(requirement.rule_type, requirement.attributes, requirement.quote, passage, has_source),
            other and [other.description, bool(choices)],
        ],
        assessed=assessment.why_unchecked is None,
        queue_unchecked=queue_unchecked,
        tags={"rule_type": requirement.rule_type, "language": assessment.language},
        marks=located.marks + [Mark(role="mismatch", span=span) for span in assessment.compared.mismatches],
        choices=choices,
        details=details,
    )


def _shown(value: Any) -> Any:
    if isinstance(value, dict):
        return "; ".join(f"{key}: {_shown(part)}" for key, part in value.items())
    return ", ".join(str(_shown(part)) for part in value) if isinstance(value, list) else value
