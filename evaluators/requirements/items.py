"""Runs every check on each requirement, and builds the item that a reviewer sees."""

from dataclasses import dataclass, replace
from typing import Any

from evaluators.document import Block
from evaluators.judges import Judge
from evaluators.judges.protocol import Failure, Judgment
from evaluators.languages import detect_language
from evaluators.report import (
    EARLIER_FINGERPRINT,
    Choice,
    Finding,
    Item,
    Mark,
    are_muted,
    fingerprint_of,
    in_force,
)
from evaluators.requirements.checks.addressee import AddresseeCheck
from evaluators.requirements.checks.confidence import Confidence, check_confidence
from evaluators.requirements.checks.duplicate_questions import Question
from evaluators.requirements.checks.elsewhere import Doubted, find_elsewhere
from evaluators.requirements.checks.fidelity import Compared, compare, compare_with_provision
from evaluators.requirements.checks.quotes import Located, only_cites
from evaluators.requirements.checks.references import pointing_to
from evaluators.requirements.checks.support import (
    Asked,
    is_restated,
    judge_support,
    leans_on_context,
    unsupported,
)
from evaluators.requirements.checks.testability import Testability, check_testability
from evaluators.requirements.law.index import Candidate, Law
from evaluators.requirements.model import Extraction, Requirement
from evaluators.requirements.settings import Tiers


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
    elsewhere: Candidate | None = None
    """The provision that it is really about, if that is not the one it cites."""
    addressee: Finding | None = None
    addressee_doubt: str | None = None
    """Why the row may apply to the wrong party, where that is not plain enough for a finding."""

    @property
    def provisions(self) -> list[list[Block]]:
        """The blocks of each provision that it rests on."""
        place = self.located
        if self.elsewhere:
            return [self.elsewhere.blocks]
        return [place.passage.blocks[-1:]] if place.passage and not place.by_reference else place.provisions

    @property
    def is_flagged_by_judge(self) -> bool:
        return isinstance(self.judged, Judgment) and self.judged.outcome == "flagged"

    @property
    def why_unchecked(self) -> str | None:
        if self.needs_source and self.requirement.location and not self.requirement.quote:
            return "No source was given, so the provision that it cites could not be read."
        if self.needs_source:
            return "No source was given, and its quote alone doesn't show whether it is right."
        if self.located.maybe_unread:
            return "Its quote may stand on a page that could not be read."
        if self.located.beyond and not self.judged:
            return self.located.beyond
        unsure = isinstance(self.judged, Failure) or (self.judged and self.judged.outcome == "unchecked")
        return self.judged.reason if self.judged and unsure else self.addressee_doubt

    @property
    def source_findings(self) -> list[Finding]:
        judged = []
        is_explained = self.elsewhere or self.compared.differs
        if isinstance(self.judged, Judgment) and self.is_flagged_by_judge and self.located.passage:
            judged = [] if is_explained else [unsupported(self.judged, self.located.passage.spans)]
        addressee = [self.addressee] if self.addressee else []
        return self.located.findings + self.compared.findings + judged + addressee

    @property
    def is_unsupported(self) -> bool:
        return self.is_flagged_by_judge and not are_muted(f for f in self.source_findings if f.flags)

    @property
    def ungrounded(self) -> bool:
        return bool(self.confidence.grounding_issues) or any(
            f.severity in ("high", "critical") for f in in_force(self.source_findings)
        )


def assess(
    extraction: Extraction, located: list[Located], judge: Judge, tiers: Tiers, law: Law | None = None
) -> list[Assessment]:
    usual = detect_language(" ".join(requirement.description for requirement in extraction.requirements[:50]))
    called = "the source" if extraction.source else "its quote"
    assessments, asked, questions = [], [], []
    for requirement, place in zip(extraction.requirements, located, strict=True):
        text, passage = requirement.description, place.passage
        language = detect_language(text, usual)
        compared = Compared()
        if passage and not place.by_reference:
            compared = compare(requirement, passage, place.context, language, called)
        testability, confidence = (
            check_testability(requirement, language, extraction.has_types and not extraction.is_register),
            check_confidence(requirement, tiers, only_cites(requirement, extraction)),
        )
        idle = extraction.source is None and (
            passage is None or place.is_description or leans_on_context(text, passage.text, language)
        )
        assessments.append(Assessment(requirement, language, place, compared, testability, confidence, idle))
        # A changed figure or duty is already a better reason than a judge could give.
        if passage and not idle and not compared.differs and not is_restated(text, passage, language):
            asked.append(assessments[-1])
            questions.append(Asked(text, passage, language, law.size if law and place.by_reference else 0))
    for assessment, outcome in zip(asked, judge_support(questions, judge), strict=True):
        assessment.judged = outcome
    if law:
        _check_provisions([one for one in assessments if one.located.by_reference], law, judge)
        check = AddresseeCheck(law)
        for one in assessments:
            if one.requirement.addressee and not one.located.beyond:
                blocks = law.with_lead_ins([law.by_id[b.id] for blocks in one.provisions for b in blocks])
                one.addressee = check.finding(one.requirement.addressee, blocks)
                one.addressee_doubt = (
                    None if one.addressee else check.doubt(one.requirement.addressee, blocks)
                )
    return assessments


def _check_provisions(rows: list[Assessment], law: Law, judge: Judge) -> None:
    """Say why a provision doesn't back its row: another one does, or the two differ."""
    doubted = []
    for row in rows:
        answer, place = row.judged, row.located
        outcome = answer.outcome if isinstance(answer, Judgment) else None
        if place.beyond and isinstance(answer, Judgment) and outcome != "backed":
            # What is missing here may stand in the part that couldn't be looked up.
            row.judged = replace(answer, sure=False, reason=place.beyond)
        elif place.passage:
            row.compared = compare_with_provision(
                row.requirement, place.passage, row.language, outcome == "flagged"
            )
        if not place.beyond and (outcome in ("flagged", "unchecked") or not place.passage):
            doubted.append(
                (row, Doubted(row.requirement.description, row.language, place, outcome or "flagged"))
            )
    for (row, _), there in zip(doubted, find_elsewhere([one for _, one in doubted], law, judge), strict=True):
        if there:
            finding = pointing_to(
                there, row.requirement, next(iter(row.located.findings), None), "This is in"
            )
            marks = row.located.marks + [Mark(role="suggested", span=span) for span in finding.evidence]
            row.located = replace(row.located, findings=[finding], marks=marks)
            row.elsewhere, row.compared = there, Compared()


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
    cells = {"reference": requirement.location, "applies_to": requirement.addressee}
    if located.by_reference or located.provisions or requirement.addressee or _misplaces(findings):
        details["cells"] = {name: cell for name, cell in cells.items() if cell}
    if requirement.kept:
        details["kept"] = requirement.kept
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
    rests_on_cells = (
        located.by_reference or assessment.addressee or assessment.addressee_doubt or _misplaces(findings)
    )

    def evidence(attributes: dict[str, Any]) -> list[Any]:
        return [
            *(requirement.rule_type, attributes, requirement.quote, passage, has_source),
            other and [other.description, bool(choices)],
            *([cells] if rests_on_cells else []),
        ]

    if (earlier := requirement.earlier_attributes) is not None and earlier != requirement.attributes:
        details[EARLIER_FINGERPRINT] = fingerprint_of(requirement.description, evidence(earlier))
    return Item.of(
        requirement.id,
        requirement.description,
        findings,
        evidence=evidence(requirement.attributes),
        assessed=assessment.why_unchecked is None,
        queue_unchecked=queue_unchecked,
        tags={"rule_type": requirement.rule_type, "language": assessment.language},
        marks=located.marks + [Mark(role="mismatch", span=span) for span in assessment.compared.mismatches],
        choices=choices,
        details=details,
    )


def _misplaces(findings: list[Finding]) -> bool:
    return any(finding.check in ("reference_not_found", "reference_elsewhere") for finding in findings)


def _shown(value: Any) -> Any:
    if isinstance(value, dict):
        return "; ".join(f"{key}: {_shown(part)}" for key, part in value.items())
    return ", ".join(str(_shown(part)) for part in value) if isinstance(value, list) else value
