"""Evaluates under a firm's rules, whatever the kind."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from evaluators.correction import Corrections, Decided, Original
from evaluators.evaluator import Evaluator
from evaluators.firm.rubrics import ask_rubrics
from evaluators.firm.rules import Rules, is_the_firms
from evaluators.glossary import Glossary, Texts, using_glossary
from evaluators.judges import Judge
from evaluators.judges.glossed import glossed
from evaluators.report import Finding, Item, Report, in_force
from evaluators.severities import setting_of, using_severities


@contextmanager
def under(rules: Rules, texts: Texts | None = None) -> Iterator[None]:
    """Put one kind's severities and terms in force for what this thread does within the block."""
    with using_severities(rules.severities), using_glossary(Glossary(rules.glossary, texts or Texts())):
        yield


def evaluate_under(rules: Rules, evaluator: Evaluator, model: Any, judge: Judge, settings: Any) -> Report:
    texts = evaluator.texts(model)
    with under(rules, texts):
        report = evaluator.evaluate(model, glossed(judge), settings)
        if rules.checks or rules.rubrics:
            failed_before = bool(report.failures)
            ask_rubrics(report, texts.output, rules.rubrics, evaluator, judge)
            settle(report, evaluator, failed=bool(report.failures) and not failed_before)
    return report


def recheck_under(
    rules: Rules,
    evaluator: Evaluator,
    corrections: Corrections,
    fixed: tuple[Original, Decided],
    judge: Judge,
    settings: Any,
) -> Item:
    """Return a fixed item as the checks and the rubrics on items see it."""
    with under(rules, evaluator.texts(fixed[0].model)):
        item = corrections.recheck(*fixed, glossed(judge), settings)
        alone = Report(kind=evaluator.kind, subject="", status="passed", score=None, judge="", items=[item])
        ask_rubrics(alone, "", [one for one in rules.rubrics if one.about == "item"], evaluator, judge)
        return item.with_rules()


def settle(report: Report, evaluator: Evaluator, failed: bool = False) -> None:
    """Bring a report in line with the severities in force and its rubrics' answers. It never gets better.

    `failed` says that a call for a rubric did.
    """
    report.findings = in_force(report.findings)
    items = [item.with_rules() for item in report.items]
    report.items = [item for item in items if item.findings or not evaluator.is_gap(item)]
    raised = [f for f in report.findings if f.flags and (is_the_firms(f.check) or setting_of(f.check))]
    open_items = [item for item in report.items if item.status == "flagged" or item.needs_reading]
    if failed:
        report.status, report.score = "incomplete", None
        evaluator.withhold(report, report.failures)
    elif report.status != "incomplete" and (reasons := _reasons(raised, open_items)):
        report.status = "flagged" if report.status == "passed" else report.status
        evaluator.withhold(report, reasons)


def _reasons(raised: list[Finding], items: list[Item]) -> list[str]:
    """Say what the rules hold against a report. Its evaluator has weighed everything else already."""
    reasons = [finding.message for finding in raised]
    for item in items:
        own = [f.message for f in item.findings if f.flags and is_the_firms(f.check)]
        if not own and item.details.get("left_open_by") == "rubric":
            own = [item.details["why_unchecked"]]
        reasons += [f"{item.id}: {message}" for message in own]
    return reasons
