"""The one place where evaluators are registered, and the way in to all of them."""

import warnings
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from evaluators import answers, citations, norms, requirements, summaries
from evaluators.errors import InputError, validated
from evaluators.evaluator import Evaluator
from evaluators.files.labels import labels_of
from evaluators.firm.check_names import require_known, rules_for
from evaluators.firm.evaluation import evaluate_under
from evaluators.firm.rules import SECTIONS, Rules
from evaluators.judges import Judge, make_judge
from evaluators.plugins import Evaluators
from evaluators.report import Report

_APPLICATION_SECTIONS = ("review", "auth", "alerts", "columns")
"""The library has no use for these, but may be handed the application's whole configuration."""
_SHARED_SECTIONS = ("judge", *SECTIONS, *_APPLICATION_SECTIONS)

EVALUATORS = Evaluators(
    [kind.EVALUATOR for kind in (citations, requirements, summaries, norms, answers)], _SHARED_SECTIONS
)


def evaluator_for(data: Any, kind: str | None = None) -> Evaluator:
    """Return the evaluator of that kind or, without one, the first that recognises the data."""
    kinds = ", ".join(EVALUATORS)
    if kind is not None:
        if kind not in EVALUATORS:
            if kind in EVALUATORS.broken:
                raise InputError(EVALUATORS.broken[kind])
            raise InputError(f"there is no kind {kind!r}; the kinds are {kinds}")
        return EVALUATORS[kind]
    for evaluator in EVALUATORS.values():
        if evaluator.recognises(data):
            return evaluator
    raise InputError(f"was not recognised as any of: {kinds}. Name its kind to see which field is missing")


def settings_for(evaluator: Evaluator, settings: Mapping[str, Any] | None) -> BaseModel:
    return validated(evaluator.settings, (settings or {}).get(evaluator.section) or {}, evaluator.section)


def known_sections() -> list[str]:
    """List the configuration's sections. That of an evaluator which could not be loaded is passed over."""
    return [
        *_SHARED_SECTIONS,
        *(evaluator.section for evaluator in EVALUATORS.values()),
        *sorted(EVALUATORS.missing),
    ]


def rules_of(settings: Mapping[str, Any] | None) -> Rules:
    """Read a firm's rules, refusing a check or a kind that doesn't exist."""
    rules = Rules.of(settings)
    require_known(rules, EVALUATORS, EVALUATORS.missing)
    return rules


def recorded_settings(
    evaluator: Evaluator, settings: Mapping[str, Any] | None, judge: Judge
) -> dict[str, Any]:
    """Return all that bears on a report of this kind, as the report records it."""
    return {
        evaluator.section: settings_for(evaluator, settings).model_dump(mode="json"),
        "judge": dict(judge.settings),
        **rules_for(evaluator, rules_of(settings)).as_settings(),
    }


def evaluate(
    data: Any,
    *,
    kind: str | None = None,
    judge: Judge | str | None = None,
    settings: Mapping[str, Any] | None = None,
) -> Report:
    """Check one input against its source. Nothing is stored.

    `settings` has the shape of the configuration file. Raises `InputError` for input that can't be read,
    and warns of a section that it doesn't know.
    """
    for section in [name for name in settings or () if name not in known_sections()]:
        known = ", ".join(known_sections())
        warnings.warn(f"The settings section {section!r} is ignored; the sections are {known}", stacklevel=2)
    evaluator = evaluator_for(data, kind)
    chosen = settings_for(evaluator, settings)
    if judge is None or isinstance(judge, str):
        judge = make_judge(judge, settings)
    recorded = recorded_settings(evaluator, settings, judge)
    report = evaluate_under(Rules.of(recorded), evaluator, evaluator.read(data), judge, chosen)
    labels = labels_of(evaluator.labelled(data))
    report.tags = labels.tags_beside(report.tags, {name for item in report.items for name in item.tags})
    report.trace_id, report.metadata = labels.trace_id, labels.metadata
    report.usage = judge.take_usage()
    report.version = evaluator.version
    report.settings = recorded
    return report
