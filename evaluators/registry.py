"""The one place where evaluators are registered, and the way in to all of them."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from evaluators import answers, citations, norms, requirements, summaries
from evaluators.errors import InputError, validated
from evaluators.evaluator import Evaluator
from evaluators.files.labels import labels_of
from evaluators.judges import Judge, make_judge
from evaluators.report import Report

EVALUATORS: dict[str, Evaluator] = {
    evaluator.kind: evaluator
    for evaluator in (kind.EVALUATOR for kind in (citations, requirements, summaries, norms, answers))
}


def evaluator_for(data: Any, kind: str | None = None) -> Evaluator:
    """Return the evaluator of that kind or, without one, the first that recognises the data."""
    kinds = ", ".join(EVALUATORS)
    if kind is not None:
        if kind not in EVALUATORS:
            raise InputError(f"there is no kind {kind!r}; the kinds are {kinds}")
        return EVALUATORS[kind]
    for evaluator in EVALUATORS.values():
        if evaluator.recognises(data):
            return evaluator
    raise InputError(f"was not recognised as any of: {kinds}. Name its kind to see which field is missing")


def settings_for(evaluator: Evaluator, settings: Mapping[str, Any] | None) -> BaseModel:
    return validated(evaluator.settings, (settings or {}).get(evaluator.section) or {}, evaluator.section)


def evaluate(
    data: Any,
    *,
    kind: str | None = None,
    judge: Judge | str | None = None,
    settings: Mapping[str, Any] | None = None,
) -> Report:
    """Check one input against its source. Nothing is stored.

    `settings` has the shape of the configuration file. Raises `InputError` for input that can't be read.
    """
    evaluator = evaluator_for(data, kind)
    chosen = settings_for(evaluator, settings)
    if judge is None or isinstance(judge, str):
        judge = make_judge(judge, settings)
    report = evaluator.evaluate(evaluator.read(data), judge, chosen)
    labels = labels_of(evaluator.labelled(data))
    report.tags = labels.tags_beside(report.tags, {name for item in report.items for name in item.tags})
    report.trace_id, report.metadata = labels.trace_id, labels.metadata
    report.usage = judge.take_usage()
    report.version = evaluator.version
    report.settings = {evaluator.section: chosen.model_dump(mode="json"), "judge": dict(judge.settings)}
    return report
