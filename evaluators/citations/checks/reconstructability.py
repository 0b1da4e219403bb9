"""Checks that the cited blocks show where a teaching comes from, and in the court's own words."""

from collections.abc import Iterable, Iterator
from typing import Literal

from evaluators.citations import questions
from evaluators.citations.checks.completeness import Leads
from evaluators.citations.decision import Decision
from evaluators.citations.questions import Answers, Key
from evaluators.report import Finding

Grade = Literal["SUFFICIENT", "PARTIAL", "INSUFFICIENT", "UNCHECKED"]


def asked(leads: Leads) -> list[Key]:
    return [questions.basis(leads.teaching.text, *leads.cited)] if leads.cited else []


def grade(
    leads: Leads, answers: Answers, misses_block: bool, source: Decision
) -> tuple[Grade | None, list[Finding]]:
    """Grade how well the cited blocks carry a teaching. The grade is None if the judge failed."""
    if not leads.cited:
        return "INSUFFICIENT", [_finding("The teaching cites no block that the decision has.", leads, source)]
    if not (answer := answers.get(asked(leads)[0])):
        return None, []
    quoted = leads.share_cited
    if answer.outcome != "flagged":
        if quoted or not (misses_block and leads.uncited):
            return "SUFFICIENT" if answer.outcome == "backed" else "UNCHECKED", []
        message = "None of the cited blocks holds the court's words that the teaching rests on."
        return "PARTIAL" if answer.outcome == "backed" else "INSUFFICIENT", [_finding(message, leads, source)]
    if answer.label == "contradicted":
        result: Grade = "INSUFFICIENT"
        message = "The cited blocks seem to say otherwise than the teaching."
    elif quoted:
        result, message = "PARTIAL", "The cited blocks carry only part of the teaching."
    else:
        result, message = "INSUFFICIENT", "The cited blocks don't show where the teaching comes from."
    finding = _finding(f"{message} {answer.reason}", leads, source)
    finding.severity = "high" if result == "INSUFFICIENT" else "medium"
    finding.certainty = answer.certainty
    finding.evidence = list(answer.evidence) or finding.evidence
    return result, [finding]


def _finding(message: str, leads: Leads, source: Decision) -> Finding:
    evidence = [source.span(position) for position in leads.cited]
    return Finding(check="not_reconstructable", severity="medium", message=message, evidence=evidence)


def party_arguments(positions: Iterable[int], answers: Answers, source: Decision) -> Iterator[Finding]:
    for position in positions:
        answer = answers.get(questions.party(position))
        if answer and answer.outcome == "backed":
            yield Finding(
                check="party_argument",
                severity="medium",
                message=f"Block {source.label(position)} gives a party's argument, not the court's own view. "
                f"{answer.reason}",
                evidence=list(dict.fromkeys([source.span(position), *answer.evidence])),
                certainty=answer.certainty,
            )
