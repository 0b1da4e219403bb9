"""Checks whether someone could test a requirement, and finds the smaller faults of its wording."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from evaluators.compare.wording import Wording, wording
from evaluators.languages import either, phrase, words_of
from evaluators.languages.language import Documents
from evaluators.report import Finding
from evaluators.requirements.model import Requirement
from evaluators.severities import is_muted

_NEEDED = {
    "data_quality_threshold": ("threshold_value", "metric"),
    "documentation_requirement": ("documentation_type", "applies_when"),
    "update_timeline": ("threshold_value",),
}
# For the other types, any one of a group will do.
_EXPECTED: dict[str, list[tuple[str, ...]]] = {
    "update_requirement": [("applies_when", "update_trigger", "update_frequency")],
    "enumeration_constraint": [("field_name",), ("permitted_values",)],
    "referential_integrity": [("source_field",), ("target_file", "target_field")],
    "ownership_category": [("ownership_type", "ownership_category")],
    "beneficial_ownership_threshold": [("threshold_value",)],
    "control_requirement": [("control_type", "control_mechanism")],
}
_FEWEST_WORDS = 4


@dataclass(frozen=True)
class Testability:
    issues: list[str]
    """They count for routing."""
    findings: list[Finding]


def check_testability(requirement: Requirement, language: str, is_typed: bool = True) -> Testability:
    """`is_typed` says that it should have a type, and the attributes which that calls for."""
    text = wording(requirement.description, language)
    values = unfilled(requirement.rule_type, requirement.attributes, text) if is_typed else {}
    missing = [key for key in values if key in _NEEDED.get(requirement.rule_type, ())]
    issues = [f"missing {key}" for key in missing]
    findings = [
        _not_filled_in("untestable" if key in missing else "attribute_missing", key, value)
        for key, value in values.items()
    ]
    if is_typed and requirement.rule_type == "unknown":
        issues.insert(0, "unknown rule type")
        findings.insert(0, Finding(check="untestable", severity="low", message="It has no rule type."))
    reason = None
    if _is_definition(text):
        issues.append("defines a term and obliges nobody")
        reason = "This defines a term and obliges nobody."
    elif issues:
        reason = _nothing_to_test(text, requirement.rule_type, missing)
    if reason:
        findings.insert(0, Finding(check="untestable", severity="medium", message=reason))
    return Testability([] if is_muted("untestable") else issues, findings + _wording(text))


def unfilled(rule_type: str, attributes: Collection[str], text: Wording) -> dict[str, str | None]:
    """Return the attributes that a rule of this type lacks, each with the value that its text suggests."""
    groups = [(key,) for key in _NEEDED.get(rule_type, ())] + _EXPECTED.get(rule_type, [])
    return {group[0]: _stated(group[0], text) for group in groups if not set(group) & set(attributes)}


def _words(text: Wording) -> Documents:
    return words_of(text.language).documents


def _occasion(text: Wording) -> re.Match[str] | None:
    return re.search(rf"\b{either(_words(text).occasion)}\b[^,.;:]{{3,120}}", text.text, re.IGNORECASE)


def _is_definition(text: Wording) -> bool:
    """A "may" inside a definition describes the thing defined; it gives nobody a right."""
    match = phrase(_words(text).definition).search(text.text)
    return match is not None and not any(
        modal.end < match.start()
        or (modal.start > match.end() and modal.force != "may" and _in_main_clause(text, modal.start))
        for modal in text.modals
    )


def _in_main_clause(text: Wording, offset: int) -> bool:
    start = text.clause(offset)[0]
    start = max([start, *(end for _, end in text.find(text.grammar.conjunction, (start, offset)))])
    return not text.find(text.grammar.subordinator, (start, offset))


def _nothing_to_test(text: Wording, rule_type: str, missing: list[str]) -> str | None:
    figures = any(measure.kind != "reference" for measure in text.measures)
    if figures:
        return None
    vague = phrase(_words(text).vague).search(text.text) or phrase(_words(text).quality).search(text.text)
    vague = None if text.denials else vague
    wants_figure = "threshold_value" in missing
    if wants_figure and len(text.stems) <= 8 and vague:
        return f"It gives no figure or deadline to test against, only “{vague[0]}”."
    if wants_figure and rule_type == "update_timeline" and not (text.bounds or _occasion(text)):
        return "It is a timeline, but gives no deadline or period."
    if vague and len(text.stems) <= 4:
        return f"It gives nothing to test against, only “{vague[0]}”."
    if not text.modals and not text.denials and len(text.stems) <= 8 and not _occasion(text):
        return "It names no duty, figure or condition to test against."
    return None


def _stated(key: str, text: Wording) -> str | None:
    if key == "threshold_value":
        return next(
            (text.text[m.start : m.end] for m in text.measures if m.kind not in ("number", "reference")), None
        )
    named = phrase(_words(text).attributes.get(key, "")).search(text.text)
    if not (match := _occasion(text) if key == "applies_when" else named):
        return None
    end = min([match.end(), *(m.start for m in text.modals if m.start > match.start())])
    article = phrase(f"{text.grammar.article}\n{words_of(text.language).figures.one}").match(
        text.text, match.start()
    )
    return text.text[article.end() if article else match.start() : end].strip()


def _not_filled_in(check: str, key: str, value: str | None) -> Finding:
    hint = f" The text says “{value}”." if value else ""
    message = f"The attribute “{key.replace('_', ' ')}” is not filled in.{hint}"
    return Finding(check=check, severity="low", message=message, suggestion=value)


def _wording(text: Wording) -> list[Finding]:
    findings = []
    if vague := list(
        dict.fromkeys(match[0].lower() for match in phrase(_words(text).vague).finditer(text.text))
    ):
        message = f"Open to interpretation: {', '.join(f'“{word}”' for word in vague)}."
        findings.append(Finding(check="vague_wording", severity="low", message=message))
    dangling = re.match(r"(?:This|These|Such|It|They) (?:must|shall|may)\b|[a-z]+\b ", text.text)
    if (
        len(text.text.split()) < _FEWEST_WORDS
        or dangling
        or text.text.endswith((",", ":", ";", " and", " or"))
    ):
        message = "This doesn't read as a sentence that stands on its own."
        findings.append(Finding(check="fragment", severity="low", message=message))
    return findings
