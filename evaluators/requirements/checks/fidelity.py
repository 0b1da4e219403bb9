"""Checks that a requirement and its attributes keep what its passage says."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any

from evaluators.compare.closeness import closeness, is_close
from evaluators.compare.conflicts import conflicts
from evaluators.compare.difference import Difference
from evaluators.compare.differences import differences
from evaluators.compare.kinds.figures import is_definite, is_stated
from evaluators.compare.statement import Statement, languages
from evaluators.compare.wording import Wording, wording
from evaluators.document import Span
from evaluators.glossary import reworded
from evaluators.languages import detect_language
from evaluators.report import Change, Finding
from evaluators.requirements.model import Requirement
from evaluators.search.excerpt import Excerpt
from evaluators.search.retrieval import indexed
from evaluators.text.measures import Measure, measures
from evaluators.text.words import Range

VALUES = ("threshold_value", "timeline_value", "value", "threshold")
UNITS = ("threshold_unit", "timeline_unit", "unit")


@dataclass
class Compared:
    findings: list[Finding] = field(default_factory=list)
    differs: list[Range] = field(default_factory=list)
    """The words of the description that differ."""
    mismatches: list[Span] = field(default_factory=list)


def compare(requirement: Requirement, passage: Excerpt, context: str, language: str, source: str) -> Compared:
    """Compare a requirement with its passage. `source` is what messages call that, such as "its quote"."""
    text, result = requirement.description, Compared()
    given = detect_language(passage.text, language)
    ours = reworded(text, passage.text)
    for found in differences(ours.text, passage.text, language, context, given):
        if not _decides(found, wording(ours.text, language), wording(passage.text, given), context):
            continue
        difference = ours.restored(found)
        spans = passage.part(*(difference.source or (0, 0))).spans
        result.findings.append(difference.finding(text, spans or passage.spans, "high", source))
        result.differs.append(difference.output)
        result.mismatches += spans
    _add_attributes(result, requirement, passage, context, language, source)
    return result


def compare_with_provision(
    requirement: Requirement, provision: Excerpt, language: str, is_doubted: bool
) -> Compared:
    """Compare a row with the passages of its provision that it restates.

    Rows are freely worded, so apart from a figure a difference counts only if the row `is_doubted`.
    """
    text, result, source = requirement.description, Compared(), indexed(provision.blocks)
    ours, theirs = languages(text, source, language)
    said = reworded(text, provision.blocks, language)
    for conflict in said.restored_in(conflicts(Statement(said.text, ours, source, theirs, on_excerpt=True))):
        if conflict.decisive and (is_doubted or conflict.difference.kind == "figure"):
            evidence = conflict.spans or provision.spans
            result.findings.append(conflict.difference.finding(text, evidence, "high", "its provision"))
            result.differs.append(conflict.difference.output)
            result.mismatches += conflict.spans
    _add_attributes(result, requirement, provision, "", language, "its provision")
    return result


def _add_attributes(
    result: Compared, requirement: Requirement, passage: Excerpt, context: str, language: str, source: str
) -> None:
    given = detect_language(passage.text, language)
    said = {change.output for finding in result.findings for change in finding.difference}
    for name, shown, rival in _changed_attributes(requirement, language, passage, context, given):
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


def _decides(difference: Difference, ours: Wording, theirs: Wording, context: str) -> bool:
    """Tell a difference in a close restatement, or a figure that the source lacks, from a paraphrase."""
    figure = next((m for m in ours.measures if m.start == difference.output[0]), None)
    if difference.kind == "figure" and figure and is_definite(figure, ours.text):
        given = theirs.measures + wording(context, theirs.language).measures
        if not is_stated(figure, given) or ours.language != theirs.language:
            return True
    return is_close(ours, theirs, difference, closeness(ours, theirs, difference), False)


def _changed_attributes(
    requirement: Requirement, language: str, passage: Excerpt, context: str, source_language: str
) -> Iterator[tuple[str, str, Measure | None]]:
    given = list(_attribute_figures(requirement.attributes, language))
    if not given:
        return
    stated = wording(passage.text, source_language).measures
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
        around = wording(context, source_language).measures
        if rival or not (inferred or is_stated(measure, around)):
            yield name, shown, rival


def _readings(measure: Measure) -> list[Measure]:
    if isinstance(measure.value, Decimal) and measure.kind in ("number", "percent") and measure.value <= 1:
        return [measure, replace(measure, value=measure.value * 100, kind="percent", unit="percent")]
    return [measure]


def _attribute_figures(attributes: dict[str, Any], language: str) -> Iterator[tuple[str, str, Measure]]:
    unit = next((str(attributes[key]) for key in UNITS if key in attributes), "")
    for name, value in attributes.items():
        for part in value if isinstance(value, list) else [value]:
            if isinstance(part, bool) or not isinstance(part, str | int | float):
                continue
            bare = re.fullmatch(r"[\d.,]+", str(part)) is not None
            text = f"{part} {unit}".strip() if bare and name in VALUES else str(part)
            text = text.replace("_", " ")
            # A JSON number has a decimal point, whatever the language of the text.
            for measure in measures(text, language if isinstance(part, str) else "en"):
                if measure.kind not in ("number", "reference") or (bare and name in VALUES):
                    yield name, text[measure.start : measure.end], measure
