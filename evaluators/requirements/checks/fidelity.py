"""Does the requirement keep its passage's figures, duties and prohibitions?"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any

from evaluators.compare.differences import Difference, differences
from evaluators.compare.figures import is_stated
from evaluators.compare.modality import Range
from evaluators.compare.wording import wording
from evaluators.document import Span
from evaluators.report import Change, Finding
from evaluators.requirements.model import Requirement
from evaluators.search.excerpt import Excerpt
from evaluators.text.measures import Measure, measures

_CHECKS = {"figure": "number_changed", "modality": "modality_changed"}
_MESSAGES = {
    ("figure", "both"): "The requirement says “{ours}” where {source} says “{theirs}”.",
    ("figure", "added"): "The requirement says “{ours}”, which {source} doesn't.",
    ("modality", "both"): "The requirement says “{ours}” where {source} says “{theirs}”.",
    ("modality", "added"): "The requirement makes it optional with “{ours}”; {source} doesn't.",
    ("modality", "lost"): "The requirement makes a duty of what {source} leaves optional with “{theirs}”.",
    ("bound", "both"): "A limit was turned round: “{ours}” where {source} says “{theirs}”.",
    ("negation", "added"): "The requirement adds “{ours}”, which {source} doesn't have.",
    ("negation", "lost"): "The requirement leaves out “{theirs}”, which {source} has.",
    ("exception", "added"): "The requirement adds an exception that {source} doesn't make: “{ours}”.",
    ("exception", "lost"): "The requirement leaves out an exception that {source} makes: “{theirs}”.",
}
_VALUES = ("threshold_value", "timeline_value", "value", "threshold")
_UNITS = ("threshold_unit", "timeline_unit", "unit")


@dataclass
class Compared:
    findings: list[Finding] = field(default_factory=list)
    differs: list[Range] = field(default_factory=list)
    """The words of the description that differ."""
    mismatches: list[Span] = field(default_factory=list)


def compare(requirement: Requirement, passage: Excerpt, context: str, language: str, source: str) -> Compared:
    """`source` is what a message calls the passage: "the source" or "its quote"."""
    text, result = requirement.description, Compared()
    for difference in differences(text, passage.text, language, context) if text != passage.text else []:
        ours = text[slice(*difference.output)] if difference.output else ""
        theirs = passage.part(*(difference.source or (0, 0)))
        side = "both" if ours and theirs.text else "added" if ours else "lost"
        message = _MESSAGES[difference.kind, side].format(ours=ours, theirs=theirs.text, source=source)
        result.findings.append(
            Finding(
                check=_CHECKS.get(difference.kind, "negation_changed"),
                severity="high",
                message=message,
                evidence=theirs.spans or passage.spans,
                suggestion=_mended(text, difference, theirs.text),
                difference=[Change(output=ours, source=theirs.text)],
            )
        )
        result.differs.append(difference.output or _where_lost(difference, text, passage.text, language))
        result.mismatches += theirs.spans
    said = {change.output for finding in result.findings for change in finding.difference}
    for name, shown, rival in _changed_attributes(requirement, passage, context, language):
        theirs = passage.part(rival.start, rival.end) if rival else Excerpt([])
        ending = f"where {source} says “{theirs.text}”" if rival else f"which {source} doesn't state"
        if shown not in said:
            result.findings.append(
                Finding(
                    check="number_changed",
                    severity="high",
                    message=f"Its {name.replace('_', ' ')} is “{shown}”, {ending}.",
                    evidence=theirs.spans or passage.spans,
                    suggestion=theirs.text or None,
                    difference=[Change(output=shown, source=theirs.text)],
                )
            )
            result.mismatches += theirs.spans
    return result


def _mended(text: str, difference: Difference, theirs: str) -> str | None:
    if difference.output is None or difference.source is None:
        return None
    return text[: difference.output[0]] + theirs + text[difference.output[1] :]


def _where_lost(difference: Difference, text: str, source: str, language: str) -> Range:
    ours = wording(text, language)
    place = wording(source, language).place((difference.source or (0, 0))[0], ours)
    return ours.around(place.gap) if place else (0, len(text))


def _changed_attributes(
    requirement: Requirement, passage: Excerpt, context: str, language: str
) -> Iterator[tuple[str, str, Measure | None]]:
    given = list(_attribute_figures(requirement.attributes, language))
    if not given:
        return
    stated = wording(passage.text, language).measures
    for name, shown, measure in given:
        if any(is_stated(reading, stated) for reading in _readings(measure)):
            continue
        rivals = [
            m
            for m in stated
            if m.kind != "number" and (m.kind == measure.kind or (measure.kind == "number" and m.unit))
        ]
        rival = next((m for m in rivals if m.value == measure.value), rivals[0] if rivals else None)
        # "Every record" is fairly recorded as 100%, "no errors" as 0, and "the annual test" needs no period.
        inferred = measure.implied or (measure.kind in ("percent", "number") and measure.value in (0, 1, 100))
        around = wording(context, language).measures if context else []
        if rival or not (inferred or is_stated(measure, around)):
            yield name, shown, rival


def _readings(measure: Measure) -> list[Measure]:
    if isinstance(measure.value, Decimal) and measure.kind in ("number", "percent") and measure.value <= 1:
        return [measure, replace(measure, value=measure.value * 100, kind="percent", unit="percent")]
    return [measure]


def _attribute_figures(attributes: dict[str, Any], language: str) -> Iterator[tuple[str, str, Measure]]:
    unit = next((str(attributes[key]) for key in _UNITS if key in attributes), "")
    for name, value in attributes.items():
        for part in value if isinstance(value, list) else [value]:
            if isinstance(part, bool) or not isinstance(part, str | int | float):
                continue
            bare = re.fullmatch(r"[\d.,]+", str(part)) is not None
            text = f"{part} {unit}".strip() if bare and name in _VALUES else str(part)
            text = text.replace("_", " ")
            # A JSON number has a decimal point, whatever the language of the text.
            for measure in measures(text, language if isinstance(part, str) else "en"):
                if measure.kind not in ("number", "reference") or (bare and name in _VALUES):
                    yield name, text[measure.start : measure.end], measure
