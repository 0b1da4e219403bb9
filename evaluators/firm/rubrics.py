"""Asks a firm's questions about a report's items and its whole output, and records the answers."""

from collections.abc import Mapping, Sequence
from typing import Any

from evaluators.document import Document
from evaluators.evaluator import Evaluator
from evaluators.firm.rules import NOT_CHECKED, Rubric
from evaluators.glossary import meanings_in
from evaluators.judges import Failure, Judge
from evaluators.judges.protocol import NotOffered
from evaluators.judges.rubrics import RubricAnswer, RubricQuestion, answer_rubrics
from evaluators.report import Finding, Item, Report
from evaluators.severities import setting_of
from evaluators.text.words import shortened

_SOURCE_SHOWN = 1500
_CERTAINTY = {"high": 0.95, "medium": 0.8}


def ask_rubrics(
    report: Report, output: str, rubrics: Sequence[Rubric], evaluator: Evaluator, judge: Judge
) -> None:
    """Add the answers to the report. `output` is the whole text; without it, the items' texts are read."""
    if not (rubrics := rubrics_on(rubrics)):
        return
    items = [item for item in report.items if not evaluator.is_gap(item)]
    whole = _entry(output or "\n".join(map(evaluator.describe, items)))
    blocks = _blocks(report.documents)
    entries = [(item, _entry(evaluator.describe(item), _source_of(item, blocks))) for item in items]
    asked: list[tuple[Item | None, Rubric, Mapping[str, Any]]] = [
        *((item, rubric, entry) for item, entry in entries for rubric in rubrics if rubric.about == "item"),
        *((None, rubric, whole) for rubric in rubrics if rubric.about == "output"),
    ]
    answers = answer_rubrics([RubricQuestion(rubric.question, entry) for _, rubric, entry in asked], judge)
    not_offered = {}
    for (item, rubric, _), answer in zip(asked, answers, strict=True):
        if isinstance(answer, NotOffered):
            not_offered[rubric.title] = not_asked(rubric, answer.reason)
        else:
            _record(report, item, rubric, answer)
    report.findings += not_offered.values()


def rubrics_on(rubrics: Sequence[Rubric]) -> list[Rubric]:
    return [rubric for rubric in rubrics if setting_of(rubric.check) != "off"]


def not_asked(rubric: Rubric, why: str) -> Finding:
    return Finding(check=NOT_CHECKED, severity="low", message=f"“{rubric.title}” was not checked. {why}")


def _record(report: Report, item: Item | None, rubric: Rubric, answer: RubricAnswer | Failure) -> None:
    findings = report.findings if item is None else item.findings
    setting = setting_of(rubric.check)
    severity = setting if setting and setting != "off" else rubric.severity
    if isinstance(answer, RubricAnswer) and answer.is_sure:
        if answer.answer != rubric.expect:
            findings.append(
                Finding(
                    check=rubric.check,
                    severity=severity,
                    message=f"{rubric.question} The model answers {answer.answer}. {answer.reason}".strip(),
                    certainty=_CERTAINTY[answer.confidence],
                )
            )
        return
    failed = isinstance(answer, Failure)
    if failed and answer.reason not in report.failures:
        report.failures.append(answer.reason)
    why = answer.reason if failed else f"The model could not tell. {answer.reason}".strip()
    unanswered = not_asked(rubric, why)
    findings.append(unanswered)
    if severity == "low":
        return  # Not even a wrong answer would have held anything up.
    if item is None:
        unanswered.severity = "low" if failed else "medium"
    elif item.status != "flagged":
        if item.status == "passed":
            item.details = item.details | {"why_unchecked": unanswered.message, "left_open_by": "rubric"}
        item.status, item.needs_reading = "unassessed", item.needs_reading or not failed


def _entry(text: str, source: str = "") -> dict[str, Any]:
    entry = {"text": text, "source": source, "terms": dict(sorted(meanings_in(text).items()))}
    return {name: part for name, part in entry.items() if part or name == "text"}


def _blocks(documents: Sequence[Document]) -> dict[str, str]:
    return {block.id: block.text for document in documents for block in document.blocks if block.id}


def _source_of(item: Item, blocks: Mapping[str, str]) -> str:
    """Quote what an item's marks point to, with the exact passages before the whole blocks."""
    parts: list[str] = []
    for role in ("snippet", "cited", "suggested"):
        for span in (mark.span for mark in item.marks if mark.role == role):
            text = blocks.get(span.block, "")[span.start : span.end]
            if not any(text in part for part in parts):
                # A whole block takes the place of its passage, unless the passage might then be cut off.
                fits = sum(map(len, parts)) + len(text) <= _SOURCE_SHOWN
                parts = [*(part for part in parts if not (fits and part in text)), text]
    return shortened("\n".join(parts), _SOURCE_SHOWN)
